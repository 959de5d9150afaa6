// The host's half of a verdict: see docs/threat-model.md.

#ifndef CB_VERDICT_H
#define CB_VERDICT_H

#include "curvebench.h"

// For a run whose numbers bear out its objections, which are reports. Returns CB_OK if there were never any,
// CB_PENDING to have them confirmed on a program loaded afresh, `rejection` once they are, and else CB_FAULT.
cb_status cb_verdict(cb_job *job, uint32_t objections, cb_status rejection);

#endif
