// The driver's port to a cluster behind the AXI4-Lite wrapper.

#ifndef CURVEBENCH_AXI_H
#define CURVEBENCH_AXI_H

#include "curvebench.h"

#ifdef __cplusplus
extern "C" {
#endif

// Only `base` must be set, and the rest starts as 0. It all has to outlive the device.
typedef struct {
    volatile void *base;
    // How many times STATUS is found to let no word pass before the port gives up, and resets the cluster.
    // 0 is 2^26, which outlasts any job.
    uint32_t patience;
    // Sleeps until the interrupt is high and returns 0, or else gives up. It may return early.
    // Without it the port polls, and never enables the interrupt.
    int (*wait)(void *context);
    void *context;

    uint64_t accesses;           // Of the bus, so far.
    uint32_t room, words, idle;  // The driver's own.
} cb_axi;

// Resets the cluster, in mid-job if need be, and then does as cb_open_port. It writes nothing unless ID is
// the wrapper's: another device gives CB_LINK_FAILED, and another version of the map CB_WRONG_PROTOCOL.
cb_status cb_axi_open(cb_device *device, cb_axi *axi, cb_random random);
// The port that it opens, for a wait of your own.
cb_port cb_axi_port(cb_axi *axi);

// One access of 32 bits. axi_mmio.c has these two for a mapped bus: link your own for any other.
uint32_t cb_axi_read(volatile void *base, size_t offset);
void cb_axi_write(volatile void *base, size_t offset, uint32_t word);

#ifdef __cplusplus
}
#endif

#endif
