#include "cb_number.h"

#define EACH(i) for (size_t i = 0; i < limbs; i++)

void cb_wipe(uint32_t *words, size_t count) {
    volatile uint32_t *at = words, *const whole = words + count / 8 * 8;
    for (; at != whole; at += 8)
        at[0] = 0, at[1] = 0, at[2] = 0, at[3] = 0, at[4] = 0, at[5] = 0, at[6] = 0, at[7] = 0;
    for (; at != words + count; at++) *at = 0;
}

void cb_wipe_bytes(void *memory, size_t count) {
    for (volatile uint8_t *byte = memory; count--; byte++) *byte = 0;
}

void cb_set(uint32_t *out, uint32_t word, uint32_t limbs) {
    cb_wipe(out, limbs);
    out[0] = word;
}

void cb_copy(uint32_t *out, const uint32_t *a, uint32_t limbs) { EACH(i) out[i] = a[i]; }

void cb_from_bytes(uint32_t *out, uint32_t limbs, const uint8_t *bytes, size_t count, int big_endian) {
    size_t i = 0;
    cb_wipe(out + count / 4, limbs - count / 4);
    for (; big_endian && i + 4 <= count; i += 4) {
        const uint8_t *at = bytes + count - 4 - i;
        out[i / 4] = (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
    }
    for (; i < count; i++)
        out[i / 4] = (i % 4 ? out[i / 4] : 0) | (uint32_t)bytes[big_endian ? count - 1 - i : i]
                                                    << 8 * (i % 4);
}

void cb_to_bytes(uint8_t *bytes, size_t count, int big_endian, const uint32_t *a) {
    size_t i = 0;
    for (; big_endian && i + 4 <= count; i += 4) {
        uint8_t *at = bytes + count - 4 - i;
        const uint32_t word = a[i / 4];
        at[0] = (uint8_t)(word >> 24), at[1] = (uint8_t)(word >> 16), at[2] = (uint8_t)(word >> 8),
        at[3] = (uint8_t)word;
    }
    for (; i < count; i++) bytes[big_endian ? count - 1 - i : i] = (uint8_t)(a[i / 4] >> 8 * (i % 4));
}

uint32_t cb_length(const uint32_t *a, uint32_t limbs) {
    uint32_t bits = 32 * limbs;
    while (bits && !a[bits / 32 - 1]) bits -= 32;
    while (bits && !(a[(bits - 1) / 32] >> (bits - 1) % 32)) bits--;
    return bits;
}

void cb_words_at(uint32_t *out, uint32_t count, const uint32_t *a, uint32_t limbs, int32_t bit) {
    const uint32_t turn = (uint32_t)bit % 32;
    size_t i = 0;
    for (; i < count && bit < 0; i++, bit += 32) out[i] = cb_word_at(a, limbs, bit);
    for (size_t at = (uint32_t)bit / 32; i < count && at + 1 < limbs; i++, at++, bit += 32)
        out[i] = (uint32_t)((a[at] | (uint64_t)a[at + 1] << 32) >> turn);
    for (; i < count; i++, bit += 32) out[i] = cb_word_at(a, limbs, bit);
}

uint32_t cb_is_zero(const uint32_t *a, uint32_t limbs) {
    uint32_t any = 0;
    EACH(i) any |= a[i];
    return cb_nonzero(any) ^ 1;
}

uint32_t cb_equal(const uint32_t *a, const uint32_t *b, uint32_t limbs) {
    uint32_t any = 0;
    EACH(i) any |= a[i] ^ b[i];
    return cb_nonzero(any) ^ 1;
}

uint32_t cb_less(const uint32_t *a, const uint32_t *b, uint32_t limbs) {
    uint64_t borrow = 0;
    EACH(i) borrow = ((uint64_t)a[i] - b[i] - borrow) >> 63;
    return (uint32_t)borrow;
}

// a - b if the truth holds, and else a.
static void take_away(uint32_t *out, const uint32_t *a, const uint32_t *b, uint32_t truth, uint32_t limbs) {
    const uint32_t mask = cb_opaque(0u - truth);
    uint64_t rest = 0;
    EACH(i) {
        rest = (uint64_t)a[i] - (b[i] & mask) - (rest >> 63);
        out[i] = (uint32_t)rest;
    }
}

void cb_select(uint32_t *out, uint32_t truth, const uint32_t *a, const uint32_t *b, uint32_t limbs) {
    const uint32_t mask = cb_opaque(0u - truth);
    EACH(i) out[i] = (a[i] & mask) | (b[i] & ~mask);
}

void cb_truncate(uint32_t *a, uint32_t bits, uint32_t limbs) {
    for (uint32_t i = bits / 32; i < limbs; i++) a[i] &= i > bits / 32 ? 0 : ((uint32_t)1 << bits % 32) - 1;
}

void cb_add(uint32_t *out, const uint32_t *a, const uint32_t *b, uint32_t limbs) {
    uint64_t sum = 0;
    EACH(i) {
        sum = (sum >> 32) + a[i] + b[i];
        out[i] = (uint32_t)sum;
    }
}

void cb_subtract(uint32_t *out, const uint32_t *a, const uint32_t *b, uint32_t limbs) {
    take_away(out, a, b, 1, limbs);
}

void cb_product(uint32_t *out, uint32_t limbs, const uint32_t *a, uint32_t of_a, const uint32_t *b,
                uint32_t of_b) {
    for (size_t i = 0; i < of_a && i < limbs; i++) {
        const size_t count = of_b < limbs - i ? of_b : limbs - i;
        const uint64_t digit = a[i];
        uint64_t sum = 0;
        for (size_t j = 0; j < count; j++) {
            sum = (sum >> 32) + out[i + j] + digit * b[j];
            out[i + j] = (uint32_t)sum;
        }
        if (i + count < limbs) out[i + count] = (uint32_t)(sum >> 32);
    }
}

void cb_reduce(uint32_t *a, uint32_t bits, const uint32_t *n, uint32_t *spare, uint32_t limbs) {
    for (int32_t excess = (int32_t)bits - (int32_t)cb_length(n, limbs); excess >= 0; excess--) {
        cb_words_at(spare, limbs, n, limbs, -excess);
        take_away(a, a, spare, cb_less(a, spare, limbs) ^ 1, limbs);
    }
}

void cb_montgomery(uint32_t *out, const uint32_t *a, const uint32_t *b, const uint32_t *n, uint32_t limbs) {
    uint32_t inverse = n[0];  // Right in 3 bits, and each of Newton's steps doubles that.
    uint64_t top = 0;
    for (int i = 0; i < 4; i++) inverse *= 2 - n[0] * inverse;
    cb_wipe(out, limbs);
    EACH(i) {
        uint64_t digit = a[i], sum = digit * b[0] + out[0];
        uint64_t quotient = 0u - (uint32_t)sum * inverse, reduced = quotient * n[0] + (uint32_t)sum;
        for (size_t j = 1; j < limbs; j++) {
            sum = (sum >> 32) + digit * b[j] + out[j];
            reduced = (reduced >> 32) + quotient * n[j] + (uint32_t)sum;
            out[j - 1] = (uint32_t)reduced;
        }
        top += (sum >> 32) + (reduced >> 32);
        out[limbs - 1] = (uint32_t)top;
        top >>= 32;
    }
    take_away(out, out, n, (uint32_t)top | (cb_less(out, n, limbs) ^ 1), limbs);
}
