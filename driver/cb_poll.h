// Moves jobs to the engines and back.

#ifndef CB_POLL_H
#define CB_POLL_H

#include "curvebench.h"

// Waits until no job is unfinished, and the session has ended its phase. Returns CB_OK unless the device is
// closed.
cb_status cb_settle(cb_device *device);

#endif
