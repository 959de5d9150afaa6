// The process's one device, shared by its threads. The first job opens it, and so does the first after a
// failed link or a fork.

#ifndef PROVIDER_QUEUE_H
#define PROVIDER_QUEUE_H

#include "curvebench.h"

// Once for the process. Returns 1, or 0 on failure.
int queue_start(void);
// Returns once the job is finished. Meanwhile other threads' jobs join it in the cluster.
cb_status queue_run(cb_job *job);

// The cluster's own counts since they were last read, as one line of JSON.
#define QUEUE_COUNTERS_BYTES 1024
cb_status queue_counters(char text[QUEUE_COUNTERS_BYTES]);
// Wipes the engines, and lets go of the link.
void queue_close(void);

#endif
