// After a fault, one job is refused: the one to blame, or else the oldest in flight. The other engines'
// jobs are awaited if the streams are sound, and else sent again after the reset. So every recovery ends a
// job.

#include "cb_poll.h"

#include "cb_job.h"
#include "cb_message.h"
#include "cb_number.h"
#include "cb_queue.h"
#include "cb_resident.h"
#include "cb_session.h"

static void release_refused(cb_device *device) {
    cb_job *job;
    while ((job = device->refused.first) != NULL) {
        cb_remove(&device->refused, job);
        cb_finish(device, job, device->session.phase == CB_CLOSED ? CB_LINK_FAILED : job->state.refusal);
    }
}

static void close_for(cb_device *device, cb_status failure) {
    cb_enter(device, CB_CLOSED);
    device->session.failure = failure;
    release_refused(device);
    cb_recall(device);
    for (uint32_t i = 0; i < device->slot_count; i++) {
        cb_list *list = &device->slots[i].waiting;
        for (cb_job *job; (job = list->first) != NULL; device->waiting--) {
            cb_remove(list, job);
            cb_finish(device, job, CB_LINK_FAILED);
        }
    }
    cb_wipe_bytes(&device->work, sizeof device->work);
}

void cb_abandon(cb_device *device) { close_for(device, CB_LINK_FAILED); }

static const cb_image *image_of(const cb_device *device, const cb_job *job) {
    return &device->slots[job->state.slot].image;
}

static int is_loading(const cb_device *device, const cb_job *job) {
    return device->engines[job->state.engine].next == job;
}

// A load takes the whole engine.
static uint32_t contexts_of(const cb_device *device, const cb_job *job) {
    return is_loading(device, job) ? image_of(device, job)->shape[CB_SHAPE_CONTEXTS]
                                   : image_of(device, job)->takes;
}

static void launch(cb_device *device, cb_job *job, uint32_t length) {
    job->state.tag = cb_request(device, job->state.kind, 1u << job->state.engine, length);
    device->engines[job->state.engine].busy += contexts_of(device, job);
    cb_append(&device->in_flight, job);
}

static void land(cb_device *device, cb_job *job) {
    cb_remove(&device->in_flight, job);
    device->engines[job->state.engine].busy -= contexts_of(device, job);
}

// Sends the engine's next job, or a part of its program. Returns 0 if that must wait.
static int serve(cb_device *device, cb_engine *engine) {
    cb_job *job = engine->next;
    const cb_image *image = image_of(device, job);
    uint32_t length;
    cb_status status = CB_OK;
    if (job->state.reload || !cb_holds(&engine->memory, image)) {
        if (engine->busy) return 0;
        if (job->state.reload) cb_doubt(&engine->memory, image);
        job->state.reload = 0;
        launch(device, job, cb_write_load(&engine->memory, image, cb_payload(device), &job->state.kind));
        device->loaded += device->work.request.length;
        return 1;
    }
    if (engine->busy + image->takes > image->shape[CB_SHAPE_CONTEXTS]) return 0;
    cb_unassign(device, engine);
    if (job->state.task.begin && (status = cb_write_job(device, job, image, &length)) == CB_OK)
        launch(device, job, length);
    else
        cb_finish(device, job, status);
    return 1;
}

static void resynchronise(cb_device *device) {
    cb_recall(device);
    cb_enter(device, CB_SEEKING_HELLO);
}

// Makes the next request, if there is one. Returns whether anything happened.
static int start(cb_device *device) {
    cb_engine *engine;
    if (cb_in_session(device)) return cb_session_ask(device);
    if (device->session.phase == CB_DRAINING) {
        if (!device->in_flight.first) resynchronise(device);
        return cb_in_session(device);
    }
    if (device->link.send && device->in_flight.first) return 0;
    for (uint32_t i = 0; device->assigned && i < device->engine_count; i++)
        if (device->engines[i].next && serve(device, &device->engines[i])) return 1;
    if ((engine = cb_assign(device)) != NULL) serve(device, engine);
    return engine != NULL;
}

// The job has landed.
static void refuse(cb_device *device, cb_job *job, cb_status status) {
    if (is_loading(device, job)) cb_unassign(device, &device->engines[job->state.engine]);
    if (status == CB_ENGINE_NOT_LOADED && device->session.phase == CB_DRAINING) {
        cb_enqueue(device, job);  // Another job has locked its engine.
    } else {
        job->state.refusal = status;
        cb_append(&device->refused, job);
        cb_enter(device, CB_DRAINING);
    }
}

static void lose_thread(cb_device *device, cb_job *blamed, cb_status status) {
    cb_job *job = blamed ? blamed : device->in_flight.first;
    land(device, job);
    refuse(device, job, status);
    resynchronise(device);
}

static void take(cb_device *device, const cb_response *response) {
    cb_job *job = device->in_flight.first;
    cb_status status = response->error;
    while (job && (job->state.tag != response->tag || job->state.kind != response->kind))
        job = job->state.next;
    if (!job || status == CB_ENGINE_DAMAGED) {
        lose_thread(device, job, status == CB_ENGINE_DAMAGED ? status : CB_LINK_DAMAGED);
        return;
    }
    land(device, job);
    if (!status && !is_loading(device, job))
        status = cb_read_job(device, job, image_of(device, job), response);
    else if (!status && response->length)
        status = CB_FAULT;

    if (cb_recoverable(status))
        refuse(device, job, status);
    else if (status == CB_PENDING)
        cb_enqueue(device, job);
    else if (!is_loading(device, job))
        cb_finish(device, job, status);
}

// Returns CB_OK or CB_PENDING, or else why the device must close.
static cb_status listen(cb_device *device) {
    cb_response response;
    cb_status status;
    if (cb_in_session(device)) {
        status = cb_session_listen(device);
        if (device->session.phase == CB_SERVING) release_refused(device);
        return status;
    }
    if (!device->in_flight.first) return CB_PENDING;
    status = cb_receive(device, &response);
    if (status == CB_PENDING || status == CB_LINK_FAILED) return status;
    if (status)
        lose_thread(device, NULL, status);
    else
        take(device, &response);
    cb_discard(device);
    return CB_OK;
}

unsigned cb_poll(cb_device *device) {
    while (device->session.phase != CB_CLOSED) {
        cb_status status = device->work.request.length ? cb_send(device) : start(device) ? CB_OK : CB_PENDING;
        if (status == CB_PENDING) status = listen(device);
        if (status == CB_PENDING) break;
        if (status) close_for(device, status);
    }
    return cb_events(device);
}

unsigned cb_events(const cb_device *device) {
    const int listening = cb_in_session(device) || device->in_flight.first;
    const int unsent = device->work.request.length || (!listening && (device->waiting || device->assigned));
    return (unsent ? CB_CAN_PUT : 0u) | (listening ? CB_CAN_GET : 0u);
}

// After a poll that left something to wait for. Over a cb_link none does.
static void wait(cb_device *device) {
    if (device->port.wait(device->port.context, cb_events(device))) cb_abandon(device);
}

cb_status cb_settle(cb_device *device) {
    while (cb_poll(device)) wait(device);
    return device->session.phase == CB_CLOSED ? CB_LINK_FAILED : CB_OK;
}

void cb_submit(cb_device *device, cb_job *job) {
    job->status = CB_PENDING;
    job->cycles = job->state.runs = job->state.rejection = job->state.reload = 0;
    job->state.operation = job->state.task.operation;
    job->state.ticket = device->tickets++;
    cb_enqueue(device, job);
}

cb_job *cb_collect(cb_device *device) {
    cb_job *job;
    if (!device->finished.first) cb_poll(device);
    if ((job = device->finished.first) != NULL) cb_remove(&device->finished, job);
    return job;
}

cb_job *cb_await(cb_device *device) {
    cb_job *job;
    while ((job = cb_collect(device)) == NULL && cb_events(device)) wait(device);
    return job;
}

cb_status cb_run(cb_device *device, cb_job *job) {
    cb_submit(device, job);
    while (cb_poll(device) && job->status == CB_PENDING) wait(device);
    cb_remove(&device->finished, job);
    return job->status;
}
