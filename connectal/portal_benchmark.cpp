// The C benchmark over Connectal's portals. It prints its JSON to the standard output.

#include <fcntl.h>

#include "benchmark.h"
#include "portal_link.h"
#include "portals.h"

int main(int argc, char **argv) {
    cb_benchmark_plan plan;
    if (cb_benchmark_options(argc, argv, &plan) != argc) return cb_benchmark_usage(argv[0], "");

    // Connectal and its children print to the standard output, so the JSON moves off it.
    FILE *output = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);

    const cb_benchmark_link link = {cb_portal_port(CB_BENCHMARK_PATIENCE(portals::kSimulated)), "portals",
                                    portals::kSimulated, 0, [](void *) { return cb_portal_accesses(); }};
    _exit(cb_benchmark(&link, &plan, output));  // The poller thread still uses the portals.
}
