#include "cb_number.h"

#define EACH(i) for (uint32_t i = 0; i < CB_LIMBS; i++)

void cb_set(cb_number *out, uint32_t word) { EACH(i) out->limb[i] = i ? 0 : word; }

void cb_from_bytes(cb_number *out, const uint8_t *bytes, size_t count, int big_endian) {
    cb_set(out, 0);
    for (size_t i = 0; i < count; i++)
        out->limb[i / 4] |= (uint32_t)bytes[big_endian ? count - 1 - i : i] << 8 * (i % 4);
}

void cb_to_bytes(uint8_t *bytes, size_t count, int big_endian, const cb_number *a) {
    for (size_t i = 0; i < count; i++)
        bytes[big_endian ? count - 1 - i : i] = (uint8_t)(a->limb[i / 4] >> 8 * (i % 4));
}

uint32_t cb_word_at(const cb_number *a, int32_t bit) {
    uint32_t at = (uint32_t)(bit + 32) / 32, turn = (uint32_t)bit % 32;
    uint32_t low = at - 1 < CB_LIMBS ? a->limb[at - 1] : 0, high = at < CB_LIMBS ? a->limb[at] : 0;
    return turn ? low >> turn | high << (32 - turn) : low;
}

uint32_t cb_length(const cb_number *a) {
    uint32_t bits = 32 * CB_LIMBS;
    while (bits && !a->limb[bits / 32 - 1]) bits -= 32;
    while (bits && !cb_bit(a, bits - 1)) bits--;
    return bits;
}

uint32_t cb_is_zero(const cb_number *a) {
    uint32_t any = 0;
    EACH(i) any |= a->limb[i];
    return cb_nonzero(any) ^ 1;
}

uint32_t cb_equal(const cb_number *a, const cb_number *b) {
    uint32_t any = 0;
    EACH(i) any |= a->limb[i] ^ b->limb[i];
    return cb_nonzero(any) ^ 1;
}

static uint32_t borrows(const cb_number *a, const cb_number *b, uint32_t limbs) {
    uint32_t borrow = 0;
    for (uint32_t i = 0; i < limbs; i++)
        borrow = (uint32_t)(((uint64_t)a->limb[i] - b->limb[i] - borrow) >> 63);
    return borrow;
}

// a - (b & mask).
static void take_away(cb_number *out, const cb_number *a, const cb_number *b, uint32_t mask, uint32_t limbs) {
    uint64_t rest = 0;
    for (uint32_t i = 0; i < limbs; i++) {
        rest = (uint64_t)a->limb[i] - (b->limb[i] & mask) - (rest >> 63);
        out->limb[i] = (uint32_t)rest;
    }
}

uint32_t cb_less(const cb_number *a, const cb_number *b) { return borrows(a, b, CB_LIMBS); }

void cb_select(cb_number *out, uint32_t truth, const cb_number *a, const cb_number *b) {
    uint32_t mask = cb_spread(truth);
    EACH(i) out->limb[i] = (a->limb[i] & mask) | (b->limb[i] & ~mask);
}

void cb_truncate(cb_number *a, uint32_t bits) {
    for (uint32_t i = bits / 32; i < CB_LIMBS; i++)
        a->limb[i] &= i > bits / 32 ? 0 : ((uint32_t)1 << bits % 32) - 1;
}

void cb_shift(cb_number *out, const cb_number *a, uint32_t bits) {
    EACH(i) out->limb[i] = cb_word_at(a, (int32_t)(32 * i + bits));
}

void cb_add(cb_number *out, const cb_number *a, const cb_number *b) {
    uint64_t sum = 0;
    EACH(i) {
        sum = (sum >> 32) + a->limb[i] + b->limb[i];
        out->limb[i] = (uint32_t)sum;
    }
}

void cb_subtract(cb_number *out, const cb_number *a, const cb_number *b) {
    take_away(out, a, b, UINT32_MAX, CB_LIMBS);
}

void cb_product(cb_number *out, const cb_number *a, const cb_number *b) {
    cb_set(out, 0);
    EACH(i) {
        uint64_t sum = 0;
        for (uint32_t j = 0; i + j < CB_LIMBS; j++) {
            sum = (sum >> 32) + out->limb[i + j] + (uint64_t)a->limb[i] * b->limb[j];
            out->limb[i + j] = (uint32_t)sum;
        }
    }
}

void cb_reduce(cb_number *rest, const cb_number *a, const cb_number *n, uint32_t bits) {
    uint32_t limbs = (bits + 31) / 32;
    cb_set(rest, 0);
    while (bits--) {
        uint32_t carry = cb_bit(a, bits);  // None leaves the top: the rest is at most a's prefix.
        for (uint32_t i = 0; i < limbs; i++) {
            uint32_t limb = rest->limb[i];
            rest->limb[i] = limb << 1 | carry;
            carry = limb >> 31;
        }
        take_away(rest, rest, n, ~cb_spread(borrows(rest, n, limbs)), limbs);
    }
}

void cb_montgomery(cb_number *out, const cb_number *a, const cb_number *b, const cb_number *n,
                   uint32_t limbs) {
    uint32_t inverse = n->limb[0];  // Right in 3 bits, and each of Newton's steps doubles that.
    for (int i = 0; i < 4; i++) inverse *= 2 - n->limb[0] * inverse;
    cb_set(out, 0);
    for (uint32_t i = 0; i < limbs; i++) {
        uint64_t digit = a->limb[i], sum = digit * b->limb[0] + out->limb[0];
        uint64_t quotient = 0u - (uint32_t)sum * inverse, reduced = quotient * n->limb[0] + (uint32_t)sum;
        for (uint32_t j = 1; j <= limbs; j++) {
            sum = (sum >> 32) + digit * b->limb[j] + out->limb[j];
            reduced = (reduced >> 32) + quotient * n->limb[j] + (uint32_t)sum;
            out->limb[j - 1] = (uint32_t)reduced;
        }
        out->limb[limbs] = (uint32_t)((sum >> 32) + (reduced >> 32));
    }
    take_away(out, out, n, ~cb_spread(borrows(out, n, limbs + 1)), limbs + 1);
}
