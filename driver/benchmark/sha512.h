// SHA-512 (FIPS 180-4), so that the benchmark can time Ed25519 on a board that has no library for it.

#ifndef CURVEBENCH_SHA512_H
#define CURVEBENCH_SHA512_H

#include "curvebench.h"

// As a cb_hash's `digest`. It does not wipe its state.
int cb_sha512(void *context, const cb_part *parts, size_t count, uint8_t *out);

#endif
