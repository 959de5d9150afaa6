// Runs each operation through the wrapper, and leaves a key and a signature on each curve for OpenSSL.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "axi.h"
#include "axi_registers.h"
#include "board.h"
#include "expected.h"
#include "images.h"

#define BATCH 65

static cb_device device;
static cb_axi axi = {.wait = board_wait};

static void require(int holds, const char *failure) {
    if (holds) return;
    fprintf(stderr, "FAIL: %s\n", failure);
    exit(1);
}

static void expect(const char *step, cb_status status, cb_status wanted) {
    if (status == wanted) return;
    fprintf(stderr, "FAIL: %s gave %s, not %s\n", step, cb_status_name(status), cb_status_name(wanted));
    exit(1);
}

static void job(const char *step, cb_status status, cb_status wanted) {
    expect(step, status, wanted);
    printf("%-26s %-14s %9lu cycles\n", step, cb_status_name(status), (unsigned long)cb_cycles(&device));
}

static void open_device(void) {
    expect("opening", cb_axi_open(&device, &axi, (cb_random){NULL, board_random}), CB_OK);
    expect("loading", images_load(&device), CB_OK);
}

static FILE *create(const char *folder, size_t curve, const char *suffix) {
    char path[FILENAME_MAX];
    const int length = snprintf(path, sizeof path, "%s/%s.%s", folder, images_curves[curve].label, suffix);
    FILE *file = length < FILENAME_MAX ? fopen(path, "wb") : NULL;
    require(file != NULL, "cannot write a file");
    return file;
}

static void finish(FILE *file) { require(!ferror(file) && fclose(file) == 0, "cannot write a file"); }

// As a SubjectPublicKeyInfo.
static void save_key(FILE *file, size_t curve, const uint8_t *point, size_t size) {
    const size_t bytes = key_forms[curve].coordinate_bytes;
    fwrite(key_forms[curve].prefix, 1, key_forms[curve].prefix_bytes, file);
    for (size_t i = 1; i <= 2; i++) fwrite(point + i * size - bytes, 1, bytes, file);
    finish(file);
}

#ifdef IMAGES_HAVE_SIGN
// As a DER sequence of two integers, written from its end.
static void save_signature(FILE *file, const uint8_t *signature, size_t size) {
    uint8_t der[2 * CB_MAX_SIZE + 9], *const end = der + sizeof der, *at = end;
    for (size_t i = 2; i-- > 0;) {
        const uint8_t *const after = at;
        at = memcpy(at - size, signature + i * size, size);
        while (at + 1 < after && *at == 0) at++;
        if (*at & 0x80) *--at = 0;
        const uint8_t length = (uint8_t)(after - at);
        *--at = length;
        *--at = 0x02;
    }
    const uint8_t length = (uint8_t)(end - at);
    *--at = length;
    if (length & 0x80) *--at = 0x81;
    *--at = 0x30;
    fwrite(at, 1, (size_t)(end - at), file);
    finish(file);
}
#endif

// It returns early until an engine works, and then runs out of time.
static int give_up_on_a_job(void *context) {
    (void)context;
    return (cb_axi_read(axi.base, offsetof(cb_axi_t, STATUS)) & CB_AXI__STATUS__BUSY_bm) != 0;
}

static void reset_in_mid_job(void) {
    uint8_t key[CB_MAX_SIZE], point[2 * CB_MAX_SIZE];
    open_device();
    axi.wait = give_up_on_a_job;
    const cb_status status = cb_generate_key(&device, cb_size(&device, CB_KEYGEN), key, point);
    expect("a reset in mid-job", status, CB_LINK_FAILED);
    axi.wait = board_wait;
}

// More jobs than the cluster runs at once, which must all give the key's point.
static void run_batch(size_t size, const uint8_t *key, const uint8_t *point) {
    static cb_job jobs[BATCH];
    static uint8_t points[BATCH][2 * CB_MAX_SIZE];
    size_t count = 0, collected = 0;
    for (; count < BATCH && count <= cb_capacity(&device); count++) {
        cb_job_public_key(&jobs[count], NULL, size, key, points[count]);
        jobs[count].user = points[count];
        cb_submit(&device, &jobs[count]);
    }
    for (cb_job *done; (done = cb_await(&device)) != NULL; collected++) {
        job("a key of a batch", done->status, CB_OK);
        require(memcmp(done->user, point, 2 * size) == 0, "a job of a batch gave another point");
    }
    require(collected == count, "a job of a batch was lost");
}

static void run_curve(size_t curve, const char *folder) {
    uint8_t keys[2][CB_MAX_SIZE], points[2][2 * CB_MAX_SIZE];
    printf("On %s:\n", images_curves[curve].label);
    expect("loading a curve", images_curves[curve].load(&device), CB_OK);
    const size_t size = cb_size(&device, CB_KEYGEN);

    for (int i = 0; i < 2; i++)
        job("generate a key", cb_generate_key(&device, size, keys[i], points[i]), CB_OK);
    run_batch(size, keys[0], points[0]);
    save_key(create(folder, curve, "key"), curve, points[0], size);

#ifdef IMAGES_HAVE_SIGN
    uint8_t signature[2 * CB_MAX_SIZE];
    job("sign", cb_sign(&device, size, keys[0], digest, sizeof digest, signature), CB_OK);
    save_signature(create(folder, curve, "sig"), signature, size);
#ifdef IMAGES_HAVE_VERIFY
    job("verify", cb_verify(&device, size, points[0], digest, sizeof digest, signature), CB_OK);
    job("verify with the other key", cb_verify(&device, size, points[1], digest, sizeof digest, signature),
        CB_BAD_SIGNATURE);
#endif
#endif

#ifdef IMAGES_HAVE_ECDH
    uint8_t secrets[2][CB_MAX_SIZE];
    for (int i = 0; i < 2; i++)
        job("ECDH", cb_ecdh(&device, size, keys[i], points[1 - i], secrets[i]), CB_OK);
    require(memcmp(secrets[0], secrets[1], size) == 0, "the two sides of ECDH disagree");
#endif
}

int main(int argc, char **argv) {
    require(argc == 2, "give the folder for the public keys and the signatures");
    reset_in_mid_job();
    open_device();
    for (size_t curve = 0; curve < IMAGES_CURVES; curve++) run_curve(curve, argv[1]);
#ifdef IMAGES_HAVE_X25519
    uint8_t secret[sizeof x25519_secret];
    job("X25519", cb_x25519(&device, x25519_k, x25519_u, secret), CB_OK);
    require(memcmp(secret, x25519_secret, sizeof secret) == 0, "X25519 gave a wrong secret");
#endif
    expect("closing", cb_close(&device), CB_OK);
    return 0;
}
