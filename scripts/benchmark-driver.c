// For benchmark-driver: the C driver's calls under callgrind, which counts neither the port nor the random
// source.
//
//   benchmark-driver LINK-COMMAND [ARGUMENT...]

#include <stdlib.h>
#include <valgrind/callgrind.h>

#include "benchmark.h"
#include "command_link.h"

#define SIZE 32
// The second call is the warm one, which is counted under the name.
#define COUNT(name, call)                \
    do {                                 \
        if ((call) != CB_OK) return 1;   \
        CALLGRIND_ZERO_STATS;            \
        CALLGRIND_TOGGLE_COLLECT;        \
        const cb_status status = (call); \
        CALLGRIND_TOGGLE_COLLECT;        \
        CALLGRIND_DUMP_STATS_AT(name);   \
        if (status != CB_OK) return 1;   \
    } while (0)
#define UNCOUNTED(call)        \
    CALLGRIND_TOGGLE_COLLECT;  \
    const int result = (call); \
    CALLGRIND_TOGGLE_COLLECT;  \
    return result

static cb_port inner;

static int fill_at_random(uint8_t *bytes, size_t count) {
    while (count--) *bytes++ = (uint8_t)(rand() >> 8);
    return 0;
}

static int put(void *context, const uint32_t *words, int count) {
    UNCOUNTED(inner.put(context, words, count));
}
static int get(void *context, uint32_t *words, int count) { UNCOUNTED(inner.get(context, words, count)); }
static int await(void *context, unsigned events) { UNCOUNTED(inner.wait(context, events)); }
static int fill(void *context, uint8_t *bytes, size_t count) {
    (void)context;
    UNCOUNTED(fill_at_random(bytes, count));
}

static int count_calls(cb_device *device) {
    static const uint8_t digest[SIZE] = "Any digest";
    const cb_workload *work = &cb_benchmark_workload;
    uint8_t key[SIZE], point[2 * SIZE], signature[2 * SIZE], secret[SIZE];
    for (const cb_workload_image *image = work->images; image < work->images + work->image_count; image++)
        COUNT("load", cb_load(device, image->bytes, image->count));
    COUNT("keygen", cb_generate_key(device, SIZE, key, point));
    COUNT("ecdh", cb_ecdh(device, SIZE, key, point, secret));
    COUNT("sign", cb_sign(device, SIZE, key, digest, SIZE, signature));
    COUNT("verify", cb_verify(device, SIZE, point, digest, SIZE, signature));
    COUNT("x25519", cb_x25519(device, key, NULL, secret));
    return cb_close(device) != CB_OK;
}

int main(int argc, char **argv) {
    static cb_device device;
    cb_command command;
    if (argc < 2) return 2;
    int failed = cb_command_start(&command, argv + 1, CB_BENCHMARK_PATIENCE(1)) != NULL;
    inner = cb_command_port(&command);
    const cb_port port = {&command, put, get, await, NULL};
    failed = failed || cb_open_port(&device, port, (cb_random){NULL, fill}) != CB_OK || count_calls(&device);
    cb_command_stop(&command);
    return failed;
}
