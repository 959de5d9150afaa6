// A device from its opening to its close, and its images.

#include "cb_number.h"
#include "cb_poll.h"
#include "cb_queue.h"
#include "cb_resident.h"
#include "cb_session.h"

static cb_status greet(cb_device *device, cb_random random) {
    device->random = random;
    cb_enter(device, CB_GREETING);
    return cb_settle(device) ? device->session.failure : CB_OK;
}

cb_status cb_open(cb_device *device, cb_link link, cb_random random) {
    cb_wipe_bytes(device, sizeof *device);
    if (!link.send || !link.receive) return CB_LINK_FAILED;
    device->link = link;
    return greet(device, random);
}

cb_status cb_open_port(cb_device *device, cb_port port, cb_random random) {
    cb_wipe_bytes(device, sizeof *device);
    if (!port.put || !port.get || !port.wait) return CB_LINK_FAILED;
    device->port = port;
    return greet(device, random);
}

cb_status cb_close(cb_device *device) {
    cb_status status = cb_settle(device);
    const cb_list finished = device->finished;
    if (!status) {
        cb_enter(device, CB_RESETTING);
        status = cb_settle(device);
    }
    cb_wipe_bytes(device, sizeof *device);
    device->finished = finished;
    return status;
}

cb_status cb_read_counters(cb_device *device, cb_counters *counters) {
    cb_status status = cb_settle(device);
    const uint64_t sent = device->sent, received = device->received, loaded = device->loaded;
    if (status) return status;
    device->session.counters = counters;
    device->session.failure = CB_OK;
    cb_enter(device, CB_COUNTING);
    cb_settle(device);
    device->sent = device->received = device->loaded = 0;
    if (device->session.failure) return device->session.failure;
    counters->words = sent + received;
    counters->sent = sent;
    counters->loaded = loaded;
    return CB_OK;
}

static int alike(const cb_image *one, const cb_image *other) {
    return one->bytes && one->header[CB_HEADER_OPERATION] == other->header[CB_HEADER_OPERATION] &&
           one->name == other->name && cb_equal(one->p, other->p, CB_LIMBS) &&
           cb_equal(one->n, other->n, CB_LIMBS);
}

// Makes a ring of the slots that are like the image.
static void relate(cb_device *device, const cb_image *image) {
    cb_slot *last = NULL;
    for (uint32_t i = 0; i < device->slot_count; i++) {
        cb_slot *slot = &device->slots[i];
        if (!alike(&slot->image, image)) continue;
        slot->sibling = slot->lowest = last ? last->lowest : i;
        if (last) last->sibling = i;
        last = slot;
    }
}

static void vacate(cb_device *device, cb_slot *slot) {
    for (uint32_t i = 0; i < device->engine_count; i++) cb_evict(&device->engines[i].memory, &slot->image);
    slot->image.bytes = NULL;
    slot->loaded = slot->engines = 0;
    relate(device, &slot->image);
}

cb_status cb_unload(cb_device *device, const uint8_t *bytes) {
    if (device->session.phase == CB_CLOSED) return CB_LINK_FAILED;
    if (cb_events(device)) return CB_BUSY;
    for (uint32_t i = 0; bytes && i < device->slot_count; i++) {
        if (device->slots[i].image.bytes == bytes) {
            vacate(device, &device->slots[i]);
            return CB_OK;
        }
    }
    return CB_NO_IMAGE;
}

// The slot of the image that it replaces, or else a free one, or else null.
static cb_slot *place(cb_device *device, const cb_image *image, uint32_t engines) {
    cb_slot *vacant = NULL;
    for (cb_slot *slot = device->slots; slot < device->slots + device->slot_count; slot++) {
        if (slot->engines == engines && alike(&slot->image, image)) {
            vacate(device, slot);
            return slot;
        }
        if (!slot->loaded && !vacant) vacant = slot;
    }
    return vacant || device->slot_count == CB_MAX_IMAGES ? vacant : &device->slots[device->slot_count++];
}

cb_status cb_load(cb_device *device, const uint8_t *bytes, size_t count) {
    // The bytes at that address may be new, so nothing known of them still holds.
    cb_status status = cb_unload(device, bytes);
    uint32_t engines = 0;
    cb_image image;
    cb_slot *slot;
    if (status == CB_OK || status == CB_NO_IMAGE) status = cb_image_open(&image, bytes, count);
    if (status) return status;
    for (uint32_t i = 0; i < device->engine_count; i++)
        engines |= (uint32_t)(device->engines[i].description == image.description) << i;
    if (!engines) return CB_WRONG_ENGINE;
    if ((slot = place(device, &image, engines)) == NULL) return CB_TOO_MANY_IMAGES;
    // Byte by byte, since an assignment would call the C library.
    for (size_t i = 0; i < sizeof image; i++) ((uint8_t *)&slot->image)[i] = ((const uint8_t *)&image)[i];
    slot->engines = engines;
    slot->loaded = ++device->loads;
    relate(device, &image);
    return CB_OK;
}

size_t cb_curve_size(const cb_device *device, cb_operation operation, const char *curve) {
    const uint32_t slot = cb_find(device, operation, curve, 0);
    return slot < CB_MAX_IMAGES ? device->slots[slot].image.header[CB_HEADER_SIZE] : 0;
}

size_t cb_size(const cb_device *device, cb_operation operation) {
    return cb_curve_size(device, operation, NULL);
}

size_t cb_capacity(const cb_device *device) {
    uint32_t counted = 0;
    size_t jobs = 0;
    for (const cb_slot *slot = device->slots; slot < device->slots + device->slot_count; slot++) {
        for (uint32_t fresh = slot->engines & ~counted; fresh; fresh &= fresh - 1)
            jobs += slot->image.shape[CB_SHAPE_CONTEXTS];
        counted |= slot->engines;
    }
    return device->link.send && jobs ? 1 : jobs;
}

// A job without a task ends once its program is loaded.
static cb_status prepare(cb_device *device, uint32_t slot, uint32_t engine) {
    cb_job job;
    cb_wipe_bytes(&job, sizeof job);
    cb_assign_to(device, &job, slot, engine);
    cb_settle(device);
    cb_remove(&device->finished, &job);
    return job.status;
}

cb_status cb_prepare(cb_device *device, cb_operation operation) {
    const uint32_t first = cb_find(device, operation, NULL, 0);
    uint32_t slot = first;
    cb_status status = cb_settle(device);
    if (status || first == CB_MAX_IMAGES) return status ? status : CB_NO_IMAGE;
    do {
        for (uint32_t i = 0; i < device->engine_count && !status; i++)
            if (device->slots[slot].engines >> i & 1) status = prepare(device, slot, i);
    } while ((slot = device->slots[slot].sibling) != first);
    return status;
}

uint32_t cb_cycles(const cb_device *device) { return device->cycles; }
