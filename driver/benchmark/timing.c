#define _POSIX_C_SOURCE 200809L

#include "timing.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "sha512.h"

#define MESSAGE_BYTES 32
#define CALIBRATIONS 1000

// A port that adds up the time spent in another.
typedef struct {
    cb_port inner;
    double waited, cpu;
    size_t calls;
} stopwatch;

// One of the jobs that are kept submitted.
typedef struct {
    cb_job job;
    const cb_workload_op *op;
    const uint8_t *operands;
    uint8_t result[2 * CB_MAX_SIZE + 64];
    double began;
} place;

static double seconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double now(void) { return seconds(CLOCK_MONOTONIC); }
static double cpu_now(void) { return seconds(CLOCK_THREAD_CPUTIME_ID); }

static const cb_port *enter(stopwatch *watch) {
    watch->waited -= now();
    watch->cpu -= cpu_now();
    return &watch->inner;
}

static int leave(stopwatch *watch, int result) {
    watch->cpu += cpu_now();
    watch->waited += now();
    watch->calls++;
    return result;
}

static int timed_put(void *watch, const uint32_t *words, int count) {
    const cb_port *port = enter(watch);
    return leave(watch, port->put(port->context, words, count));
}

static int timed_get(void *watch, uint32_t *words, int count) {
    const cb_port *port = enter(watch);
    return leave(watch, port->get(port->context, words, count));
}

static int timed_wait(void *watch, unsigned events) {
    const cb_port *port = enter(watch);
    return leave(watch, port->wait(port->context, events));
}

// The CPU time that the stopwatch itself leaves outside the port in a call, at its least.
static double cost_of_timing(void) {
    double least = 1;
    for (int round = 0; round < 10; round++) {
        stopwatch idle = {.calls = 0};
        double cost = -cpu_now();
        while (idle.calls < CALIBRATIONS) leave(&idle, enter(&idle) != NULL);
        cost = (cost + cpu_now() - idle.cpu) / CALIBRATIONS;
        if (cost < least) least = cost;
    }
    return least;
}

// Predictable, since no secret of the benchmark's is one.
static int fill(void *context, uint8_t *bytes, size_t count) {
    uint64_t *state = context;
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)((*state = *state * 6364136223846793005u + 1) >> 56);
    return 0;
}

static void describe(place *at) {
    static const cb_hash sha512 = {NULL, 64, 128, cb_sha512};
    const size_t size = at->op->size;
    const uint8_t *first = at->operands, *second = first + size,
                  *message = first + at->op->operand_bytes - MESSAGE_BYTES;
    cb_job *job = &at->job;
    switch (at->op->operation) {
        case CB_KEYGEN:
            cb_job_public_key(job, NULL, size, first, at->result);
            break;
        case CB_ECDH:
            cb_job_ecdh(job, NULL, size, first, second, at->result);
            break;
        case CB_SIGN:
            cb_job_sign(job, NULL, size, first, second, message, MESSAGE_BYTES, at->result);
            break;
        case CB_VERIFY:
            cb_job_verify(job, NULL, size, first, message, MESSAGE_BYTES, first + 2 * size);
            break;
        case CB_XDH:
            cb_job_xdh(job, size, first, second, at->result);
            break;
        case CB_ED25519_SIGN:
            cb_job_ed25519_sign(job, &sha512, first, message, MESSAGE_BYTES, at->result);
            break;
        case CB_ED25519_VERIFY:
            cb_job_ed25519_verify(job, &sha512, first, message, MESSAGE_BYTES, second);
            break;
        default:
            cb_job_multiply(job, NULL, size, first, second, at->result);
    }
    job->user = at;
}

static void submit(cb_device *device, const cb_benchmark_plan *plan, size_t number, place *at) {
    const size_t index = number / plan->op_count % cb_benchmark_workload.case_count;
    at->op = plan->ops[number % plan->op_count];
    at->operands = at->op->cases + index * (at->op->operand_bytes + at->op->result_bytes);
    memset(at->result, 0, at->op->result_bytes);
    at->began = now();
    describe(at);
    cb_submit(device, &at->job);
}

// Each job that ends makes room for the next. After a failure it only collects the rest.
static const char *run_jobs(cb_device *device, const cb_benchmark_plan *plan, place *places, size_t batch,
                            double *latencies) {
    const char *failure = NULL;
    size_t submitted = 0;
    for (; submitted < batch; submitted++) submit(device, plan, submitted, places + submitted);
    for (cb_job *job; (job = cb_await(device)) != NULL;) {
        place *at = job->user;
        *latencies++ = now() - at->began;
        if (!failure && job->status != CB_OK) failure = cb_status_name(job->status);
        if (!failure && memcmp(at->result, at->operands + at->op->operand_bytes, at->op->result_bytes) != 0)
            failure = "a result differs from the reference";
        if (!failure && submitted < plan->jobs) submit(device, plan, submitted++, at);
    }
    return failure;
}

static int ascending(const void *one, const void *other) {
    const double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

static void summarise(const cb_benchmark_link *link, double *latencies, size_t jobs, cb_timing *timing) {
    const cb_counters *counters = &timing->counters;
    const double clocked = link->clock_pauses ? timing->waited : timing->wall;
    qsort(latencies, jobs, sizeof *latencies, ascending);
    timing->median = (latencies[(jobs - 1) / 2] + latencies[jobs / 2]) / 2;
    timing->p99 = latencies[(jobs * 99 + 99) / 100 - 1];
    for (uint32_t i = 0; i < counters->engines; i++) {
        const double share = (double)counters->busy[i] / (double)counters->cycles;
        timing->busy += share / counters->engines;
        if (share * clocked > timing->engine) timing->engine = share * clocked;
    }
    if (timing->engine > timing->waited) timing->engine = timing->waited;
}

static double accesses(const cb_benchmark_link *link) {
    return link->accesses ? (double)link->accesses(link->port.context) : 0;
}

static const char *time_batch(cb_device *device, stopwatch *watch, const cb_benchmark_link *link,
                              const cb_benchmark_plan *plan, cb_timing *timing) {
    const double overhead = cost_of_timing();
    place *places = calloc(timing->batch, sizeof *places);
    double *latencies = calloc(plan->jobs, sizeof *latencies);
    const char *failure = places && latencies ? NULL : "there is not enough memory";
    if (!failure && cb_read_counters(device, &timing->counters) != CB_OK)
        failure = "the counters cannot be read";
    if (!failure) {
        const double accessed = accesses(link), began = now(), cpu_began = cpu_now();
        *watch = (stopwatch){.inner = link->port};
        failure = run_jobs(device, plan, places, timing->batch, latencies);
        timing->cpu = cpu_now() - cpu_began - watch->cpu - overhead * (double)watch->calls;
        timing->wall = now() - began;
        timing->waited = watch->waited;
        timing->accesses = accesses(link) - accessed;
    }
    if (!failure && cb_read_counters(device, &timing->counters) != CB_OK)
        failure = "the counters cannot be read";
    if (!failure) summarise(link, latencies, plan->jobs, timing);
    free(places);
    free(latencies);
    return failure;
}

int cb_plan_needs(const cb_benchmark_plan *plan, cb_operation operation) {
    for (size_t i = 0; i < plan->op_count; i++) {
        const cb_operation own = plan->ops[i]->operation;
        if (own == operation || (own == CB_ED25519_SIGN && operation == CB_ED25519_KEYGEN)) return 1;
    }
    return 0;
}

static cb_status load(cb_device *device, const cb_benchmark_plan *plan) {
    const cb_workload *work = &cb_benchmark_workload;
    cb_status status = CB_OK;
    for (const cb_workload_image *image = work->images; !status && image < work->images + work->image_count;
         image++) {
        if (!cb_plan_needs(plan, image->operation)) continue;
        status = cb_load(device, image->bytes, image->count);
        if (!status) status = cb_prepare(device, image->operation);
    }
    return status;
}

const char *cb_time_plan(const cb_benchmark_link *link, const cb_benchmark_plan *plan, cb_timing *timings) {
    static cb_device device;
    uint64_t state = 1;
    stopwatch watch = {.inner = link->port};
    const cb_port timed = {&watch, timed_put, timed_get, timed_wait, NULL};

    cb_status status = cb_open_port(&device, timed, (cb_random){&state, fill});
    if (!status) status = load(&device, plan);
    const char *failure = status ? cb_status_name(status) : NULL;
    const size_t full = 2 * cb_capacity(&device) < plan->jobs ? 2 * cb_capacity(&device) : plan->jobs;
    for (size_t i = 0; !failure && (i == 0 || i < plan->batch_count); i++) {
        timings[i] = (cb_timing){.batch = plan->batch_count ? plan->batches[i] : full};
        failure = time_batch(&device, &watch, link, plan, timings + i);
    }
    cb_close(&device);
    return failure;
}
