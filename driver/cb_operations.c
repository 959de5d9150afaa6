// The operations: what each asks of its operands, and of the engine's answer before it releases that.

#include "cb_job.h"
#include "cb_number.h"
#include "cb_recode.h"
#include "cb_verdict.h"

// Only a tiny curve needs a second nonce, and on the tiniest no nonce works.
#define NONCES 100

// Two numbers that stand one after the other, as x and y or r and s do.
static void read_pair(cb_number *pair, const uint8_t *bytes, size_t size) {
    cb_from_bytes(pair, bytes, size, 1);
    cb_from_bytes(pair + 1, bytes + size, size, 1);
}

static void write_pair(uint8_t *bytes, size_t size, const cb_number *pair) {
    cb_to_bytes(bytes, size, 1, pair);
    cb_to_bytes(bytes + size, size, 1, pair + 1);
}

static void copy(cb_number *to, const cb_number *from, int count) {
    while (count--) cb_shift(to + count, from + count, 0);
}

static uint32_t both_below(const cb_number *pair, const cb_number *limit) {
    return cb_public(cb_less(pair, limit) & cb_less(pair + 1, limit));
}

static uint32_t positive_below(const cb_number *a, const cb_number *limit) {
    return cb_public((cb_is_zero(a) ^ 1) & cb_less(a, limit));
}

static cb_status read_secret(const cb_image *image, cb_number *out, const uint8_t *bytes, size_t size) {
    cb_from_bytes(out, bytes, size, 1);
    return positive_below(out, &image->n) ? CB_OK : CB_OUT_OF_RANGE;
}

static cb_status read_point(cb_device *device, const cb_image *image, const uint8_t *bytes, size_t size) {
    read_pair(OPERAND(X), bytes, size);
    return both_below(OPERAND(X), &image->p) ? CB_OK : CB_OUT_OF_RANGE;
}

// As many of the digest's leading bits as n has.
static void read_digest(cb_device *device, const cb_image *image, const uint8_t *digest, size_t count) {
    uint32_t bits = cb_length(&image->n), taken = count < (bits + 7) / 8 ? (uint32_t)count : (bits + 7) / 8;
    cb_from_bytes(OPERAND(E), digest, taken, 1);
    cb_shift(OPERAND(E), OPERAND(E), 8 * taken > bits ? 8 * taken - bits : 0);
}

static cb_status blame_point(uint32_t reports) {
    if (reports & REPORT(OFF_CURVE)) return CB_OFF_CURVE;
    return reports & REPORT(OUTSIDE_SUBGROUP) ? CB_OUTSIDE_SUBGROUP : CB_OK;
}

// k times a point, into the outputs. Zeros are what a refused job gives, so they are never a result.
static cb_status multiply(cb_device *device, const cb_image *image) {
    uint32_t reports, infinite = cb_public(cb_is_zero(OPERAND(K)));
    cb_status status = cb_run_job(device, image, &reports);
    if (!status && image->header[CB_HEADER_OPERATION] != CB_KEYGEN) status = blame_point(reports);
    if (status) return status;
    if (reports != (infinite ? REPORT(INFINITY) : 0)) return CB_FAULT;
    if (infinite) return CB_INFINITY;
    if (cb_public(cb_is_zero(OUTPUT(0)) & cb_is_zero(OUTPUT(1)))) return CB_FAULT;
    return both_below(OUTPUT(0), &image->p) ? CB_OK : CB_FAULT;
}

static cb_status multiply_given(cb_device *device, cb_operation operation, size_t size, const uint8_t *k,
                                const uint8_t *point) {
    cb_image image;
    cb_status status = cb_find(device, operation, size, &image);
    if (!status) status = read_point(device, &image, point, size);
    if (status) return status;
    cb_from_bytes(OPERAND(D), k, size, 1);
    cb_reduce(OPERAND(K), OPERAND(D), &image.n, 8 * (uint32_t)size);
    return multiply(device, &image);
}

cb_status cb_multiply(cb_device *device, size_t size, const uint8_t *k, const uint8_t *point,
                      uint8_t *product) {
    cb_status status = multiply_given(device, CB_MULTIPLY, size, k, point);
    if (!status) write_pair(product, size, OUTPUT(0));
    return cb_finish(device, status);
}

cb_status cb_ecdh(cb_device *device, size_t size, const uint8_t *k, const uint8_t *peer, uint8_t *secret) {
    cb_status status = multiply_given(device, CB_ECDH, size, k, peer);
    if (!status) cb_to_bytes(secret, size, 1, OUTPUT(0));
    return cb_finish(device, status);
}

cb_status cb_generate_key(cb_device *device, size_t size, uint8_t *private_key, uint8_t *public_key) {
    cb_image image;
    cb_status status = cb_find(device, CB_KEYGEN, size, &image);
    if (!status) status = cb_draw(device, &image.n, OPERAND(K));
    if (!status) status = multiply(device, &image);
    if (!status) {
        cb_to_bytes(private_key, size, 1, OPERAND(K));
        write_pair(public_key, size, OUTPUT(0));
    }
    return cb_finish(device, status);
}

cb_status cb_public_key(cb_device *device, size_t size, const uint8_t *private_key, uint8_t *public_key) {
    cb_image image;
    cb_status status = cb_find(device, CB_KEYGEN, size, &image);
    if (!status) status = read_secret(&image, OPERAND(K), private_key, size);
    if (!status) status = multiply(device, &image);
    if (!status) write_pair(public_key, size, OUTPUT(0));
    return cb_finish(device, status);
}

cb_status cb_validate(cb_device *device, size_t size, const uint8_t *point) {
    uint32_t reports = 0;
    cb_image image;
    cb_status status = cb_find(device, CB_VALIDATE, size, &image);
    if (!status) status = read_point(device, &image, point, size);
    if (!status) status = cb_run_verdict(device, &image, &reports);
    if (!status) status = blame_point(reports);
    return cb_finish(device, !status && reports ? CB_FAULT : status);
}

static cb_status verify(cb_device *device, const cb_image *image) {
    uint32_t reports;
    cb_status status;
    if (!both_below(OPERAND(X), &image->p) || !positive_below(OPERAND(R), &image->n) ||
        !positive_below(OPERAND(S), &image->n))
        return CB_BAD_SIGNATURE;
    status = cb_run_verdict(device, image, &reports);
    return !status && reports ? CB_BAD_SIGNATURE : status;
}

cb_status cb_verify(cb_device *device, size_t size, const uint8_t *public_key, const uint8_t *digest,
                    size_t digest_bytes, const uint8_t *signature) {
    cb_image image;
    cb_status status = cb_find(device, CB_VERIFY, size, &image);
    if (!status) {
        read_pair(OPERAND(X), public_key, size);
        read_pair(OPERAND(R), signature, size);
        read_digest(device, &image, digest, digest_bytes);
        status = verify(device, &image);
    }
    return cb_finish(device, status);
}

// From the operands e, d and k to the operands r and s.
static cb_status attempt(cb_device *device, const cb_image *image) {
    uint32_t reports, zero;
    cb_status status = cb_run_job(device, image, &reports);
    if (status) return status;
    zero = cb_public(cb_is_zero(OUTPUT(0)) | cb_is_zero(OUTPUT(1)));
    if (reports != (zero ? REPORT(ZERO) : 0) || !both_below(OUTPUT(0), &image->n)) return CB_FAULT;
    copy(OPERAND(R), OUTPUT(0), 2);
    return zero ? CB_NO_SIGNATURE : CB_OK;
}

static cb_status sign(cb_device *device, const cb_image *image, const uint8_t *nonce, size_t size) {
    cb_status status = CB_NO_SIGNATURE;
    for (int i = 0; status == CB_NO_SIGNATURE && i < (nonce ? 1 : NONCES); i++) {
        status = nonce ? read_secret(image, OPERAND(K), nonce, size) : cb_draw(device, &image->n, OPERAND(K));
        if (!status) status = attempt(device, image);
    }
    return status;
}

cb_status cb_sign_with_nonce(cb_device *device, size_t size, const uint8_t *private_key, const uint8_t *nonce,
                             const uint8_t *digest, size_t digest_bytes, uint8_t *signature) {
    cb_image image;
    cb_status status = cb_find(device, CB_SIGN, size, &image);
    if (!status) status = read_secret(&image, OPERAND(D), private_key, size);
    if (!status) {
        read_digest(device, &image, digest, digest_bytes);
        status = sign(device, &image, nonce, size);
    }
    if (!status) write_pair(signature, size, OPERAND(R));
    return cb_finish(device, status);
}

cb_status cb_sign(cb_device *device, size_t size, const uint8_t *private_key, const uint8_t *digest,
                  size_t digest_bytes, uint8_t *signature) {
    return cb_sign_with_nonce(device, size, private_key, NULL, digest, digest_bytes, signature);
}

// The image's n is the cofactor, of which a scalar is a multiple.
static cb_status exchange(cb_device *device, const cb_image *image, size_t size, const uint8_t *k,
                          const uint8_t *u) {
    uint32_t reports, top = cb_length(&image->p) - 1;
    cb_status status;
    cb_from_bytes(OPERAND(K), k, size, 0);
    cb_truncate(OPERAND(K), top);
    OPERAND(K)->limb[0] &= 0u - image->n.limb[0];
    OPERAND(K)->limb[top / 32] |= (uint32_t)1 << top % 32;
    copy(OPERAND(X), &image->base, 1);
    if (u) cb_from_bytes(OPERAND(X), u, size, 0);
    cb_truncate(OPERAND(X), top + 1);
    if ((status = cb_run_job(device, image, &reports)) != CB_OK) return status;
    if (reports == REPORT(ZERO)) return CB_ZERO_SECRET;
    return reports || !positive_below(OUTPUT(0), &image->p) ? CB_FAULT : CB_OK;
}

cb_status cb_xdh(cb_device *device, size_t size, const uint8_t *k, const uint8_t *u, uint8_t *secret) {
    cb_image image;
    cb_status status = cb_find(device, CB_XDH, size, &image);
    if (!status) status = exchange(device, &image, size, k, u);
    if (!status) cb_to_bytes(secret, size, 0, OUTPUT(0));
    return cb_finish(device, status);
}

cb_status cb_x25519(cb_device *device, const uint8_t k[32], const uint8_t u[32], uint8_t secret[32]) {
    return cb_xdh(device, 32, k, u, secret);
}
