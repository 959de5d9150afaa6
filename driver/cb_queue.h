// Where each job is, from its submission to its collection.

#ifndef CB_QUEUE_H
#define CB_QUEUE_H

#include "curvebench.h"

void cb_append(cb_list *list, cb_job *job);
// The job is in the list.
void cb_remove(cb_list *list, cb_job *job);

// The slot of the last image loaded for an operation, or CB_MAX_IMAGES. The curve may be null, and the size
// 0.
uint32_t cb_find(const cb_device *device, cb_operation operation, const char *curve, size_t size);

// Each takes a job that is nowhere.
// The job waits, in its turn, for an engine that has an image for it. Without one it is finished.
void cb_enqueue(cb_device *device, cb_job *job);
void cb_finish(cb_device *device, cb_job *job, cb_status status);

// Gives the oldest job that an engine has room for to the best such engine, as its next. Returns that, or
// null.
cb_engine *cb_assign(cb_device *device);
void cb_assign_to(cb_device *device, cb_job *job, uint32_t slot, uint32_t engine);
// The engine's next job, which is then nowhere.
cb_job *cb_unassign(cb_device *device, cb_engine *engine);
// Every job that an engine has, or is about to get, waits again.
void cb_recall(cb_device *device);

#endif
