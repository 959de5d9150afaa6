// STATUS says how many words can pass, so no access is ever refused.

#include "axi.h"

#include "axi_registers.h"

#define READ(axi, name) ((axi)->accesses++, cb_axi_read((axi)->base, offsetof(cb_axi_t, name)))
#define WRITE(axi, name, word) ((axi)->accesses++, cb_axi_write((axi)->base, offsetof(cb_axi_t, name), word))
#define FIELD(name, status) (((status) & CB_AXI__STATUS__##name##_bm) >> CB_AXI__STATUS__##name##_bp)

#define DEFAULT_PATIENCE (UINT32_C(1) << 26)
// Fewer words are not worth a read of STATUS, as long as more are on their way.
#define LEAST_BURST 16

static void reset(cb_axi *axi) {
    WRITE(axi, CONTROL, CB_AXI__CONTROL__RESET_bm);
    axi->room = axi->words = axi->idle = 0;
}

// Takes up to `count` from one of the two counts, and reads STATUS only if that is used up.
static int claim(cb_axi *axi, uint32_t *left, int count) {
    if (!*left) {
        const uint32_t status = READ(axi, STATUS);
        const uint32_t room = FIELD(REQUEST_ROOM, status), words = FIELD(RESPONSE_WORDS, status);
        if (room >= LEAST_BURST) axi->room = room;
        if (words >= LEAST_BURST || FIELD(RESPONSE_SETTLED, status)) axi->words = words;
    }
    if ((uint32_t)count > *left) count = (int)*left;
    *left -= (uint32_t)count;
    if (count) axi->idle = 0;
    return count;
}

static int put(void *context, const uint32_t *words, int count) {
    cb_axi *axi = context;
    count = claim(axi, &axi->room, count);
    for (int i = 0; i < count; i++) WRITE(axi, REQUEST, words[i]);
    return count;
}

static int get(void *context, uint32_t *words, int count) {
    cb_axi *axi = context;
    count = claim(axi, &axi->words, count);
    for (int i = 0; i < count; i++) words[i] = READ(axi, RESPONSE);
    return count;
}

// Returns 0 unless it ran out of time with nothing to show.
static int sleep_until(cb_axi *axi, unsigned events) {
    const uint32_t wanted = (events & CB_CAN_PUT ? CB_AXI__IRQ_ENABLE__REQUEST_EMPTY_bm : 0u) |
                            (events & CB_CAN_GET ? CB_AXI__IRQ_ENABLE__RESPONSE_SETTLED_bm : 0u);
    int late;
    WRITE(axi, IRQ_ENABLE, wanted);
    late = axi->wait(axi->context);
    WRITE(axi, IRQ_ENABLE, 0);
    return late && !(READ(axi, STATUS) & wanted);  // It has those bits in the same places.
}

// Without an interrupt it only counts, since the next poll reads STATUS.
static int wait(void *context, unsigned events) {
    cb_axi *axi = context;
    const uint32_t patience = axi->patience ? axi->patience : DEFAULT_PATIENCE;
    if (++axi->idle < patience && !(axi->wait && sleep_until(axi, events))) return 0;
    reset(axi);  // An abandoned job may hold a secret.
    return -1;
}

cb_port cb_axi_port(cb_axi *axi) {
    const cb_port port = {axi, put, get, wait, NULL};
    return port;
}

cb_status cb_axi_open(cb_device *device, cb_axi *axi, cb_random random) {
    const uint32_t id = READ(axi, ID);
    if (id >> CB_AXI__ID__MAGIC_bp != CB_AXI__ID__MAGIC_reset) return CB_LINK_FAILED;
    if ((id & CB_AXI__ID__VERSION_bm) != CB_AXI__ID__VERSION_reset) return CB_WRONG_PROTOCOL;
    WRITE(axi, IRQ_ENABLE, 0);
    reset(axi);
    return cb_open_port(device, cb_axi_port(axi), random);
}
