// The C benchmark over the wrapper. It prints its JSON to the standard output.
//
//   benchmark [OPTIONS] /dev/uio0    on Linux
//   benchmark.sim [OPTIONS]          on the simulated board, where SIMULATED is defined

#define _DEFAULT_SOURCE

#include "benchmark.h"

#include "axi.h"

#ifdef SIMULATED
#include "board.h"
#define ARGUMENTS 0
#else
#include "uio.h"
#define ARGUMENTS 1
#endif

static uint64_t accesses(void *axi) { return ((cb_axi *)axi)->accesses; }

int main(int argc, char **argv) {
    static cb_device device;
    static cb_axi axi;
    cb_benchmark_plan plan;
    const int first = cb_benchmark_options(argc, argv, &plan);
    if (first == 0 || first + ARGUMENTS != argc)
        return cb_benchmark_usage(argv[0], ARGUMENTS ? " /dev/uioN" : "");

#ifdef SIMULATED
    axi.wait = board_wait;
#else
    int file;
    if (uio_attach(&axi, &file, argv[first])) {
        perror(argv[first]);
        return 1;
    }
#endif
    // This checks that it is the wrapper, and resets it. The benchmark then opens the port itself.
    const cb_status status = cb_axi_open(&device, &axi, (cb_random){NULL, NULL});
    if (status != CB_OK) {
        fprintf(stderr, "error: the wrapper cannot be opened: %s\n", cb_status_name(status));
        return 1;
    }
    const cb_benchmark_link link = {cb_axi_port(&axi), "AXI", !ARGUMENTS, !ARGUMENTS, accesses};
    return cb_benchmark(&link, &plan, stdout);
}
