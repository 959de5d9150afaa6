// Unsigned numbers. Nothing here branches on a number's value or indexes by it, but for cb_length.
// A truth is 0 or 1. An output may be an input, unless it says otherwise.

#ifndef CB_NUMBER_H
#define CB_NUMBER_H

#include "curvebench.h"

// Marks a word that comes from secrets as one that may be known. A checker of constant time defines it.
#ifndef CB_DECLASSIFY
#define CB_DECLASSIFY(word) ((void)0)
#endif

static inline uint32_t cb_public(uint32_t word) {
    CB_DECLASSIFY(word);
    return word;
}

static inline uint32_t cb_nonzero(uint32_t word) { return (word | (0u - word)) >> 31; }

// All ones, or 0. Being volatile, it cannot be turned back into a branch.
static inline uint32_t cb_spread(uint32_t truth) {
    volatile uint32_t mask = 0u - truth;
    return mask;
}

static inline uint32_t cb_bit(const cb_number *a, uint32_t bit) { return a->limb[bit / 32] >> bit % 32 & 1; }

void cb_set(cb_number *out, uint32_t word);
void cb_from_bytes(cb_number *out, const uint8_t *bytes, size_t count, int big_endian);
void cb_to_bytes(uint8_t *bytes, size_t count, int big_endian, const cb_number *a);
// The 32 bits from `bit` up. Bits outside the number are 0.
uint32_t cb_word_at(const cb_number *a, int32_t bit);
uint32_t cb_length(const cb_number *a);

uint32_t cb_is_zero(const cb_number *a);
uint32_t cb_equal(const cb_number *a, const cb_number *b);
uint32_t cb_less(const cb_number *a, const cb_number *b);

void cb_select(cb_number *out, uint32_t truth, const cb_number *a, const cb_number *b);
void cb_truncate(cb_number *a, uint32_t bits);
void cb_shift(cb_number *out, const cb_number *a, uint32_t bits);
void cb_add(cb_number *out, const cb_number *a, const cb_number *b);
void cb_subtract(cb_number *out, const cb_number *a, const cb_number *b);
// `out` is neither a nor b.
void cb_product(cb_number *out, const cb_number *a, const cb_number *b);
// `rest`, which is neither, becomes a modulo n. Both have at most `bits` bits.
void cb_reduce(cb_number *rest, const cb_number *a, const cb_number *n, uint32_t bits);
// `out`, which is none of them, becomes a * b / 2^(32 * limbs) modulo an odd n. b is below n, and a and n
// have at most `limbs` words, which are fewer than CB_LIMBS.
void cb_montgomery(cb_number *out, const cb_number *a, const cb_number *b, const cb_number *n,
                   uint32_t limbs);

#endif
