#include "cb_message.h"

#include "cb_crc.h"
#include "cb_number.h"

#define REQUEST (device->work.request)
#define RESPONSE (device->work.response)

#define HEAD 2
#define TAGS 0x7fff
#define HALF 0xffffu
#define UNCHECKED_HELLO CB_PUT(CB_RESPONSE_LENGTH, 2)
#define UNUSED_BITS                                                                                       \
    (~(CB_PUT(CB_RESPONSE_KIND, ~0u) | CB_PUT(CB_RESPONSE_LENGTH, ~0u) | CB_PUT(CB_RESPONSE_ERROR, ~0u) | \
       CB_PUT(CB_RESPONSE_ENGINE, ~0u)))
// The rest of a response, and those of all other jobs.
#define MOST_STRAY_WORDS (4 * CB_RESPONSE_LENGTH_MASK)

static uint32_t spread(uint32_t half, int turn) { return (half ^ half << turn ^ half >> (16 - turn)) & HALF; }

static uint32_t tag_word(uint32_t header, uint32_t tag) {
    uint32_t check = spread(header >> 16, CB_HEAD_TURN_HIGH) ^ spread(header & HALF, CB_HEAD_TURN_LOW) ^
                     spread(tag, CB_HEAD_TURN_TAG) ^ CB_HEAD_CONSTANT;
    return check << 16 | tag;
}

static int in_flight(const cb_device *device, uint32_t serial) {
    const cb_job *job = device->in_flight.first;
    while (job && job->state.tag >> 1 != serial) job = job->state.next;
    return job != NULL;
}

// Never 0, and of even parity: one wrong bit inside the cluster cannot make it another's.
static uint32_t next_tag(cb_device *device) {
    uint32_t parity;
    do device->serial = device->serial < TAGS ? device->serial + 1 : 1;
    while (in_flight(device, device->serial));
    parity = device->serial;
    for (int half = 8; half; half /= 2) parity ^= parity >> half;
    return device->serial << 1 | (parity & 1);
}

uint32_t cb_request(cb_device *device, uint32_t kind, uint32_t engines, uint32_t length) {
    const uint32_t tag = kind == CB_KIND_HELLO ? 0 : next_tag(device);
    REQUEST.words[0] = CB_PUT(CB_REQUEST_KIND, kind) | CB_PUT(CB_REQUEST_LENGTH, length + (length > 0)) |
                       CB_PUT(CB_REQUEST_ENGINES, engines);
    REQUEST.words[1] = tag_word(REQUEST.words[0], tag);
    REQUEST.length = HEAD + length;
    if (length) REQUEST.words[REQUEST.length++] = cb_crc_of_words(device, REQUEST.words, HEAD + length);
    return tag;
}

static int put(cb_device *device, const uint32_t *words, uint32_t count) {
    if (device->link.send) return device->link.send(device->link.context, words, count) ? -1 : (int)count;
    return device->port.put(device->port.context, words, (int)count);
}

static int get(cb_device *device, uint32_t *words, uint32_t count) {
    if (device->link.send) return device->link.receive(device->link.context, words, count) ? -1 : (int)count;
    return device->port.get(device->port.context, words, (int)count);
}

cb_status cb_send(cb_device *device) {
    while (REQUEST.sent < REQUEST.length) {
        const int moved = put(device, REQUEST.words + REQUEST.sent, REQUEST.length - REQUEST.sent);
        if (!moved) return CB_PENDING;
        if ((uint32_t)moved > REQUEST.length - REQUEST.sent) return CB_LINK_FAILED;
        REQUEST.sent += (uint32_t)moved;
        device->sent += (uint32_t)moved;
    }
    cb_wipe(REQUEST.words, REQUEST.length);
    REQUEST.length = REQUEST.sent = 0;
    return CB_OK;
}

// Until the buffer holds `count` words.
static cb_status fill(cb_device *device, uint32_t count) {
    while (RESPONSE.filled < count) {
        const int moved = get(device, RESPONSE.words + RESPONSE.filled, count - RESPONSE.filled);
        if (!moved) return CB_PENDING;
        if ((uint32_t)moved > count - RESPONSE.filled) return CB_LINK_FAILED;
        RESPONSE.filled += (uint32_t)moved;
        device->received += (uint32_t)moved;
    }
    return CB_OK;
}

static void expect_body(cb_device *device) {
    RESPONSE.left = CB_GET(CB_RESPONSE_LENGTH, RESPONSE.words[0]);
    RESPONSE.crc = cb_crc_more(CB_CRC_START, RESPONSE.words, HEAD);
    RESPONSE.text_crc = CB_CRC_START;
}

// A body that the buffer cannot hold passes through it in parts.
static cb_status read_body(cb_device *device) {
    const int text = CB_GET(CB_RESPONSE_KIND, RESPONSE.words[0]) == CB_KIND_DESCRIBE;
    while (RESPONSE.left) {
        const uint32_t part =
            RESPONSE.left < CB_RESPONSE_WORDS - HEAD ? RESPONSE.left : CB_RESPONSE_WORDS - HEAD;
        const cb_status status = fill(device, HEAD + part);
        if (status) return status;
        RESPONSE.left -= part;
        RESPONSE.crc = cb_crc_more(RESPONSE.crc, RESPONSE.words + HEAD, part);
        for (uint32_t i = 0; text && i < part - !RESPONSE.left; i++)
            RESPONSE.text_crc = cb_crc_text(RESPONSE.text_crc, RESPONSE.words[HEAD + i]);
        if (RESPONSE.left) {
            cb_wipe(RESPONSE.words + HEAD, part);
            RESPONSE.filled = HEAD;
        }
    }
    return CB_OK;
}

static cb_status read_head(cb_device *device) {
    const uint32_t *head = RESPONSE.words;
    const cb_status status = fill(device, HEAD);
    if (status) return status;
    if (device->session.phase == CB_GREETING && head[0] == UNCHECKED_HELLO && head[1] == tag_word(0, 0))
        return CB_WRONG_PROTOCOL;
    if (head[1] != tag_word(head[0], head[1] & HALF)) return CB_LINK_DAMAGED;
    expect_body(device);
    return RESPONSE.left == 1 ? CB_LINK_DAMAGED : CB_OK;
}

cb_status cb_receive(cb_device *device, cb_response *response) {
    cb_status status = RESPONSE.filled < HEAD ? read_head(device) : CB_OK;
    const uint32_t header = RESPONSE.words[0], length = CB_GET(CB_RESPONSE_LENGTH, header);
    const uint32_t error = CB_GET(CB_RESPONSE_ERROR, header);
    if (!status) status = read_body(device);
    if (status) return status;
    if (length && cb_public(cb_nonzero(RESPONSE.crc))) return CB_LINK_DAMAGED;
    response->kind = CB_GET(CB_RESPONSE_KIND, header);
    response->tag = RESPONSE.words[1] & HALF;
    response->length = length - (length > 0);
    response->error =
        header & UNUSED_BITS || error > CB_RESPONSE_IS_CHECK_FAILED ? CB_FAULT : (cb_status)error;
    response->payload = RESPONSE.words + HEAD;
    response->text_crc = RESPONSE.text_crc;
    return CB_OK;
}

void cb_discard(cb_device *device) {
    cb_wipe(RESPONSE.words, RESPONSE.filled);
    RESPONSE.filled = RESPONSE.left = RESPONSE.crc = RESPONSE.text_crc = RESPONSE.strays = 0;
}

// What is dropped may be a secret, so only the outcome of each comparison is acted on.
cb_status cb_seek(cb_device *device, uint32_t kind, uint32_t tag) {
    uint32_t *head = RESPONSE.words;
    while (RESPONSE.filled < HEAD) {
        const cb_status status = fill(device, HEAD);
        const uint32_t wanted = CB_PUT(CB_RESPONSE_KIND, kind) | (head[0] & CB_PUT(CB_RESPONSE_LENGTH, ~0u));
        if (status) return status;
        if (cb_public(cb_nonzero((head[0] ^ wanted) | (head[1] ^ tag_word(wanted, tag))))) {
            if (++RESPONSE.strays == MOST_STRAY_WORDS) return CB_LINK_FAILED;
            head[0] = head[1];
            head[1] = 0;
            RESPONSE.filled = 1;
        } else {
            head[0] = cb_public(head[0]);
            expect_body(device);
        }
    }
    return read_body(device);
}
