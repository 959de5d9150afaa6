// Unsigned numbers of `limbs` words, low word first. A truth is 0 or 1.
// Nothing here branches on a number's value or indexes by it, but for cb_length.
// An output may be an input, unless it says otherwise.

#ifndef CB_NUMBER_H
#define CB_NUMBER_H

#include <stddef.h>
#include <stdint.h>

// Marks a word that comes from secrets as one that may be known. A checker of constant time defines it.
#ifndef CB_DECLASSIFY
#define CB_DECLASSIFY(word) ((void)0)
#endif

static inline uint32_t cb_public(uint32_t word) {
    CB_DECLASSIFY(word);
    return word;
}

// Of counts, which are no secret.
static inline uint32_t cb_lesser(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t cb_greater(uint32_t a, uint32_t b) { return a > b ? a : b; }

static inline uint32_t cb_nonzero(uint32_t word) { return (word | (0u - word)) >> 31; }

// The same word, of which the compiler then knows nothing. So it cannot turn a mask back into a branch.
static inline uint32_t cb_opaque(uint32_t word) {
    volatile uint32_t hidden = word;
    return hidden;
}

// Zeros that the compiler cannot leave out.
void cb_wipe(uint32_t *words, size_t count);
void cb_wipe_bytes(void *memory, size_t count);

void cb_set(uint32_t *out, uint32_t word, uint32_t limbs);
void cb_copy(uint32_t *out, const uint32_t *a, uint32_t limbs);
// The bytes fit the limbs.
void cb_from_bytes(uint32_t *out, uint32_t limbs, const uint8_t *bytes, size_t count, int big_endian);
void cb_to_bytes(uint8_t *bytes, size_t count, int big_endian, const uint32_t *a);
uint32_t cb_length(const uint32_t *a, uint32_t limbs);

// The 32 bits from `bit` up, which may be negative. Bits outside the number are 0.
static inline uint32_t cb_word_at(const uint32_t *a, uint32_t limbs, int32_t bit) {
    uint32_t turn = (uint32_t)bit % 32, at = (uint32_t)((bit - (int32_t)turn) / 32);
    uint32_t low = at < limbs ? a[at] : 0, high = at + 1 < limbs ? a[at + 1] : 0;
    return low >> turn | high << 1 << (31 - turn);
}
// `count` words of those. `out` is not a, unless `bit` is at least 0.
void cb_words_at(uint32_t *out, uint32_t count, const uint32_t *a, uint32_t limbs, int32_t bit);

uint32_t cb_is_zero(const uint32_t *a, uint32_t limbs);
uint32_t cb_equal(const uint32_t *a, const uint32_t *b, uint32_t limbs);
uint32_t cb_less(const uint32_t *a, const uint32_t *b, uint32_t limbs);

void cb_select(uint32_t *out, uint32_t truth, const uint32_t *a, const uint32_t *b, uint32_t limbs);
void cb_truncate(uint32_t *a, uint32_t bits, uint32_t limbs);
void cb_add(uint32_t *out, const uint32_t *a, const uint32_t *b, uint32_t limbs);
void cb_subtract(uint32_t *out, const uint32_t *a, const uint32_t *b, uint32_t limbs);
// Of numbers of other lengths. `out` is 0 before, and neither of them.
void cb_product(uint32_t *out, uint32_t limbs, const uint32_t *a, uint32_t of_a, const uint32_t *b,
                uint32_t of_b);
// a, of at most `bits` bits, becomes a modulo n. It takes a step for each bit that n has fewer.
void cb_reduce(uint32_t *a, uint32_t bits, const uint32_t *n, uint32_t *spare, uint32_t limbs);
// `out`, which is none of them, becomes a * b / 2^(32 * limbs) modulo an odd n. b is below n.
void cb_montgomery(uint32_t *out, const uint32_t *a, const uint32_t *b, const uint32_t *n, uint32_t limbs);

#endif
