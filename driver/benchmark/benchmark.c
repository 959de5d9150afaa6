// The benchmark's JSON.

#define _POSIX_C_SOURCE 200809L

#include "benchmark.h"

#include <string.h>
#include <sys/utsname.h>
#include <time.h>

#include "timing.h"

static void print_ops(const cb_benchmark_plan *plan, const char *separator, FILE *output) {
    for (size_t i = 0; i < plan->op_count; i++)
        fprintf(output, "%s%s", i ? separator : "", plan->ops[i]->name);
}

// Each once.
static void print_curves(const cb_benchmark_plan *plan, FILE *output) {
    for (size_t i = 0; i < plan->op_count; i++) {
        size_t first = 0;
        while (strcmp(plan->ops[first]->curve, plan->ops[i]->curve) != 0) first++;
        if (first == i) fprintf(output, "%s%s", i ? ", " : "", plan->ops[i]->curve);
    }
}

static int is_protected(const cb_benchmark_plan *plan) {
    const cb_workload *work = &cb_benchmark_workload;
    for (size_t i = 0; i < work->image_count; i++)
        if (work->images[i].is_protected && cb_plan_needs(plan, work->images[i].operation)) return 1;
    return 0;
}

static void print_batch(const cb_benchmark_link *link, const cb_timing *timing, size_t count, FILE *output) {
    const double jobs = (double)count, wall = timing->wall;
    const cb_counters *counters = &timing->counters;
    fprintf(output,
            "   {\"batch\": %zu, \"jobs\": %zu, \"ops_per_s\": %.9g, \"median_ms\": %.9g, \"p99_ms\": %.9g,\n"
            "    \"host_share\": %.9f, \"link_share\": %.9f, \"engine_share\": %.9f,\n",
            timing->batch, count, jobs / wall, 1000 * timing->median, 1000 * timing->p99,
            (wall - timing->waited) / wall, (timing->waited - timing->engine) / wall, timing->engine / wall);
    fprintf(output,
            "    \"busy_share\": %.6f, \"cycles_per_op\": %.9g, \"host_cpu_us_per_op\": %.6g, "
            "\"load_words\": %.0f,\n"
            "    \"words_per_op\": %.9g, \"sent_words_per_op\": %.9g, \"bus_accesses_per_word\": ",
            timing->busy, (double)counters->cycles / jobs, 1e6 * timing->cpu / jobs, (double)counters->loaded,
            (double)counters->words / jobs, (double)counters->sent / jobs);
    if (link->accesses)
        fprintf(output, "%.6g}", timing->accesses / (double)counters->words);
    else
        fputs("null}", output);
}

static void report(const cb_benchmark_link *link, const cb_benchmark_plan *plan, const cb_timing *timings,
                   FILE *output) {
    const cb_workload *work = &cb_benchmark_workload;
    const size_t rows = plan->batch_count ? plan->batch_count : 1;
    const time_t today = time(NULL);
    char date[32];
    struct utsname system;

    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&today));
    uname(&system);
    fprintf(output,
            "{\"format\": \"curvebench-results\", \"version\": 1, \"exported_at\": \"%s\", \"results\": [],\n"
            " \"host_results\": [{\n"
            "  \"design\": %s, \"curve\": \"",
            date, work->design);
    print_curves(plan, output);
    fprintf(output,
            "\", \"link\": \"%s\", \"verified\": %zu,\n  \"host\": \"c\", \"protected\": %s, \"ops\": [\"",
            link->simulated ? "simulated" : "board", rows * plan->jobs,
            is_protected(plan) ? "true" : "false");
    print_ops(plan, "\", \"", output);
    fputs("\"],\n  \"batches\": [", output);
    for (size_t i = 0; i < rows; i++) {
        fputs(i ? ",\n" : "\n", output);
        print_batch(link, timings + i, plan->jobs, output);
    }
    fprintf(output,
            "],\n  \"openssl_ops_per_s\": null, \"measured_at\": \"%s\",\n"
            "  \"provenance\": {\"commit\": %s, \"verilog_hash\": null,\n"
            "   \"tools\": {\"curvebench\": %s, \"cc\": \"%s\"},\n"
            "   \"flags\": {\"host\": \"C driver\", \"machine\": \"%s\", \"over\": \"%s\"},\n"
            "   \"seed\": %s, \"command\": \"benchmark --op ",
            date, work->commit, work->version, __VERSION__, system.machine, link->name, work->seed);
    print_ops(plan, ",", output);
    fprintf(output, " --jobs %zu --batches ", plan->jobs);
    for (size_t i = 0; i < rows; i++) fprintf(output, "%s%zu", i ? "," : "", timings[i].batch);
    fputs("\"}}]}\n", output);
}

int cb_benchmark(const cb_benchmark_link *link, const cb_benchmark_plan *plan, FILE *output) {
    static cb_timing timings[CB_BENCHMARK_LIST];
    const char *failure = cb_time_plan(link, plan, timings);
    if (!failure) report(link, plan, timings, output);
    if (!failure && (fflush(output) != 0 || ferror(output))) failure = "the output cannot be written";
    if (failure) fprintf(stderr, "error: no figure for %s: %s\n", cb_benchmark_workload.design, failure);
    return failure ? 1 : 0;
}
