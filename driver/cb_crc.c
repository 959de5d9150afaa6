// A long message is first condensed to 32 words with the same CRC, by nothing but XORs of whole words.
//
// Squaring is linear over GF(2), so each x^(2^k) is a root of the polynomial too. A word is worth x^32 of the
// next, and two digits x^64. Either way, the words can be divided by the polynomial as if each were a bit.

#include "cb_crc.h"

#include "cb_number.h"

#define DEGREE 32
#define HALF 0xffffu
// A fixed count, with which a compiler can use vectors.
#define AT_ONCE 8

// Two words that lead from a CRC of 0 to CB_CRC_START: as words, and as four digits.
static const uint32_t WORDS_LEAD[2] = {0, 0x2a5c621fu}, DIGITS_LEAD[2] = {0x2aa7dfu, 0x43u};

uint32_t cb_crc_more(uint32_t crc, const uint32_t *words, size_t count) {
    const uint32_t *const end = words + count, *const whole = end - count % 3;
    for (; words != whole; words += 3) crc = cb_crc3(crc, words[0], words[1], words[2]);
    while (words != end) crc = cb_crc(crc, *words++);
    return crc;
}

static uint32_t more_digits(uint32_t crc, const uint32_t *words, size_t digits) {
    for (const uint32_t *const whole = words + digits / 6 * 3; words != whole; words += 3) {
        crc = cb_crc3(crc, words[0] & HALF, words[0] >> 16, words[1] & HALF);
        crc = cb_crc3(crc, words[1] >> 16, words[2] & HALF, words[2] >> 16);
    }
    for (size_t i = 0; i < digits % 6; i++) crc = cb_crc(crc, words[i / 2] >> i % 2 * 16 & HALF);
    return crc;
}

// How many of the words are worth condensing.
static size_t condensed(size_t count) { return count < 3 * DEGREE ? 0 : count / AT_ONCE * AT_ONCE; }

// What the quotient's earlier words add to this place.
static uint32_t carried(const uint32_t *at) {
    return at[-DEGREE] ^ at[2 - DEGREE] ^ at[3 - DEGREE] ^ at[7 - DEGREE];
}

// The scratch is 0 before. It gets 32 places for the lead, the quotient, 32 zeros, and then the rest, which
// is returned.
static const uint32_t *condense(uint32_t *restrict scratch, const uint32_t *lead,
                                const uint32_t *restrict words, size_t count) {
    uint32_t *at = scratch + DEGREE;
    at[-2] = lead[0];
    at[-1] = lead[1];
    for (; count > DEGREE; count -= AT_ONCE, at += AT_ONCE, words += AT_ONCE)
        for (int i = 0; i < AT_ONCE; i++) at[i] = words[i] ^ carried(at + i);
    for (int i = 0; i < DEGREE; i++) at[DEGREE + i] = words[i] ^ carried(at + i);
    return at + DEGREE;
}

static void wipe(cb_device *device, size_t count) {
    cb_wipe(device->work.scratch + DEGREE - 2, 2 + count - DEGREE);
    cb_wipe(device->work.scratch + DEGREE + count, DEGREE);
}

uint32_t cb_crc_of_words(cb_device *device, const uint32_t *words, size_t count) {
    const size_t part = condensed(count);
    uint32_t crc = CB_CRC_START;
    if (part) {
        crc = cb_crc_more(0, condense(device->work.scratch, WORDS_LEAD, words, part), DEGREE);
        wipe(device, part);
    }
    return cb_crc_more(crc, words + part, count - part);
}

uint32_t cb_crc_of_digits(cb_device *device, const uint32_t *words, size_t digits) {
    const size_t part = condensed(digits / 2);
    uint32_t crc = CB_CRC_START;
    if (part) {
        crc = more_digits(0, condense(device->work.scratch, DIGITS_LEAD, words, part), 2 * DEGREE);
        wipe(device, part);
    }
    return more_digits(crc, words + part, digits - 2 * part);
}
