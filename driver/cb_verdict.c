#include "cb_verdict.h"

#include "cb_operands.h"

cb_status cb_verdict(cb_job *job, uint32_t objections, cb_status rejection) {
    if (job->state.runs) return objections == job->state.rejection ? rejection : CB_FAULT;
    if (!objections) return CB_OK;
    job->state.rejection = objections;
    job->state.reload = 1;
    return CB_PENDING;
}

// Whether the outputs bear the reports out. They are x and y, after any e, r and s.
static uint32_t agree(cb_device *device, const cb_image *image, uint32_t reports) {
    const uint32_t *key = OUTPUT(image->results - 2), limbs = image->limbs;
    uint32_t same = cb_equal(key + limbs, OPERAND(Y), limbs);
    if (reports & ~REPORT(MISMATCH)) return same;
    // (0, 0) is never valid, and is what lanes without a modulus return.
    same &= cb_equal(key, OPERAND(X), limbs) & (cb_is_zero(key, 2 * limbs) ^ 1);
    if (image->header[CB_HEADER_OPERATION] == CB_VALIDATE) return same;
    cb_reduce(OPERAND(E), image->n_bits, image->n, SPARE(0), limbs);
    same &= cb_equal(OUTPUT(0), OPERAND(E), limbs) & cb_equal(OUTPUT(2), OPERAND(S), limbs);
    return reports ? same : same & cb_equal(OUTPUT(1), OPERAND(R), limbs);
}

// The operands are read from the caller's bytes again.
static cb_status conclude(cb_device *device, cb_job *job, const cb_image *image, uint32_t reports) {
    const cb_task *task = &job->state.task;
    const cb_status blamed = task->operation == CB_VERIFY ? CB_BAD_SIGNATURE : cb_blame_point(reports);
    if (task->begin(device, job, image) || !cb_public(agree(device, image, reports))) return CB_FAULT;
    return cb_verdict(job, reports, blamed ? blamed : CB_FAULT);
}

static cb_status begin_validate(cb_device *device, cb_job *job, const cb_image *image) {
    return cb_read_point(device, image, job->state.task.point);
}

void cb_job_validate(cb_job *job, const char *curve, size_t size, const uint8_t *point) {
    cb_task *task = cb_describe(job, CB_VALIDATE, curve, size);
    task->begin = begin_validate;
    task->conclude = conclude;
    task->point = point;
}

static cb_status begin_verify(cb_device *device, cb_job *job, const cb_image *image) {
    const cb_task *task = &job->state.task;
    cb_read_pair(image, OPERAND(R), task->signature);
    cb_read_leading(image, OPERAND(E), task->message, task->message_bytes);
    if (!cb_positive_below(image, OPERAND(R), image->n) || !cb_positive_below(image, OPERAND(S), image->n))
        return CB_BAD_SIGNATURE;
    return cb_read_point(device, image, task->point) ? CB_BAD_SIGNATURE : CB_OK;
}

void cb_job_verify(cb_job *job, const char *curve, size_t size, const uint8_t *public_key,
                   const uint8_t *digest, size_t digest_bytes, const uint8_t *signature) {
    cb_task *task = cb_describe(job, CB_VERIFY, curve, size);
    task->begin = begin_verify;
    task->conclude = conclude;
    task->point = public_key;
    task->message = digest;
    task->message_bytes = digest_bytes;
    task->signature = signature;
}
