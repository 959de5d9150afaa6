// A device from its opening to its close: its engines, its images, and recovery.

#include "cb_job.h"
#include "cb_message.h"
#include "cb_resident.h"

#define ATTEMPTS 4

static void wipe(void *memory, size_t count) {
    for (volatile uint8_t *byte = memory; count--; byte++) *byte = 0;
}

static int recoverable(cb_status status) {
    return (status != CB_OK && status <= CB_ENGINE_CHECK_FAILED) || status == CB_LINK_DAMAGED ||
           status == CB_FAULT;
}

// A description's words of padding do not count.
static uint32_t describe(uint32_t crc, uint32_t word) { return word ? cb_crc(crc, word) : crc; }

static cb_status reset(cb_device *device) {
    cb_status status = CB_OK;
    for (uint32_t i = 0; i < device->engines && !status; i++) {
        cb_evict_all(&device->memories[i]);
        cb_begin(device, CB_KIND_RESET, 1u << i, 0);
        status = cb_confirm(device, CB_KIND_RESET);
    }
    return device->engines ? status : CB_LINK_FAILED;
}

static cb_status hello(cb_device *device) {
    uint32_t payload, version, engines;
    cb_status status;
    cb_begin(device, CB_KIND_HELLO, 0, 0);
    if ((status = cb_await(device, CB_KIND_HELLO, &payload)) != CB_OK) return status;
    if (payload != 2) return CB_WRONG_PROTOCOL;
    version = cb_get(device);
    engines = cb_get(device);
    if ((status = cb_end(device)) != CB_OK) return status;
    if (version != CB_PROTOCOL_VERSION || engines - 1 >= CB_MAX_ENGINES) return CB_WRONG_PROTOCOL;
    device->engines = engines;
    return CB_OK;
}

static cb_status greet(cb_device *device) {
    cb_status status = hello(device);
    for (uint32_t i = 0; i < device->engines && !status; i++) {
        uint32_t payload, crc = CB_CRC_START;
        cb_begin(device, CB_KIND_DESCRIBE, 1u << i, 0);
        if ((status = cb_await(device, CB_KIND_DESCRIBE, &payload)) != CB_OK) return status;
        if (!payload) return CB_FAULT;
        while (payload--) crc = describe(crc, cb_get(device));
        device->descriptions[i] = crc;
        status = cb_end(device);
    }
    return status ? status : reset(device);
}

// Closes the device unless the task succeeds in the end.
static cb_status persist(cb_device *device, cb_status (*task)(cb_device *)) {
    cb_status status = task(device);
    for (int attempt = 1; attempt < ATTEMPTS && recoverable(status); attempt++) {
        cb_resynchronise(device);
        status = task(device);
    }
    if (status) device->engines = 0;
    return recoverable(status) ? CB_LINK_FAILED : status;
}

cb_status cb_finish(cb_device *device, cb_status status) {
    if (recoverable(status)) {
        cb_resynchronise(device);
        if (persist(device, reset)) status = CB_LINK_FAILED;
    }
    wipe(&device->work, sizeof device->work);
    return status;
}

cb_status cb_open(cb_device *device, cb_link link, cb_random random) {
    wipe(device, sizeof *device);
    if (!link.send || !link.receive) return CB_LINK_FAILED;
    device->link = link;
    device->random = random;
    device->engines = 1;  // Until Hello tells.
    return cb_finish(device, persist(device, greet));
}

cb_status cb_close(cb_device *device) {
    cb_status status = persist(device, reset);
    wipe(device, sizeof *device);
    return status;
}

// The bytes at that address may be new, so nothing known of them still holds.
static void forget(cb_device *device, const uint8_t *bytes) {
    for (int i = 0; i < CB_MAX_ENGINES; i++) cb_evict(&device->memories[i], bytes);
    for (int i = 0; i < CB_OPERATIONS; i++)
        if (device->slots[i].bytes == bytes) device->slots[i].bytes = NULL;
}

cb_status cb_load(cb_device *device, const uint8_t *bytes, size_t count) {
    uint32_t crc = CB_CRC_START;
    cb_image image;
    cb_status status = device->engines ? cb_image_check(bytes, count) : CB_LINK_FAILED;
    forget(device, bytes);
    if (!status) status = cb_image_open(&image, bytes);
    if (status) return status;
    for (cb_words *text = &image.sections[CB_SECTION_DESCRIPTION]; text->left;)
        crc = describe(crc, cb_take(text));
    for (uint32_t i = 0; i < device->engines; i++) {
        if (device->descriptions[i] == crc) {
            cb_slot *slot = &device->slots[image.header[CB_HEADER_OPERATION]];
            forget(device, slot->bytes);
            slot->bytes = bytes;
            slot->engine = i;
            return CB_OK;
        }
    }
    return CB_WRONG_ENGINE;
}

static const uint8_t *loaded(const cb_device *device, cb_operation operation) {
    return (unsigned)operation < CB_OPERATIONS ? device->slots[operation].bytes : NULL;
}

size_t cb_size(const cb_device *device, cb_operation operation) {
    cb_words words = {loaded(device, operation), 1, 0};
    if (!words.at) return 0;
    words.at += 4 * CB_HEADER_SIZE;
    return cb_take(&words);
}

cb_status cb_find(cb_device *device, cb_operation operation, size_t size, cb_image *image) {
    const uint8_t *bytes = loaded(device, operation);
    if (!device->engines) return CB_LINK_FAILED;
    if (!bytes) return CB_NO_IMAGE;
    return size == cb_size(device, operation) ? cb_image_open(image, bytes) : CB_WRONG_SIZE;
}

cb_status cb_prepare(cb_device *device, cb_operation operation) {
    cb_image image;
    cb_status status = cb_find(device, operation, cb_size(device, operation), &image);
    return cb_finish(device, status ? status : cb_send_program(device, &image));
}

uint32_t cb_cycles(const cb_device *device) { return device->cycles; }
