// There is no thread of our own. One of those that wait for a job is the pump: it moves everybody's words,
// and sleeps on the link without the lock. When its own job is finished it wakes another to take over.

#define _POSIX_C_SOURCE 200809L

#include "queue.h"

#include <inttypes.h>
#include <openssl/rand.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "link.h"
#include "settings.h"
#include "software.h"

typedef struct waiter {
    pthread_cond_t woken;
    int finished;
    struct waiter *next;
} waiter;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t quiet = PTHREAD_COND_INITIALIZER;
static cb_device device;
static cb_port port;
static int opened, pumping, closes_at_exit;
static waiter *waiters;   // Those whose jobs are unfinished.
static unsigned holding;  // How many threads keep new jobs back, to have the device to themselves.
static __thread int inside, cancel_state;

// A thread that was cancelled would leave its job in the driver's lists.
static void enter(void) {
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    inside = 1;
    pthread_mutex_lock(&lock);
}

static void leave(void) {
    pthread_mutex_unlock(&lock);
    inside = 0;
    pthread_setcancelstate(cancel_state, &cancel_state);
}

// The link is the parent's, and so are the other threads.
static void after_fork(void) {
    pthread_mutex_init(&lock, NULL);
    pthread_cond_init(&quiet, NULL);
    if (opened) link_disown();
    opened = pumping = 0;
    holding = 0;
    waiters = NULL;
    OPENSSL_cleanse(&device, sizeof device);
}

int queue_start(void) { return pthread_atfork(NULL, NULL, after_fork) == 0; }

static int draw(void *context, uint8_t *bytes, size_t count) {
    (void)context;
    return RAND_priv_bytes_ex(software_library, bytes, count, 0) != 1;
}

static void shut(void) {
    cb_close(&device);
    link_close();
    opened = 0;
}

static cb_status open_device(void) {
    cb_status status = CB_OK;
    if (opened) return CB_OK;
    if (!link_open(&device, (cb_random){NULL, draw}, &port)) return CB_LINK_FAILED;
    opened = 1;
    // OpenSSL never unloads a provider of which a program has leaked a key, as `openssl speed` does.
    if (!closes_at_exit) closes_at_exit = atexit(queue_close) == 0;
    for (const program *each = programs; each->bytes && !status; each++)
        status = cb_load(&device, each->bytes, each->count);
    if (status) shut();
    return status;
}

static void finish(waiter *done) {
    waiter **at = &waiters;
    while (*at != done) at = &(*at)->next;
    *at = done->next;
    done->finished = 1;
    pthread_cond_signal(&done->woken);
}

static void pump(const waiter *self) {
    int failed = 0;
    pumping = 1;
    for (;;) {
        for (cb_job *job; (job = cb_collect(&device)) != NULL; finish(job->user))
            failed |= job->status == CB_LINK_FAILED;
        if (self->finished) break;
        const unsigned events = cb_events(&device);
        pthread_mutex_unlock(&lock);
        const int late = port.wait(port.context, events);
        pthread_mutex_lock(&lock);
        if (late) cb_abandon(&device);
    }
    pumping = 0;
    if (failed) shut();  // A failed link has ended every job.
    if (waiters) pthread_cond_signal(&waiters->woken);
    if (!waiters && holding) pthread_cond_broadcast(&quiet);
}

cb_status queue_run(cb_job *job) {
    waiter self = {.woken = PTHREAD_COND_INITIALIZER};
    enter();
    while (holding) pthread_cond_wait(&quiet, &lock);
    const cb_status status = open_device();
    if (status == CB_OK) {
        self.next = waiters;
        job->user = waiters = &self;
        cb_submit(&device, job);
        if (pumping && port.wake) port.wake(port.context);
        while (pumping && !self.finished) pthread_cond_wait(&self.woken, &lock);
        if (!self.finished) pump(&self);
    }
    leave();
    pthread_cond_destroy(&self.woken);
    return status ? status : job->status;
}

// As `enter`, once no job is left.
static void enter_alone(void) {
    enter();
    holding++;
    while (waiters) pthread_cond_wait(&quiet, &lock);
    holding--;
    pthread_cond_broadcast(&quiet);
}

static cb_status read_counters(char *text) {
    cb_counters counts;
    uint64_t jobs = 0;
    const cb_status status = cb_read_counters(&device, &counts);
    if (status) return status;
    text += sprintf(text, "{\"cycles\": %" PRIu64 ", \"busy\": [", counts.cycles);
    for (uint32_t i = 0; i < counts.engines; i++) {
        text += sprintf(text, "%s%" PRIu64, i ? ", " : "", counts.busy[i]);
        jobs += counts.jobs[i];
    }
    text += sprintf(text, "], \"jobs\": %" PRIu64 ", \"words\": %" PRIu64, jobs, counts.words);
    sprintf(text, ", \"sent_words\": %" PRIu64 ", \"load_words\": %" PRIu64 "}", counts.sent, counts.loaded);
    return CB_OK;
}

cb_status queue_counters(char text[QUEUE_COUNTERS_BYTES]) {
    enter_alone();
    cb_status status = open_device();
    if (status == CB_OK && (status = read_counters(text)) == CB_LINK_FAILED) shut();
    leave();
    return status;
}

void queue_close(void) {
    char text[QUEUE_COUNTERS_BYTES];
    if (inside) return;  // A signal's handler has called exit, and this thread would wait for itself.
    enter_alone();
    if (opened && settings.counters && read_counters(text) == CB_OK) {
        FILE *file = fopen(settings.counters, "ae");
        if (!file || (fprintf(file, "%s\n", text) < 0) | fclose(file)) perror(settings.counters);
    }
    if (opened) shut();
    leave();
}
