// Random numbers, and the digits of a scalar as its image prescribes them.

#ifndef CB_RECODE_H
#define CB_RECODE_H

#include "curvebench.h"

// After so many numbers in a row that are too large, their source is taken to be stuck.
#define CB_MOST_DRAWS 4096

// From 1 to limit - 1, uniformly. It uses the first two spare numbers.
cb_status cb_draw(cb_device *device, const cb_image *image, const uint32_t *limit, uint32_t *out);
// Two digits to a word, as a request has them.
typedef struct {
    uint32_t *words;
    uint32_t count, cycles;  // The cycles that they add to the job's.
} cb_digits;

// From the operand k, and e if there are two scalars. The digits start with none, in words that are 0.
cb_status cb_recode(cb_device *device, const cb_image *image, cb_digits *digits);

#endif
