// Ed25519, by the rules of docs/curve25519.md. The image's n is the order L, and its third number 2^512
// modulo L.

#include "cb_operands.h"
#include "cb_recode.h"
#include "cb_verdict.h"

#define SIZE 32
#define LIMBS 8
#define DIGEST ((uint8_t *)device->work.bytes)

// What a signature keeps between its runs, which give A, R and S in turn.
#define KEY_SCALAR (job->state.kept.numbers[0])
#define NONCE (job->state.kept.numbers[1])
#define PUBLIC_KEY (job->state.encodings[0])
#define COMMITMENT (job->state.encodings[1])

// Returns 0 if it could. The caller then wipes the digest, by `scalar_of`.
static int digest(cb_device *device, const cb_job *job, const cb_part *parts, size_t count, uint8_t *out) {
    const cb_hash *hash = job->state.task.hash;
    if (hash && hash->digest && hash->size == 2 * SIZE && !hash->digest(hash->context, parts, count, out))
        return 0;
    cb_wipe(device->work.bytes, 4 * LIMBS);
    return 1;
}

// The digest modulo L, as its low half times 2^256 and its high half times 2^512, each over 2^256.
static void scalar_of(cb_device *device, const cb_image *image, uint32_t *out) {
    cb_read_base(image, SPARE(0));
    cb_from_bytes(SPARE(1), LIMBS, DIGEST + SIZE, SIZE, 0);
    cb_montgomery(out, SPARE(1), SPARE(0), image->n, LIMBS);
    cb_set(SPARE(1), 1, LIMBS);
    cb_montgomery(SPARE(2), SPARE(1), SPARE(0), image->n, LIMBS);
    cb_from_bytes(SPARE(1), LIMBS, DIGEST, SIZE, 0);
    cb_montgomery(SPARE(0), SPARE(1), SPARE(2), image->n, LIMBS);
    cb_add(out, out, SPARE(0), LIMBS);
    cb_reduce(out, image->n_bits + 1, image->n, SPARE(0), LIMBS);
    cb_wipe(device->work.bytes, 4 * LIMBS);
}

// Into the operand e.
static cb_status challenge(cb_device *device, const cb_job *job, const cb_image *image,
                           const uint8_t *commitment, const uint8_t *public_key) {
    const cb_task *task = &job->state.task;
    const cb_part parts[3] = {{commitment, SIZE}, {public_key, SIZE}, {task->message, task->message_bytes}};
    if (digest(device, job, parts, 3, DIGEST)) return CB_HASH_FAILED;
    scalar_of(device, image, OPERAND(E));
    return CB_OK;
}

// The key's scalar, and for a signature the nonce too.
static cb_status expand(cb_device *device, cb_job *job, const cb_image *image, int signing) {
    const cb_task *task = &job->state.task;
    uint8_t *const expanded = DIGEST + 2 * SIZE;
    const cb_part seed = {task->secret, SIZE},
                  parts[2] = {{expanded + SIZE, SIZE}, {task->message, task->message_bytes}};
    if (digest(device, job, &seed, 1, expanded) || (signing && digest(device, job, parts, 2, DIGEST)))
        return CB_HASH_FAILED;
    expanded[0] &= 0xf8;
    expanded[SIZE - 1] = (uint8_t)((expanded[SIZE - 1] & 0x7f) | 0x40);
    cb_from_bytes(KEY_SCALAR, LIMBS, expanded, SIZE, 0);
    cb_reduce(KEY_SCALAR, 8 * SIZE - 1, image->n, SPARE(0), LIMBS);
    scalar_of(device, image, NONCE);
    return CB_OK;
}

// Of the first two outputs. Lanes without a modulus return zeros, which are no point of the curve.
static cb_status encode(cb_device *device, const cb_image *image, uint8_t *encoding) {
    if (!cb_both_below(image, OUTPUT(0), image->p) || cb_public(cb_is_zero(OUTPUT(0), 2 * LIMBS)))
        return CB_FAULT;
    cb_to_bytes(encoding, SIZE, 0, OUTPUT(1));
    encoding[SIZE - 1] |= (uint8_t)(OUTPUT(0)[0] << 7);
    return CB_OK;
}

static cb_status begin_key(cb_device *device, cb_job *job, const cb_image *image) {
    const cb_status status = expand(device, job, image, 0);
    if (!status) cb_copy(OPERAND(K), KEY_SCALAR, LIMBS);
    return status;
}

static cb_status conclude_key(cb_device *device, cb_job *job, const cb_image *image, uint32_t reports) {
    return reports ? CB_FAULT : encode(device, image, job->state.task.output);
}

void cb_job_ed25519_public_key(cb_job *job, const cb_hash *sha512, const uint8_t seed[32],
                               uint8_t public_key[32]) {
    cb_task *task = cb_describe(job, CB_ED25519_KEYGEN, NULL, SIZE);
    task->begin = begin_key;
    task->conclude = conclude_key;
    task->hash = sha512;
    task->secret = seed;
    task->output = public_key;
}

// The key and the challenge each get a random factor. The nonce gets both, and the engine divides by those.
static cb_status mask_operands(cb_device *device, const cb_image *image) {
    uint32_t *one = OPERAND(X), *other = OPERAND(Y);
    if (cb_draw(device, image, image->n, one) || cb_draw(device, image, image->n, other))
        return CB_NO_RANDOMNESS;
    cb_montgomery(OPERAND(MASKED_D), OPERAND(D), one, image->n, LIMBS);
    cb_montgomery(OPERAND(MASKED_E), OPERAND(E), other, image->n, LIMBS);
    cb_montgomery(SPARE(0), one, other, image->n, LIMBS);
    cb_montgomery(OPERAND(MASKED_K), OPERAND(K), SPARE(0), image->n, LIMBS);
    cb_set(SPARE(1), 1, LIMBS);
    cb_montgomery(OPERAND(FACTOR), SPARE(1), SPARE(0), image->n, LIMBS);
    return CB_OK;
}

static cb_status begin_signature(cb_device *device, cb_job *job, const cb_image *image) {
    const uint32_t run = job->state.runs;
    cb_status status = run == 0 ? expand(device, job, image, 1) : CB_OK;
    if (status) return status;
    cb_copy(OPERAND(K), run == 0 ? KEY_SCALAR : NONCE, LIMBS);
    if (run < 2) return CB_OK;
    cb_copy(OPERAND(D), KEY_SCALAR, LIMBS);
    status = challenge(device, job, image, COMMITMENT, PUBLIC_KEY);
    return !status && TAKES(MASKED_K) ? mask_operands(device, image) : status;
}

static cb_status conclude_signature(cb_device *device, cb_job *job, const cb_image *image, uint32_t reports) {
    const cb_task *task = &job->state.task;
    const uint32_t run = job->state.runs;
    if (reports) return CB_FAULT;
    if (run < 2) {
        if (run == 1) job->state.operation = CB_ED25519_SIGN;
        return encode(device, image, run == 0 ? PUBLIC_KEY : COMMITMENT) ? CB_FAULT : CB_PENDING;
    }
    if (!cb_positive_below(image, OUTPUT(0), image->n)) return CB_FAULT;
    for (size_t i = 0; i < SIZE; i++) task->output[i] = COMMITMENT[i];
    cb_to_bytes(task->output + SIZE, SIZE, 0, OUTPUT(0));
    return CB_OK;
}

void cb_job_ed25519_sign(cb_job *job, const cb_hash *sha512, const uint8_t seed[32], const uint8_t *message,
                         size_t message_bytes, uint8_t signature[64]) {
    cb_task *task = &job->state.task;
    cb_job_ed25519_public_key(job, sha512, seed, signature);
    task->begin = begin_signature;
    task->conclude = conclude_signature;
    task->message = message;
    task->message_bytes = message_bytes;
}

static void read_key(cb_device *device, const cb_job *job, const cb_image *image) {
    cb_from_bytes(OPERAND(Y), LIMBS, job->state.task.point, SIZE, 0);
    OPERAND(SIGN)[0] = OPERAND(Y)[LIMBS - 1] >> 31;
    cb_truncate(OPERAND(Y), 8 * SIZE - 1, LIMBS);
}

static cb_status begin_verify(cb_device *device, cb_job *job, const cb_image *image) {
    const cb_task *task = &job->state.task;
    read_key(device, job, image);
    cb_from_bytes(OPERAND(S), LIMBS, task->signature + SIZE, SIZE, 0);
    if (!cb_less(OPERAND(S), image->n, LIMBS)) return CB_BAD_SIGNATURE;
    cb_copy(OPERAND(K), OPERAND(S), LIMBS);
    return challenge(device, job, image, task->signature, task->point);
}

// The outputs are the point that R should encode, and the key as it was used. No flag alone lets a signature
// pass.
static cb_status conclude_verify(cb_device *device, cb_job *job, const cb_image *image, uint32_t reports) {
    uint32_t sound, differs = 0;
    if (reports) return reports == REPORT(OFF_CURVE) ? cb_verdict(job, reports, CB_BAD_SIGNATURE) : CB_FAULT;
    read_key(device, job, image);
    cb_reduce(OPERAND(Y), 8 * SIZE - 1, image->p, SPARE(0), LIMBS);
    // A key whose x is 0 may have either sign.
    sound = cb_equal(OUTPUT(3), OPERAND(Y), LIMBS) &
            (cb_is_zero(OUTPUT(2), LIMBS) | (~(OUTPUT(2)[0] ^ OPERAND(SIGN)[0]) & 1));
    if (!cb_public(sound) || encode(device, image, COMMITMENT)) return CB_FAULT;
    for (size_t i = 0; i < SIZE; i++) differs |= (uint32_t)(COMMITMENT[i] ^ job->state.task.signature[i]);
    return cb_verdict(job, cb_public(cb_nonzero(differs)) ? REPORT(MISMATCH) : 0, CB_BAD_SIGNATURE);
}

void cb_job_ed25519_verify(cb_job *job, const cb_hash *sha512, const uint8_t public_key[32],
                           const uint8_t *message, size_t message_bytes, const uint8_t signature[64]) {
    cb_task *task = cb_describe(job, CB_ED25519_VERIFY, NULL, SIZE);
    task->begin = begin_verify;
    task->conclude = conclude_verify;
    task->hash = sha512;
    task->point = public_key;
    task->message = message;
    task->message_bytes = message_bytes;
    task->signature = signature;
}
