// Plays a script to a lane and reports what the lane does. Like an engine, it never waits for `ready`.
//
//   reads    CYCLES RESET LOAD START A B   holds these inputs for that many cycles; A is also the constant
//   writes   CYCLE READY DONE PRODUCT      for each cycle in which `done` holds or `ready` changes
//
// Each field is a 32-bit word, but A, B and PRODUCT, which have as many as their ports, the lowest first.
// With an argument, a step that takes that many seconds of CPU time ends it by SIGVTALRM.
#include <sys/time.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "Vtop.h"

int main(int argc, char **argv) {
    const itimerval limit = {{}, {argc > 1 ? std::atoi(argv[1]) : 0, 0}};
    Vtop top;
    uint32_t cycle = 0, step[4];
    int ready = -1;
    while (std::fread(step, sizeof step, 1, stdin) &&
           std::fread(&top.start_a, sizeof top.start_a, 1, stdin) &&
           std::fread(&top.start_b, sizeof top.start_b, 1, stdin)) {
        setitimer(ITIMER_VIRTUAL, &limit, nullptr);
        top.RST_N = !step[1];
        top.EN_load = step[2];
        top.EN_start = step[3];
        for (size_t i = 0; i < sizeof top.start_a / sizeof(EData); ++i) top.load_constant[i] = top.start_a[i];
        for (uint32_t held = 0; held < step[0]; ++held, ++cycle) {
            top.CLK = 0;
            top.eval();
            if (top.RST_N && (top.done || top.ready != ready)) {
                const uint32_t event[] = {cycle, top.ready, top.done};
                std::fwrite(event, sizeof event, 1, stdout);
                std::fwrite(&top.product, sizeof top.product, 1, stdout);
                ready = top.ready;
            }
            top.CLK = 1;
            top.eval();
        }
    }
}
