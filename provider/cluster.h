// The cluster's operations, for any thread. Each returns 1, or 0 with an error queued.

#ifndef PROVIDER_CLUSTER_H
#define PROVIDER_CLUSTER_H

#include "programs.h"
#include "queue.h"

// Keys and signatures are in the driver's forms. `data` is ECDSA's digest, or Ed25519's message.
int cluster_generate(const curve *on, uint8_t *private_key, uint8_t *public_key);
int cluster_exchange(const curve *on, const uint8_t *private_key, const uint8_t *peer, uint8_t *secret);
int cluster_sign(const curve *on, const uint8_t *private_key, const uint8_t *data, size_t bytes,
                 uint8_t *signature);
// Unlike the others: 0 rejects the signature, and -1 is an error.
int cluster_verify(const curve *on, const uint8_t *public_key, const uint8_t *data, size_t bytes,
                   const uint8_t *signature);
int cluster_counters(char text[QUEUE_COUNTERS_BYTES]);

#endif
