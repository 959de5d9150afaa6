// A build that reaches its cluster only by a link command.

#include "link.h"
#include "software.h"

int bus_open(cb_device *device, cb_random random, cb_port *port) {
    (void)device, (void)random, (void)port;
    COMPLAIN("there is no link command: set `link` in openssl.cnf, or CURVEBENCH_LINK_COMMAND");
    return 0;
}

void bus_close(void) {}
