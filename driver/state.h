// What curvebench.h needs so that a caller can hold a cb_device. Every member is the driver's own.

#ifndef CURVEBENCH_STATE_H
#define CURVEBENCH_STATE_H

#include "layout.h"

// A blinded scalar has half as many bits again, and an element up to 128 bits of headroom.
#define CB_LIMBS ((CB_MAX_BITS + (CB_MAX_BITS > 256 ? CB_MAX_BITS / 2 : 128)) / 32 + 2)
#define CB_MAX_STEPS 40
#define CB_MAX_ENGINES 16
#define CB_DIGIT_COUNT 2048
#define CB_MAX_PROGRAMS 8
#define CB_MAX_STORED 32
#define CB_CHUNK 64
#define CB_OPERATIONS (CB_XDH + 1)

typedef struct {
    uint32_t limb[CB_LIMBS];
} cb_number;

typedef struct {
    const uint8_t *bytes;
    uint32_t engine;
} cb_slot;

typedef struct {
    const uint8_t *bytes;
    uint16_t entry, doubted;
} cb_resident;

typedef struct {
    const uint8_t *elements;
    uint16_t size, alignment, first;
} cb_stored;

// What an engine holds.
typedef struct {
    uint32_t programs, segments, words, last_secret;
    cb_resident program[CB_MAX_PROGRAMS];
    cb_stored segment[CB_MAX_STORED];
} cb_memory;

typedef struct {
    cb_link link;
    cb_random random;
    uint32_t engines;  // 0 while it is closed.
    uint32_t serial, cycles;
    uint32_t descriptions[CB_MAX_ENGINES];  // The CRC of each.
    cb_memory memories[CB_MAX_ENGINES];
    cb_slot slots[CB_OPERATIONS];

    // Wiped before every call returns.
    struct {
        uint32_t chunk[CB_CHUNK], at, filled, left, crc, tag;
        cb_number operands[11], outputs[5], spare[2], steps[CB_MAX_STEPS];
        uint16_t digits[CB_DIGIT_COUNT];
        uint32_t digit_count, cycles;
        uint8_t random[4 * CB_LIMBS];
    } work;
} cb_device;

#endif
