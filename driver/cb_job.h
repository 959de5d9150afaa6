// One run of a job: from its operands to a request, and from the response to its results.

#ifndef CB_JOB_H
#define CB_JOB_H

#include "cb_message.h"

// The work's numbers, where `device` and `image` are in scope.
#define NUMBER(index) (device->work.numbers + (size_t)(index) * image->limbs)
#define OPERAND(name) NUMBER(CB_OPERAND_##name)
#define OUTPUT(index) NUMBER(CB_OPERANDS + (index))
#define SPARE(index) NUMBER(CB_OPERANDS + CB_MAX_RESULTS + (index))
#define REPORT(name) (1u << CB_REPORT_##name)
#define TAKES(name) (image->operands >> CB_OPERAND_##name & 1)

// Starts a job's description, with every other member of its task null.
cb_task *cb_describe(cb_job *job, cb_operation operation, const char *curve, size_t size);

// Both leave the work's numbers wiped.
// Writes the payload and its length, and the kind of request into the job.
cb_status cb_write_job(cb_device *device, cb_job *job, const cb_image *image, uint32_t *length);
// Returns the job's status, or CB_PENDING if it needs another run.
cb_status cb_read_job(cb_device *device, cb_job *job, const cb_image *image, const cb_response *response);

#endif
