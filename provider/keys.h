// Key management. A key is the default provider's own object, from which the cluster gets its numbers.

#ifndef PROVIDER_KEYS_H
#define PROVIDER_KEYS_H

#include "curvebench.h"
#include "software.h"

// One half of a key, as the driver takes it: a secret, or a point.
typedef struct {
    const curve *on;  // Null if the work is the default provider's.
    uint8_t bytes[2 * CB_MAX_SIZE];
} key_half;

// Fills KEY_TYPES offers.
int keys_offer(OSSL_ALGORITHM *offers);
// `need` is one of the CAN_ bits.
void keys_private(key_type type, void *key, unsigned need, key_half *half);
void keys_public(key_type type, void *key, unsigned need, key_half *half);

#endif
