#include "cb_verdict.h"

#include "cb_job.h"
#include "cb_number.h"

// Whether the outputs bear the reports out. They are x and y, after any e, r and s.
static uint32_t agree(cb_device *device, const cb_image *image, uint32_t reports) {
    const cb_number *key = OUTPUT(image->results - 2);
    cb_number *e = device->work.spare;
    uint32_t same = cb_equal(key + 1, OPERAND(Y));
    if (reports & ~REPORT(MISMATCH)) return same;
    // (0, 0) is never valid, and is what lanes without a modulus return.
    same &= cb_equal(key, OPERAND(X)) & ((cb_is_zero(key) & cb_is_zero(key + 1)) ^ 1);
    if (image->header[CB_HEADER_OPERATION] == CB_VALIDATE) return same;
    cb_reduce(e, OPERAND(E), &image->n, cb_length(&image->n));
    same &= cb_equal(OUTPUT(0), e) & cb_equal(OUTPUT(2), OPERAND(S));
    return reports ? same : same & cb_equal(OUTPUT(1), OPERAND(R));
}

static cb_status run(cb_device *device, const cb_image *image, uint32_t *reports) {
    cb_status status = cb_run_job(device, image, reports);
    return status || cb_public(agree(device, image, *reports)) ? status : CB_FAULT;
}

cb_status cb_run_verdict(cb_device *device, const cb_image *image, uint32_t *reports) {
    uint32_t again;
    cb_status status = run(device, image, reports);
    if (status || !*reports) return status;
    cb_distrust_program(device, image);
    status = run(device, image, &again);
    return status || again == *reports ? status : CB_FAULT;
}
