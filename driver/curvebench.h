// The CurveBench driver: C99, with no allocation and no dependency.
//
// Open a device, load an image for each operation that you need, and call it. A number is `size` bytes,
// big-endian, where `size` is cb_size(): 32 on P-256. A point is x then y, and a signature r then s.
// An output is written only if the call returns CB_OK. A device serves one caller at a time.

#ifndef CURVEBENCH_H
#define CURVEBENCH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The widest engine, which sizes cb_device. Give every file the same value.
#ifndef CB_MAX_BITS
#define CB_MAX_BITS 521
#endif
#define CB_MAX_SIZE ((CB_MAX_BITS + 8) / 8)

// The cluster's two streams. Each call moves exactly `count` words and returns 0, or else gives up.
// A message may take several calls. The driver awaits each response before its next request, but the
// two words of a refusal may come while it still sends.
typedef struct {
    void *context;
    int (*send)(void *context, const uint32_t *words, size_t count);
    int (*receive)(void *context, uint32_t *words, size_t count);
} cb_link;

// Fills `bytes` from a cryptographic source and returns 0. Without `fill`, whatever needs it is refused.
typedef struct {
    void *context;
    int (*fill)(void *context, uint8_t *bytes, size_t count);
} cb_random;

typedef enum {
    CB_OK = 0,
    // The cluster's own errors, under their numbers on the link.
    CB_ENGINE_UNKNOWN_KIND = 1,
    CB_ENGINE_UNKNOWN_ENGINE = 2,
    CB_ENGINE_MALFORMED = 3,
    CB_ENGINE_TIMEOUT = 4,
    CB_ENGINE_SLIPPED = 5,
    CB_ENGINE_DAMAGED = 6,
    CB_ENGINE_NOT_LOADED = 7,
    CB_ENGINE_WRONG_DIGITS = 8,
    CB_ENGINE_CHECK_FAILED = 9,
    // Answers about the operands.
    CB_BAD_SIGNATURE = 16,
    CB_OUT_OF_RANGE,
    CB_OFF_CURVE,
    CB_OUTSIDE_SUBGROUP,
    CB_INFINITY,
    CB_ZERO_SECRET,
    CB_NO_SIGNATURE,
    // A result was withheld. As after the cluster's errors, the call may be made again.
    CB_LINK_DAMAGED = 32,
    CB_FAULT,
    // The device is closed. Reset the hardware, and open it again.
    CB_LINK_FAILED = 48,
    CB_WRONG_PROTOCOL,
    // The caller's mistakes.
    CB_BAD_IMAGE = 64,
    CB_IMAGE_VERSION,
    CB_IMAGE_TOO_WIDE,
    CB_WRONG_ENGINE,
    CB_NO_IMAGE,
    CB_WRONG_SIZE,
    CB_NO_RANDOMNESS
} cb_status;

typedef enum { CB_MULTIPLY, CB_KEYGEN, CB_ECDH, CB_SIGN, CB_VERIFY, CB_VALIDATE, CB_XDH } cb_operation;

#include "state.h"

// Greets the cluster, and resets its engines.
cb_status cb_open(cb_device *device, cb_link link, cb_random random);
// Resets the engines, if the link still answers, and wipes the device.
cb_status cb_close(cb_device *device);

// Checks an image, and takes it for its operation in place of any earlier one. The bytes are not copied,
// and must stay as they are. An engine keeps as many programs as fit it.
cb_status cb_load(cb_device *device, const uint8_t *image, size_t bytes);
// Sends an operation's program to its engine now, and not with the next call.
cb_status cb_prepare(cb_device *device, cb_operation operation);
// The bytes of a number in that operation, or 0 without its image.
size_t cb_size(const cb_device *device, cb_operation operation);
// The engine's cycles in the last job that it finished.
uint32_t cb_cycles(const cb_device *device);
// Such as "off-curve".
const char *cb_status_name(cb_status status);

// These two need the image "keygen". A private key is from 1 to n - 1.
cb_status cb_generate_key(cb_device *device, size_t size, uint8_t *private_key, uint8_t *public_key);
cb_status cb_public_key(cb_device *device, size_t size, const uint8_t *private_key, uint8_t *public_key);

// The x of k times the peer's point, which is validated. k is taken modulo n.
cb_status cb_ecdh(cb_device *device, size_t size, const uint8_t *k, const uint8_t *peer, uint8_t *secret);

// ECDSA on a digest of any length, with a random nonce.
cb_status cb_sign(cb_device *device, size_t size, const uint8_t *private_key, const uint8_t *digest,
                  size_t digest_bytes, uint8_t *signature);
// The same with your nonce, such as RFC 6979's. One that repeats or can be guessed gives away the key.
// A null one is drawn at random.
cb_status cb_sign_with_nonce(cb_device *device, size_t size, const uint8_t *private_key, const uint8_t *nonce,
                             const uint8_t *digest, size_t digest_bytes, uint8_t *signature);
// CB_OK only if both the key and the signature are valid, and CB_BAD_SIGNATURE if either is not.
cb_status cb_verify(cb_device *device, size_t size, const uint8_t *public_key, const uint8_t *digest,
                    size_t digest_bytes, const uint8_t *signature);

// CB_OK if the point is in range, on the curve and of order n.
cb_status cb_validate(cb_device *device, size_t size, const uint8_t *point);
// k times a point, with k taken modulo n. On a curve with a cofactor, cb_validate the point first.
cb_status cb_multiply(cb_device *device, size_t size, const uint8_t *k, const uint8_t *point,
                      uint8_t *product);

// RFC 7748, little-endian as there: X25519 with size 32, X448 with 56. A null `u` is the base point.
cb_status cb_xdh(cb_device *device, size_t size, const uint8_t *k, const uint8_t *u, uint8_t *secret);
cb_status cb_x25519(cb_device *device, const uint8_t k[32], const uint8_t u[32], uint8_t secret[32]);

#ifdef __cplusplus
}
#endif

#endif
