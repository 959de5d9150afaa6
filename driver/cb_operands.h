// What the operations share: reading a task's bytes into the work's numbers, and the checks on those.

#ifndef CB_OPERANDS_H
#define CB_OPERANDS_H

#include "cb_job.h"
#include "cb_number.h"

// Two numbers that stand one after the other, as x and y or r and s do.
void cb_read_pair(const cb_image *image, uint32_t *pair, const uint8_t *bytes);
void cb_write_pair(const cb_image *image, uint8_t *bytes, const uint32_t *pair);
// As many of the leading bits as n has.
void cb_read_leading(const cb_image *image, uint32_t *out, const uint8_t *bytes, size_t count);

// Each outcome may be known.
uint32_t cb_both_below(const cb_image *image, const uint32_t *pair, const uint32_t *limit);
uint32_t cb_positive_below(const cb_image *image, const uint32_t *a, const uint32_t *limit);

// Into x and y. CB_OUT_OF_RANGE unless both are below p.
cb_status cb_read_point(cb_device *device, const cb_image *image, const uint8_t *bytes);
// CB_OUT_OF_RANGE unless it is from 1 to n - 1.
cb_status cb_read_secret(const cb_image *image, uint32_t *out, const uint8_t *bytes);
// What the reports say of an operand point, or CB_OK.
cb_status cb_blame_point(uint32_t reports);

#endif
