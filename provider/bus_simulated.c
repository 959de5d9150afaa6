// The AXI export's simulated board, inside the program.

#include "axi.h"
#include "board.h"
#include "link.h"
#include "software.h"

static cb_axi axi = {.wait = board_wait};

int bus_open(cb_device *device, cb_random random, cb_port *port) {
    const cb_status status = cb_axi_open(device, &axi, random);
    *port = cb_axi_port(&axi);
    if (status != CB_OK) COMPLAIN("the simulated board: %s", cb_status_name(status));
    return status == CB_OK;
}

void bus_close(void) {}
