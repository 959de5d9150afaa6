// The requests that belong to no job: the greeting, the counters, and recovery.

#ifndef CB_SESSION_H
#define CB_SESSION_H

#include "curvebench.h"

// Whether the session has the streams to itself.
static inline int cb_in_session(const cb_device *device) {
    const cb_phase phase = device->session.phase;
    return phase != CB_CLOSED && phase != CB_SERVING && phase != CB_DRAINING;
}

// Whether recovery follows the status.
int cb_recoverable(cb_status status);

// No job may be in flight.
void cb_enter(cb_device *device, cb_phase phase);
// Makes the phase's next request, unless one is unanswered. Returns whether it did.
int cb_session_ask(cb_device *device);
// Takes its response. Returns CB_OK or CB_PENDING, or else why the device must close.
cb_status cb_session_listen(cb_device *device);

#endif
