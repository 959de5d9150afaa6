// A build that reaches its cluster only by a link command.

#include "link.h"
#include "software.h"

int bus_open(cb_device *device, cb_random random) {
    (void)device, (void)random;
    COMPLAIN("there is no link command: set `link` in openssl.cnf, or CURVEBENCH_LINK_COMMAND");
    return 0;
}

void bus_close(void) {}
