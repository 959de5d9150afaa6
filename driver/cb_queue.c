#include "cb_queue.h"

#include "cb_number.h"
#include "cb_resident.h"

#define NO_ROOM UINT32_MAX
// More than any engine has contexts.
#define MUST_DRAIN 64

static void insert(cb_list *list, cb_job *before, cb_job *job) {
    cb_job **place = before ? &before->state.next : &list->first;
    job->state.next = *place;
    *place = job;
    if (!job->state.next) list->last = job;
}

void cb_append(cb_list *list, cb_job *job) { insert(list, list->last, job); }

void cb_remove(cb_list *list, cb_job *job) {
    cb_job *before = NULL, **place = &list->first;
    for (; *place != job; place = &before->state.next) before = *place;
    *place = job->state.next;
    if (list->last == job) list->last = before;
}

uint32_t cb_find(const cb_device *device, cb_operation operation, const char *curve, size_t size) {
    const uint32_t name = curve ? cb_name_crc(curve) : 0;
    uint32_t found = CB_MAX_IMAGES, latest = 0;
    for (uint32_t i = 0; i < device->slot_count; i++) {
        const cb_image *image = &device->slots[i].image;
        if (image->header[CB_HEADER_OPERATION] != (uint32_t)operation || device->slots[i].loaded <= latest)
            continue;
        if (size && size != image->header[CB_HEADER_SIZE]) continue;
        if (curve && (image->name != name || !cb_is_named(image, curve))) continue;
        found = i;
        latest = device->slots[i].loaded;
    }
    return found;
}

void cb_finish(cb_device *device, cb_job *job, cb_status status) {
    cb_wipe(job->state.kept.numbers[0], CB_LIMBS);
    cb_wipe(job->state.kept.numbers[1], CB_LIMBS);
    cb_wipe(&job->state.kept.digits_crc, 1);
    job->status = status;
    cb_append(&device->finished, job);
}

static uint32_t older(const cb_job *one, const cb_job *other) {
    return (one->state.ticket - other->state.ticket) >> 31;
}

void cb_enqueue(cb_device *device, cb_job *job) {
    const cb_task *task = &job->state.task;
    const uint32_t slot =
        task->size ? cb_find(device, job->state.operation, task->curve, task->size) : CB_MAX_IMAGES;
    cb_list *list;
    cb_job *before = NULL;
    if (device->session.phase == CB_CLOSED || !task->begin) {
        cb_finish(device, job, CB_LINK_FAILED);
    } else if (slot == CB_MAX_IMAGES) {
        cb_finish(device, job,
                  cb_curve_size(device, job->state.operation, task->curve) ? CB_WRONG_SIZE : CB_NO_IMAGE);
    } else {
        list = &device->slots[device->slots[slot].lowest].waiting;
        if (list->last && older(list->last, job)) before = list->last;
        for (cb_job *at = before ? NULL : list->first; at && older(at, job); at = at->state.next) before = at;
        insert(list, before, job);
        device->waiting++;
    }
}

// Lower is better. An idle engine comes first, even if it must be loaded: that is how a cluster fills.
static uint32_t rank(const cb_engine *engine, const cb_image *image, const cb_job *job) {
    uint32_t ready;
    if (engine->next || engine->busy >= image->shape[CB_SHAPE_CONTEXTS]) return NO_ROOM;
    ready = !job->state.reload && cb_holds(&engine->memory, image);
    if (!engine->busy) return !ready;
    return engine->busy +
           (ready && engine->busy + image->takes <= image->shape[CB_SHAPE_CONTEXTS] ? 1 : MUST_DRAIN);
}

typedef struct {
    uint32_t rank, slot, engine;
} choice;

// Of equal ranks, the one with the shortest job.
static choice choose(const cb_device *device, uint32_t lowest) {
    choice best = {NO_ROOM, lowest, 0};
    uint32_t slot = lowest;
    do {
        const cb_image *image = &device->slots[slot].image;
        for (uint32_t i = 0, engines = device->slots[slot].engines; engines; i++, engines >>= 1) {
            const uint32_t found =
                engines & 1 ? rank(&device->engines[i], image, device->slots[lowest].waiting.first) : NO_ROOM;
            const uint32_t *rival = device->slots[best.slot].image.header;
            if (found < best.rank ||
                (found == best.rank && image->header[CB_HEADER_CYCLES] < rival[CB_HEADER_CYCLES]))
                best = (choice){found, slot, i};
        }
    } while ((slot = device->slots[slot].sibling) != lowest);
    return best;
}

void cb_assign_to(cb_device *device, cb_job *job, uint32_t slot, uint32_t engine) {
    job->state.slot = slot;
    job->state.engine = engine;
    device->engines[engine].next = job;
    device->assigned++;
}

cb_engine *cb_assign(cb_device *device) {
    cb_list *oldest = NULL;
    choice best = {NO_ROOM, 0, 0};
    for (uint32_t i = 0; device->waiting && i < device->slot_count; i++) {
        cb_list *list = &device->slots[i].waiting;
        if (list->first && (!oldest || older(list->first, oldest->first))) {
            const choice found = choose(device, i);
            if (found.rank == NO_ROOM) continue;
            best = found;
            oldest = list;
        }
    }
    if (!oldest) return NULL;
    cb_assign_to(device, oldest->first, best.slot, best.engine);
    cb_remove(oldest, oldest->first);
    device->waiting--;
    return &device->engines[best.engine];
}

cb_job *cb_unassign(cb_device *device, cb_engine *engine) {
    cb_job *job = engine->next;
    engine->next = NULL;
    device->assigned--;
    return job;
}

void cb_recall(cb_device *device) {
    cb_job *job;
    while ((job = device->in_flight.first) != NULL) {
        cb_remove(&device->in_flight, job);
        if (job != device->engines[job->state.engine].next) cb_enqueue(device, job);
    }
    for (uint32_t i = 0; i < device->engine_count; i++) {
        cb_engine *engine = &device->engines[i];
        engine->busy = 0;
        if (engine->next) cb_enqueue(device, cb_unassign(device, engine));
    }
}
