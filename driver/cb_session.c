#include "cb_session.h"

#include "cb_message.h"
#include "cb_number.h"
#include "cb_resident.h"

#define SESSION (device->session)

#define ATTEMPTS 4
#define ROUTER_COUNTS 3

int cb_recoverable(cb_status status) {
    return (status != CB_OK && status <= CB_ENGINE_CHECK_FAILED) || status == CB_LINK_DAMAGED ||
           status == CB_FAULT;
}

void cb_enter(cb_device *device, cb_phase phase) {
    SESSION.phase = phase;
    SESSION.asked = SESSION.engine = 0;
    if (phase == CB_SERVING) SESSION.attempts = 0;
}

// In recovery, the Hello makes a lost router listen again. Counters is answered only after all before it.
static uint32_t kind_of(cb_phase phase) {
    if (phase == CB_GREETING || phase == CB_SEEKING_HELLO) return CB_KIND_HELLO;
    return phase == CB_DESCRIBING  ? CB_KIND_DESCRIBE
           : phase == CB_RESETTING ? CB_KIND_RESET
                                   : CB_KIND_COUNTERS;
}

int cb_session_ask(cb_device *device) {
    const int to_engine = SESSION.phase == CB_DESCRIBING || SESSION.phase == CB_RESETTING;
    if (SESSION.asked) return 0;
    SESSION.asked = 1;
    SESSION.tag = cb_request(device, kind_of(SESSION.phase), to_engine ? 1u << SESSION.engine : 0, 0);
    return 1;
}

static void next_engine(cb_device *device, cb_phase after) {
    SESSION.asked = 0;
    if (++SESSION.engine == device->engine_count) cb_enter(device, after);
}

static cb_status greeted(cb_device *device, const cb_response *response) {
    const uint32_t *payload = response->payload;
    if (response->length != 2 || payload[0] != CB_PROTOCOL_VERSION || payload[1] - 1 >= CB_CLUSTER_ENGINES)
        return CB_WRONG_PROTOCOL;
    SESSION.present = payload[1];
    device->engine_count = cb_lesser(payload[1], CB_MAX_ENGINES);
    cb_enter(device, CB_DESCRIBING);
    return CB_OK;
}

static cb_status described(cb_device *device, const cb_response *response) {
    if (!response->length) return CB_FAULT;
    device->engines[SESSION.engine].description = response->text_crc;
    next_engine(device, CB_RESETTING);
    SESSION.greeted = SESSION.phase == CB_RESETTING;
    return CB_OK;
}

static cb_status reset(cb_device *device, const cb_response *response) {
    if (response->length) return CB_FAULT;
    cb_evict_all(&device->engines[SESSION.engine].memory);
    next_engine(device, CB_SERVING);
    return CB_OK;
}

static uint64_t count_at(const cb_response *response, uint32_t index) {
    return response->payload[2 * index] | (uint64_t)response->payload[2 * index + 1] << 32;
}

static cb_status counted(cb_device *device, const cb_response *response) {
    cb_counters *counters = SESSION.counters;
    if (response->length != 2 * (ROUTER_COUNTS + 2 * SESSION.present)) return CB_FAULT;
    counters->engines = device->engine_count;
    counters->cycles = count_at(response, 0);
    for (uint32_t i = 0; i < CB_MAX_ENGINES; i++) {
        counters->busy[i] = i < device->engine_count ? count_at(response, ROUTER_COUNTS + 2 * i) : 0;
        counters->jobs[i] = i < device->engine_count ? count_at(response, ROUTER_COUNTS + 2 * i + 1) : 0;
    }
    cb_enter(device, CB_SERVING);
    return CB_OK;
}

static cb_status answered(cb_device *device) {
    const cb_phase phase = SESSION.phase;
    cb_response response;
    const cb_status status = cb_receive(device, &response);
    if (status) return status;
    if (response.error == CB_ENGINE_DAMAGED) return response.error;  // Its kind and tag may be damaged too.
    if (response.kind != kind_of(phase) || response.tag != SESSION.tag) return CB_LINK_DAMAGED;
    if (response.error) return response.error;
    if (phase == CB_GREETING) return greeted(device, &response);
    if (phase == CB_DESCRIBING) return described(device, &response);
    return phase == CB_RESETTING ? reset(device, &response) : counted(device, &response);
}

// Until it has asked, it looks for a kind that the router never answers. That lets the last request out.
static cb_status sought(cb_device *device) {
    const cb_phase phase = SESSION.phase;
    const cb_status status = cb_seek(device, SESSION.asked ? kind_of(phase) : CB_KIND_DESCRIBE, SESSION.tag);
    if (status || !SESSION.asked) return status;
    cb_enter(device, phase == CB_SEEKING_HELLO ? CB_SEEKING_COUNTERS
                     : SESSION.greeted         ? CB_RESETTING
                                               : CB_GREETING);
    return CB_OK;
}

cb_status cb_session_listen(cb_device *device) {
    const cb_status status = SESSION.phase >= CB_SEEKING_HELLO ? sought(device) : answered(device);
    if (status != CB_PENDING) cb_discard(device);
    if (!cb_recoverable(status)) return status;
    if (++SESSION.attempts == ATTEMPTS) return CB_LINK_FAILED;
    SESSION.failure = status;
    cb_enter(device, CB_SEEKING_HELLO);
    return CB_OK;
}
