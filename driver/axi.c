// STATUS says how many words can pass, so no access is ever refused.

#include "axi.h"

#include "axi_registers.h"

#define READ(axi, name) cb_axi_read((axi)->base, offsetof(cb_axi_t, name))
#define WRITE(axi, name, word) cb_axi_write((axi)->base, offsetof(cb_axi_t, name), word)
#define FIELD(name, status) (((status) & CB_AXI__STATUS__##name##_bm) >> CB_AXI__STATUS__##name##_bp)

#define DEFAULT_PATIENCE (UINT32_C(1) << 26)
// The words of one message follow each other sooner than a sleep would end.
#define READS_BEFORE_SLEEP 16

static void reset(const cb_axi *axi) { WRITE(axi, CONTROL, CB_AXI__CONTROL__RESET_bm); }

// Returns STATUS once it has the bit `event`, or else 0. IRQ_ENABLE has its bits in the same places.
static uint32_t await(const cb_axi *axi, uint32_t event) {
    uint32_t patience = axi->patience ? axi->patience : DEFAULT_PATIENCE;
    int late = 0;
    for (uint32_t reads = 0; reads < patience; reads++) {
        uint32_t status = READ(axi, STATUS);
        if (status & event) return status;
        if (late) break;
        if (axi->wait && reads >= READS_BEFORE_SLEEP) {
            WRITE(axi, IRQ_ENABLE, event);
            late = axi->wait(axi->context);
            WRITE(axi, IRQ_ENABLE, 0);
        }
    }
    reset(axi);  // The abandoned job may hold a secret.
    return 0;
}

static int send_words(void *context, const uint32_t *words, size_t count) {
    const cb_axi *axi = context;
    for (size_t i = 0, room = 0; i < count; i++, room--) {
        if (!room) room = FIELD(REQUEST_ROOM, await(axi, CB_AXI__STATUS__REQUEST_READY_bm));
        if (!room) return -1;
        WRITE(axi, REQUEST, words[i]);
    }
    return 0;
}

static int receive_words(void *context, uint32_t *words, size_t count) {
    const cb_axi *axi = context;
    for (size_t i = 0, held = 0; i < count; i++, held--) {
        if (!held) held = FIELD(RESPONSE_WORDS, await(axi, CB_AXI__STATUS__RESPONSE_READY_bm));
        if (!held) return -1;
        words[i] = READ(axi, RESPONSE);
    }
    return 0;
}

cb_status cb_axi_open(cb_device *device, cb_axi *axi, cb_random random) {
    const cb_link link = {axi, send_words, receive_words};
    uint32_t id = READ(axi, ID);
    if (id >> CB_AXI__ID__MAGIC_bp != CB_AXI__ID__MAGIC_reset) return CB_LINK_FAILED;
    if ((id & CB_AXI__ID__VERSION_bm) != CB_AXI__ID__VERSION_reset) return CB_WRONG_PROTOCOL;
    WRITE(axi, IRQ_ENABLE, 0);
    reset(axi);
    return cb_open(device, link, random);
}
