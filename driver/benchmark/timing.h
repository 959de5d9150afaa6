// The jobs of one batch size, timed.

#ifndef CURVEBENCH_TIMING_H
#define CURVEBENCH_TIMING_H

#include "benchmark.h"

// Times are in seconds.
typedef struct {
    size_t batch;
    double wall, median, p99;
    double waited,
        engine;  // The part of `wall` in the port, and the part of that which the busiest engine takes.
    double cpu;  // Outside the port.
    double busy, accesses;
    cb_counters counters;
} cb_timing;

// Whether the plan's jobs need images of that operation.
int cb_plan_needs(const cb_benchmark_plan *plan, cb_operation operation);
// A timing for each of the plan's batch sizes, or else one. Returns null, or why there is no figure.
const char *cb_time_plan(const cb_benchmark_link *link, const cb_benchmark_plan *plan, cb_timing *timings);

#endif
