// ECDSA's signature, with a nonce that is given or random.

#include "cb_operands.h"
#include "cb_recode.h"

// Only a tiny curve needs a second nonce, and on the tiniest no nonce works.
#define NONCES 100

static cb_status given_or_random(cb_device *device, cb_job *job, const cb_image *image) {
    const uint8_t *given = job->state.task.given_nonce;
    return given ? cb_read_secret(image, OPERAND(K), given) : cb_draw(device, image, image->n, OPERAND(K));
}

// One random factor, which cancels in the signature.
static cb_status mask_operands(cb_device *device, const cb_image *image) {
    if (cb_draw(device, image, image->n, OPERAND(FACTOR))) return CB_NO_RANDOMNESS;
    cb_montgomery(OPERAND(MASKED_E), OPERAND(E), OPERAND(FACTOR), image->n, image->limbs);
    cb_montgomery(OPERAND(MASKED_D), OPERAND(D), OPERAND(FACTOR), image->n, image->limbs);
    cb_montgomery(OPERAND(MASKED_K), OPERAND(K), OPERAND(FACTOR), image->n, image->limbs);
    return CB_OK;
}

static cb_status begin(cb_device *device, cb_job *job, const cb_image *image) {
    const cb_task *task = &job->state.task;
    cb_status status = cb_read_secret(image, OPERAND(D), task->secret);
    cb_read_leading(image, OPERAND(E), task->message, task->message_bytes);
    if (!status) status = task->nonce(device, job, image);
    return !status && TAKES(MASKED_K) ? mask_operands(device, image) : status;
}

// A stray "zero" must not lead to the next nonce: that would release another signature than RFC 6979's.
static cb_status conclude(cb_device *device, cb_job *job, const cb_image *image, uint32_t reports) {
    const cb_task *task = &job->state.task;
    const uint32_t zero =
        cb_public(cb_is_zero(OUTPUT(0), image->limbs) | cb_is_zero(OUTPUT(1), image->limbs));
    if (reports != (zero ? REPORT(ZERO) : 0) || !cb_both_below(image, OUTPUT(0), image->n)) return CB_FAULT;
    if (zero) return task->given_nonce || job->state.runs + 1 == NONCES ? CB_NO_SIGNATURE : CB_PENDING;
    cb_write_pair(image, task->output, OUTPUT(0));
    return CB_OK;
}

void cb_job_sign(cb_job *job, const char *curve, size_t size, const uint8_t *private_key,
                 const uint8_t *nonce, const uint8_t *digest, size_t digest_bytes, uint8_t *signature) {
    cb_task *task = cb_describe(job, CB_SIGN, curve, size);
    task->begin = begin;
    task->conclude = conclude;
    task->nonce = given_or_random;
    task->secret = private_key;
    task->given_nonce = nonce;
    task->message = digest;
    task->message_bytes = digest_bytes;
    task->output = signature;
}
