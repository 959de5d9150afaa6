// The way to the cluster: the link command of the settings, or else the bus that this build has.

#ifndef PROVIDER_LINK_H
#define PROVIDER_LINK_H

#include "curvebench.h"

// Opens the device, and gives its port. Returns 1, or 0 with an error queued and nothing left open.
int link_open(cb_device *device, cb_random random, cb_port *port);
void link_close(void);
// In the child of a fork: lets go of the parent's link, and leaves it working.
void link_disown(void);

// The same for the bus. A build has one of the files bus_*.c.
int bus_open(cb_device *device, cb_random random, cb_port *port);
void bus_close(void);

#endif
