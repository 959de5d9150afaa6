// The benchmark's command line.

#include <stdlib.h>
#include <string.h>

#include "benchmark.h"

#define MOST_JOBS 1000000

// 0 unless those characters are a number of jobs.
static size_t count_of(const char *text, size_t length) {
    const unsigned long count = strspn(text, "0123456789") == length ? strtoul(text, NULL, 10) : 0;
    return count <= MOST_JOBS ? count : 0;
}

static const cb_workload_op *op_named(const char *text, size_t length) {
    const cb_workload *work = &cb_benchmark_workload;
    for (const cb_workload_op *op = work->ops; op < work->ops + work->op_count; op++)
        if (strlen(op->name) == length && strncmp(op->name, text, length) == 0) return op;
    return NULL;
}

static int add_op(cb_benchmark_plan *plan, const char *text, size_t length) {
    return plan->op_count < CB_BENCHMARK_LIST &&
           (plan->ops[plan->op_count++] = op_named(text, length)) != NULL;
}

static int add_batch(cb_benchmark_plan *plan, const char *text, size_t length) {
    return plan->batch_count < CB_BENCHMARK_LIST &&
           (plan->batches[plan->batch_count++] = count_of(text, length)) != 0;
}

static int add_each(cb_benchmark_plan *plan, const char *list,
                    int (*add)(cb_benchmark_plan *, const char *, size_t)) {
    for (;; list++) {
        const size_t length = strcspn(list, ",");
        if (!add(plan, list, length)) return 0;
        if (*(list += length) == '\0') return 1;
    }
}

static int take(cb_benchmark_plan *plan, const char *option, const char *value) {
    if (strcmp(option, "--op") == 0) return add_each(plan, value, add_op);
    if (strcmp(option, "--batches") == 0) return add_each(plan, value, add_batch);
    return strcmp(option, "--jobs") == 0 && (plan->jobs = count_of(value, strlen(value))) != 0;
}

int cb_benchmark_options(int argc, char **argv, cb_benchmark_plan *plan) {
    int at = 1;
    *plan = (cb_benchmark_plan){.jobs = cb_benchmark_workload.default_jobs};
    for (; at < argc && argv[at][0] == '-'; at += 2) {
        if (at + 1 < argc && take(plan, argv[at], argv[at + 1])) continue;
        fprintf(stderr, "error: cannot take %s %s\n", argv[at], at + 1 < argc ? argv[at + 1] : "alone");
        return 0;
    }
    for (size_t i = 0; i < plan->batch_count; i++) {
        if (plan->batches[i] <= plan->jobs) continue;
        fprintf(stderr, "error: a batch of %zu is more than the %zu jobs\n", plan->batches[i], plan->jobs);
        return 0;
    }
    if (!plan->op_count) plan->ops[plan->op_count++] = cb_benchmark_workload.ops;
    return at;
}

int cb_benchmark_usage(const char *program, const char *more) {
    const cb_workload *work = &cb_benchmark_workload;
    fprintf(stderr,
            "usage: %s [--op OP,...] [--jobs 1..%d] [--batches SIZE,...]%s\nThe ops of this build:", program,
            MOST_JOBS, more);
    for (size_t i = 0; i < work->op_count; i++) fprintf(stderr, " %s", work->ops[i].name);
    fprintf(stderr, "\n");
    return 2;
}
