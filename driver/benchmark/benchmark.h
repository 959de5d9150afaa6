// Times the C driver on POSIX, and writes the JSON that CurveBench imports. Its docs/bench-host.md has the
// method.

#ifndef CURVEBENCH_BENCHMARK_H
#define CURVEBENCH_BENCHMARK_H

#include <stdio.h>

#include "curvebench.h"

#ifdef __cplusplus
extern "C" {
#endif

// The seconds for which a port should wait for a word, from a board and from a simulator.
#define CB_BENCHMARK_PATIENCE(simulated) ((simulated) ? 1800u : 120u)
// The most items in an option's list.
#define CB_BENCHMARK_LIST 32

typedef struct {
    cb_port port;
    const char *name;
    int simulated, clock_pauses;
    uint64_t (*accesses)(void *context);  // Of the bus so far, given the port's context. Null without a bus.
} cb_benchmark_link;

typedef struct {
    const char *name, *curve;  // As --op takes it, and as a JSON string without its quotes.
    cb_operation operation;
    size_t size, operand_bytes, result_bytes;
    const uint8_t *cases;  // For each: its operands, and the software reference's result.
} cb_workload_op;

typedef struct {
    cb_operation operation;
    int is_protected;
    const uint8_t *bytes;
    size_t count;
} cb_workload_image;

// CurveBench writes this into workload.c.
typedef struct {
    const char *design, *commit, *version, *seed;  // Each as JSON.
    const cb_workload_op *ops;
    const cb_workload_image *images;
    size_t op_count, image_count, case_count, default_jobs;
} cb_workload;

extern const cb_workload cb_benchmark_workload;

typedef struct {
    const cb_workload_op *ops[CB_BENCHMARK_LIST];
    size_t batches[CB_BENCHMARK_LIST];
    size_t op_count, batch_count, jobs;
} cb_benchmark_plan;

// Reads the options, and returns the index of the next argument. If they will not do, it says why and returns
// 0.
int cb_benchmark_options(int argc, char **argv, cb_benchmark_plan *plan);
// These two return an exit status.
int cb_benchmark_usage(const char *program, const char *more);
int cb_benchmark(const cb_benchmark_link *link, const cb_benchmark_plan *plan, FILE *output);

#ifdef __cplusplus
}
#endif

#endif
