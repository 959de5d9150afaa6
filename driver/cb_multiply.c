// Keys, ECDH, k times a point, and RFC 7748: what each asks of its operands, and of the engine's answer
// before it releases that.

#include "cb_operands.h"
#include "cb_recode.h"

// Only for what must outlast the run: a new private key, or else whether k is 0.
#define KEPT (job->state.kept.numbers[0])

// Zeros are what a refused job gives, so they are never a result.
static cb_status judge_product(cb_device *device, const cb_image *image, uint32_t reports,
                               uint32_t infinite) {
    if (reports != (infinite ? REPORT(INFINITY) : 0)) return CB_FAULT;
    if (infinite) return CB_INFINITY;
    if (cb_public(cb_is_zero(OUTPUT(0), 2 * image->limbs))) return CB_FAULT;
    return cb_both_below(image, OUTPUT(0), image->p) ? CB_OK : CB_FAULT;
}

static cb_status begin_key(cb_device *device, cb_job *job, const cb_image *image) {
    const cb_task *task = &job->state.task;
    cb_status status;
    if (!task->private_output) return cb_read_secret(image, OPERAND(K), task->secret);
    status = cb_draw(device, image, image->n, OPERAND(K));
    cb_copy(KEPT, OPERAND(K), image->limbs);
    return status;
}

static cb_status conclude_key(cb_device *device, cb_job *job, const cb_image *image, uint32_t reports) {
    const cb_task *task = &job->state.task;
    const cb_status status = judge_product(device, image, reports, 0);
    if (!status && task->private_output) cb_to_bytes(task->private_output, task->size, 1, KEPT);
    if (!status) cb_write_pair(image, task->output, OUTPUT(0));
    return status;
}

void cb_job_public_key(cb_job *job, const char *curve, size_t size, const uint8_t *private_key,
                       uint8_t *public_key) {
    cb_task *task = cb_describe(job, CB_KEYGEN, curve, size);
    task->begin = begin_key;
    task->conclude = conclude_key;
    task->secret = private_key;
    task->output = public_key;
}

void cb_job_generate_key(cb_job *job, const char *curve, size_t size, uint8_t *private_key,
                         uint8_t *public_key) {
    cb_job_public_key(job, curve, size, NULL, public_key);
    job->state.task.private_output = private_key;
}

static cb_status begin_product(cb_device *device, cb_job *job, const cb_image *image) {
    const cb_task *task = &job->state.task;
    cb_from_bytes(OPERAND(K), image->limbs, task->secret, task->size, 1);
    cb_reduce(OPERAND(K), 8 * (uint32_t)task->size, image->n, SPARE(0), image->limbs);
    KEPT[0] = cb_is_zero(OPERAND(K), image->limbs);
    return cb_read_point(device, image, task->point);
}

static cb_status conclude_product(cb_device *device, cb_job *job, const cb_image *image, uint32_t reports) {
    const cb_task *task = &job->state.task;
    cb_status status = cb_blame_point(reports);
    if (!status) status = judge_product(device, image, reports, cb_public(KEPT[0]));
    if (!status && task->operation == CB_ECDH) cb_to_bytes(task->output, task->size, 1, OUTPUT(0));
    if (!status && task->operation == CB_MULTIPLY) cb_write_pair(image, task->output, OUTPUT(0));
    return status;
}

void cb_job_multiply(cb_job *job, const char *curve, size_t size, const uint8_t *k, const uint8_t *point,
                     uint8_t *product) {
    cb_task *task = cb_describe(job, CB_MULTIPLY, curve, size);
    task->begin = begin_product;
    task->conclude = conclude_product;
    task->secret = k;
    task->point = point;
    task->output = product;
}

void cb_job_ecdh(cb_job *job, const char *curve, size_t size, const uint8_t *k, const uint8_t *peer,
                 uint8_t *secret) {
    cb_job_multiply(job, curve, size, k, peer, secret);
    job->state.task.operation = CB_ECDH;
}

// The image's n is the cofactor, of which a scalar is a multiple.
static cb_status begin_xdh(cb_device *device, cb_job *job, const cb_image *image) {
    const cb_task *task = &job->state.task;
    const uint32_t limbs = image->limbs, top = cb_length(image->p, limbs) - 1;
    cb_from_bytes(OPERAND(K), limbs, task->secret, task->size, 0);
    cb_truncate(OPERAND(K), top, limbs);
    OPERAND(K)[0] &= 0u - image->n[0];
    OPERAND(K)[top / 32] |= (uint32_t)1 << top % 32;
    if (task->point)
        cb_from_bytes(OPERAND(X), limbs, task->point, task->size, 0);
    else
        cb_read_base(image, OPERAND(X));
    cb_truncate(OPERAND(X), top + 1, limbs);
    return CB_OK;
}

static cb_status conclude_xdh(cb_device *device, cb_job *job, const cb_image *image, uint32_t reports) {
    if (reports == REPORT(ZERO)) return CB_ZERO_SECRET;
    if (reports || !cb_positive_below(image, OUTPUT(0), image->p)) return CB_FAULT;
    cb_to_bytes(job->state.task.output, job->state.task.size, 0, OUTPUT(0));
    return CB_OK;
}

void cb_job_xdh(cb_job *job, size_t size, const uint8_t *k, const uint8_t *u, uint8_t *secret) {
    cb_task *task = cb_describe(job, CB_XDH, NULL, size);
    task->begin = begin_xdh;
    task->conclude = conclude_xdh;
    task->secret = k;
    task->point = u;
    task->output = secret;
}
