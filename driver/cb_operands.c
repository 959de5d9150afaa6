#include "cb_operands.h"

#define SIZE (image->header[CB_HEADER_SIZE])

void cb_read_pair(const cb_image *image, uint32_t *pair, const uint8_t *bytes) {
    cb_from_bytes(pair, image->limbs, bytes, SIZE, 1);
    cb_from_bytes(pair + image->limbs, image->limbs, bytes + SIZE, SIZE, 1);
}

void cb_write_pair(const cb_image *image, uint8_t *bytes, const uint32_t *pair) {
    cb_to_bytes(bytes, SIZE, 1, pair);
    cb_to_bytes(bytes + SIZE, SIZE, 1, pair + image->limbs);
}

void cb_read_leading(const cb_image *image, uint32_t *out, const uint8_t *bytes, size_t count) {
    const uint32_t bits = image->n_bits, taken = count < (bits + 7) / 8 ? (uint32_t)count : (bits + 7) / 8;
    cb_from_bytes(out, image->limbs, bytes, taken, 1);
    if (8 * taken > bits) cb_words_at(out, image->limbs, out, image->limbs, (int32_t)(8 * taken - bits));
}

uint32_t cb_both_below(const cb_image *image, const uint32_t *pair, const uint32_t *limit) {
    return cb_public(cb_less(pair, limit, image->limbs) & cb_less(pair + image->limbs, limit, image->limbs));
}

uint32_t cb_positive_below(const cb_image *image, const uint32_t *a, const uint32_t *limit) {
    return cb_public((cb_is_zero(a, image->limbs) ^ 1) & cb_less(a, limit, image->limbs));
}

cb_status cb_read_point(cb_device *device, const cb_image *image, const uint8_t *bytes) {
    cb_read_pair(image, OPERAND(X), bytes);
    return cb_both_below(image, OPERAND(X), image->p) ? CB_OK : CB_OUT_OF_RANGE;
}

cb_status cb_read_secret(const cb_image *image, uint32_t *out, const uint8_t *bytes) {
    cb_from_bytes(out, image->limbs, bytes, SIZE, 1);
    return cb_positive_below(image, out, image->n) ? CB_OK : CB_OUT_OF_RANGE;
}

cb_status cb_blame_point(uint32_t reports) {
    if (reports & REPORT(OFF_CURVE)) return CB_OFF_CURVE;
    return reports & REPORT(OUTSIDE_SUBGROUP) ? CB_OUTSIDE_SUBGROUP : CB_OK;
}
