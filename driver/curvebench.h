// The CurveBench driver: C99, with no allocation and no dependency.
//
// Open a device, load an image for each operation that you need, and call it. A number is `size` bytes,
// big-endian, where `size` is cb_size(): 32 on P-256. A point is x then y, and a signature r then s.
// An output is written only if the call returns CB_OK. A device serves one caller at a time.
//
// The blocking calls come first. To keep a whole cluster busy, describe jobs and submit them: see cb_job.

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
// How many images can be loaded at once, which sizes it too.
#ifndef CB_MAX_IMAGES
#define CB_MAX_IMAGES 32
#endif
// And how many of a cluster's engines are used.
#ifndef CB_MAX_ENGINES
#define CB_MAX_ENGINES 16
#endif

// The cluster's two streams, for one job at a time. Each call moves exactly `count` words and returns 0, or
// else gives up. A message may take several calls. The driver awaits each response before its next request,
// but the two words of a refusal may come while it still sends.
typedef struct {
    void *context;
    int (*send)(void *context, const uint32_t *words, size_t count);
    int (*receive)(void *context, uint32_t *words, size_t count);
} cb_link;

enum { CB_CAN_PUT = 1, CB_CAN_GET = 2 };

// The same streams, for many jobs at once.
typedef struct {
    void *context;
    // Each moves as many of `count` words as can pass now, and returns how many, or -1 if the link is dead.
    int (*put)(void *context, const uint32_t *words, int count);
    int (*get)(void *context, uint32_t *words, int count);
    // Returns 0 once one of `events` may hold, or earlier. Anything else gives up: it holds the time limit.
    int (*wait)(void *context, unsigned events);
    // Null, or makes the current or the next wait return. The driver never calls it: it is for a thread
    // that submits a job while another waits.
    void (*wake)(void *context);
} cb_port;

// Fills up to 256 `bytes` from a cryptographic source and returns 0. Without `fill`, whatever needs it is
// refused.
typedef struct {
    void *context;
    int (*fill)(void *context, uint8_t *bytes, size_t count);
} cb_random;

typedef struct {
    const uint8_t *bytes;
    size_t count;
} cb_part;

// Your hash, whose digest has `size` bytes, up to 64, and whose block has from `size` to 144.
// `digest` hashes the parts, one after the other, and returns 0. They may be secret.
typedef struct {
    void *context;
    size_t size, block;
    int (*digest)(void *context, const cb_part *parts, size_t count, uint8_t *out);
} cb_hash;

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
    CB_NO_RANDOMNESS,
    CB_TOO_MANY_IMAGES,
    CB_BUSY,
    CB_HASH_FAILED,
    // A job that is not finished.
    CB_PENDING = 96
} cb_status;

typedef enum {
    CB_MULTIPLY,
    CB_KEYGEN,
    CB_ECDH,
    CB_SIGN,
    CB_VERIFY,
    CB_VALIDATE,
    CB_XDH,
    CB_ED25519_KEYGEN,
    CB_ED25519_SIGN,
    CB_ED25519_VERIFY
} cb_operation;

typedef struct {
    uint32_t engines;
    uint64_t cycles, busy[CB_MAX_ENGINES], jobs[CB_MAX_ENGINES];
    uint64_t words, sent, loaded;  // By the driver's count: both ways, to the cluster, and in loads alone.
} cb_counters;

typedef struct cb_device cb_device;
typedef struct cb_job cb_job;

#include "state.h"

// Greets the cluster, and resets its engines.
cb_status cb_open(cb_device *device, cb_link link, cb_random random);
cb_status cb_open_port(cb_device *device, cb_port port, cb_random random);
// Finishes every job, which can still be collected. Then resets the engines, if the link still answers, and
// wipes the device.
cb_status cb_close(cb_device *device);

// Checks an image, and takes it in place of any of the same operation, curve and kind of engine. The bytes
// are not copied, and must stay as they are until then. In a mixed cluster, load an image for each kind.
// Neither of these two can be called while a job is unfinished.
cb_status cb_load(cb_device *device, const uint8_t *image, size_t bytes);
cb_status cb_unload(cb_device *device, const uint8_t *image);
// Sends an operation's program to its engines now, and not with their next job.
cb_status cb_prepare(cb_device *device, cb_operation operation);
// The bytes of a number in that operation, or 0 without its image: on the curve that was loaded last,
size_t cb_size(const cb_device *device, cb_operation operation);
// and on one such as "P-256", "secp256k1", "X25519" or "Ed25519".
size_t cb_curve_size(const cb_device *device, cb_operation operation, const char *curve);
// How many jobs run at once, on the engines for which there is an image.
size_t cb_capacity(const cb_device *device);
// Finishes every job, and then reads and clears the cluster's counters. Recovery from a fault clears them
// too.
cb_status cb_read_counters(cb_device *device, cb_counters *counters);
// The engine's cycles in the last job that it finished.
uint32_t cb_cycles(const cb_device *device);
// Such as "off-curve".
const char *cb_status_name(cb_status status);

// Each call below blocks, and takes the last curve loaded whose numbers have that size.

// These two need the image "keygen". A private key is from 1 to n - 1.
cb_status cb_generate_key(cb_device *device, size_t size, uint8_t *private_key, uint8_t *public_key);
cb_status cb_public_key(cb_device *device, size_t size, const uint8_t *private_key, uint8_t *public_key);

// The x of k times the peer's point, which is validated. k is taken modulo n.
cb_status cb_ecdh(cb_device *device, size_t size, const uint8_t *k, const uint8_t *peer, uint8_t *secret);

// ECDSA on a digest of any length, with a random nonce.
cb_status cb_sign(cb_device *device, size_t size, const uint8_t *private_key, const uint8_t *digest,
                  size_t digest_bytes, uint8_t *signature);
// The same with your nonce. One that repeats or can be guessed gives away the key.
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

// A job is memory of yours. Describe it with one of the calls below, which touch no device, and submit it.
// Nothing is copied: until it is collected, the job and all that it points to must stay as they are.
struct cb_job {
    void *user;        // Yours, once the job is described.
    cb_status status;  // What the blocking call would have returned.
    uint32_t cycles;   // The engine's, over all of the job's runs.
    cb_job_state state;
};

// As the blocking calls. A null curve is the last one loaded whose numbers have that size.
void cb_job_generate_key(cb_job *job, const char *curve, size_t size, uint8_t *private_key,
                         uint8_t *public_key);
void cb_job_public_key(cb_job *job, const char *curve, size_t size, const uint8_t *private_key,
                       uint8_t *public_key);
void cb_job_ecdh(cb_job *job, const char *curve, size_t size, const uint8_t *k, const uint8_t *peer,
                 uint8_t *secret);
void cb_job_sign(cb_job *job, const char *curve, size_t size, const uint8_t *private_key,
                 const uint8_t *nonce, const uint8_t *digest, size_t digest_bytes, uint8_t *signature);
void cb_job_verify(cb_job *job, const char *curve, size_t size, const uint8_t *public_key,
                   const uint8_t *digest, size_t digest_bytes, const uint8_t *signature);
void cb_job_validate(cb_job *job, const char *curve, size_t size, const uint8_t *point);
void cb_job_multiply(cb_job *job, const char *curve, size_t size, const uint8_t *k, const uint8_t *point,
                     uint8_t *product);
void cb_job_xdh(cb_job *job, size_t size, const uint8_t *k, const uint8_t *u, uint8_t *secret);

// ECDSA with RFC 6979's nonce. `hash` is the one that made the digest.
void cb_job_sign_deterministic(cb_job *job, const char *curve, size_t size, const uint8_t *private_key,
                               const cb_hash *hash, const uint8_t *digest, uint8_t *signature);

// RFC 8032, without a context or a prehash. Signing needs the images "ed25519-keygen" and "ed25519-sign":
// it derives the public key itself, since a wrong one would give away the secret.
void cb_job_ed25519_public_key(cb_job *job, const cb_hash *sha512, const uint8_t seed[32],
                               uint8_t public_key[32]);
void cb_job_ed25519_sign(cb_job *job, const cb_hash *sha512, const uint8_t seed[32], const uint8_t *message,
                         size_t message_bytes, uint8_t signature[64]);
void cb_job_ed25519_verify(cb_job *job, const cb_hash *sha512, const uint8_t public_key[32],
                           const uint8_t *message, size_t message_bytes, const uint8_t signature[64]);

// Queues a job, and does not touch the port. Every submitted job is collected exactly once, whatever befalls
// it.
void cb_submit(cb_device *device, cb_job *job);
// Moves the words that can pass now, and returns cb_events. Over a cb_port it never waits.
unsigned cb_poll(cb_device *device);
// The events that would let cb_poll go on. After cb_poll, 0 means that no job is unfinished.
unsigned cb_events(const cb_device *device);
// A finished job, or null. If there is none yet, it polls first.
cb_job *cb_collect(cb_device *device);
// The same, but it waits on the port. Null only if no job is left.
cb_job *cb_await(cb_device *device);
// Submits a job, and waits to collect that one. The others go on meanwhile.
cb_status cb_run(cb_device *device, cb_job *job);
// For when a wait of your own gives up: closes the device, and ends every unfinished job with CB_LINK_FAILED.
void cb_abandon(cb_device *device);

#ifdef __cplusplus
}
#endif

#endif
