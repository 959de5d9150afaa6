// The benchmark over a link command.

#include "benchmark.h"
#include "command_link.h"

int main(int argc, char **argv) {
    cb_benchmark_plan plan;
    cb_command command;
    int status = 1;

    const int first = cb_benchmark_options(argc, argv, &plan);
    if (first == 0 || first == argc) return cb_benchmark_usage(argv[0], " LINK-COMMAND [ARGUMENT...]");

    const char *failure = cb_command_start(&command, argv + first, CB_BENCHMARK_PATIENCE(0));
    if (failure) {
        fprintf(stderr, "error: %s\n", failure);
    } else {
        const cb_benchmark_link link = {cb_command_port(&command), "a link command", command.simulated,
                                        command.clock_pauses, NULL};
        command.seconds = CB_BENCHMARK_PATIENCE(command.simulated);
        status = cb_benchmark(&link, &plan, stdout);
    }
    cb_command_stop(&command);
    return status;
}
