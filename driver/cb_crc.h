// The link's CRC: see docs/link.md.

#ifndef CB_CRC_H
#define CB_CRC_H

#include "curvebench.h"

#if CB_CRC_POLYNOMIAL != 0x8du || CB_CRC_START != 0xffffffffu
#error "this file and cb_crc.c are written for another CRC"
#endif

// Times x^32, which is x^7 + x^3 + x^2 + 1. That adds 7 bits, and one fold takes away up to 25.
static inline uint64_t cb_crc_shift(uint64_t x) { return x ^ x << 2 ^ x << 3 ^ x << 7; }
static inline uint32_t cb_crc_fold(uint64_t x) { return (uint32_t)x ^ (uint32_t)cb_crc_shift(x >> 32); }

static inline uint32_t cb_crc(uint32_t crc, uint32_t word) { return cb_crc_fold(cb_crc_shift(crc ^ word)); }

// Three words at once, for a third less work.
static inline uint32_t cb_crc3(uint32_t crc, uint32_t first, uint32_t second, uint32_t third) {
    return cb_crc_fold(cb_crc_shift(cb_crc_shift(cb_crc_shift(crc ^ first) ^ second) ^ third));
}

uint32_t cb_crc_more(uint32_t crc, const uint32_t *words, size_t count);
// From the start: of a request's words, and of its digits, each as a word. Both use the work's scratch, and
// wipe it.
uint32_t cb_crc_of_words(cb_device *device, const uint32_t *words, size_t count);
uint32_t cb_crc_of_digits(cb_device *device, const uint32_t *words, size_t digits);

// Of a text. Its words of padding do not count.
static inline uint32_t cb_crc_text(uint32_t crc, uint32_t word) { return word ? cb_crc(crc, word) : crc; }

#endif
