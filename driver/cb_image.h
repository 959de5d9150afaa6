// The program image's format, and readers that never leave it: see docs/image.md.

#ifndef CB_IMAGE_H
#define CB_IMAGE_H

#include "curvebench.h"

#define CB_FORMAT_MAGIC 0x4d494243
#define CB_FORMAT_VERSION 3
#define CB_FORMAT_MAX_WORDS 65536
#define CB_FORMAT_MAX_BITS 4096
#define CB_FORMAT_MAX_TAPS 64
#define CB_FORMAT_CYCLES_BELOW 0x4000000
#define CB_FORMAT_MAX_SEGMENTS 16

enum {
    CB_HEADER_MAGIC,
    CB_HEADER_VERSION,
    CB_HEADER_WORDS,
    CB_HEADER_OPERATION,
    CB_HEADER_SIZE,
    CB_HEADER_ELEMENT_BITS,
    CB_HEADER_SHIFT,
    CB_HEADER_LAST_SECRET,
    CB_HEADER_RESIDENT,
    CB_HEADER_NUMBER_BITS,
    CB_HEADER_CYCLES,
    CB_HEADER_BRANCH_CYCLES,
    CB_HEADER_CASE_0_CYCLES,
    CB_HEADER_CASE_1_CYCLES,
    CB_HEADER_CASE_2_CYCLES,
    CB_HEADERS
};

enum {
    CB_SECTION_DESCRIPTION,
    CB_SECTION_ABOUT,
    CB_SECTION_GROUP,
    CB_SECTION_INSTRUCTIONS,
    CB_SECTION_CONSTANTS,
    CB_SECTION_OPERANDS,
    CB_SECTION_REPORTS,
    CB_SECTION_STEPS,
    CB_SECTION_RUNS,
    CB_SECTIONS
};

enum {
    CB_OPERAND_K,
    CB_OPERAND_X,
    CB_OPERAND_Y,
    CB_OPERAND_D,
    CB_OPERAND_E,
    CB_OPERAND_R,
    CB_OPERAND_S,
    CB_OPERAND_SCALE,
    CB_OPERAND_MASKED_E,
    CB_OPERAND_MASKED_D,
    CB_OPERAND_MASKED_K,
    CB_OPERANDS
};

enum {
    CB_REPORT_FAULT,
    CB_REPORT_OUT_OF_RANGE,
    CB_REPORT_OFF_CURVE,
    CB_REPORT_OUTSIDE_SUBGROUP,
    CB_REPORT_INFINITY,
    CB_REPORT_ZERO,
    CB_REPORT_MISMATCH,
    CB_REPORTS
};

enum {
    CB_STEP_CONSTANT,
    CB_STEP_SCALAR,
    CB_STEP_RANDOM,
    CB_STEP_ADD,
    CB_STEP_SUBTRACT,
    CB_STEP_MULTIPLY,
    CB_STEP_AND,
    CB_STEP_SHIFT,
    CB_STEP_LESS,
    CB_STEP_EQUAL,
    CB_STEP_SELECT,
    CB_STEPS
};

// In the order of an engine's description.
enum {
    CB_SHAPE_WORDS,
    CB_SHAPE_REGISTERS,
    CB_SHAPE_WINDOW,
    CB_SHAPE_DIGITS,
    CB_SHAPE_FLAGS,
    CB_SHAPE_INPUTS,
    CB_SHAPE_OUTPUTS,
    CB_SHAPE_CONTEXTS,
    CB_SHAPES
};

// Words that are taken from their start. Past their end, or past a limit, they give 0 and turn bad.
typedef struct {
    const uint8_t *at;
    uint32_t left;
    int bad;
} cb_words;

typedef struct {
    const uint8_t *bytes;
    uint32_t header[CB_HEADERS], shape[CB_SHAPES];
    cb_words sections[CB_SECTIONS];
    uint32_t element_words, results, steps;
    cb_number p, n, base;
} cb_image;

typedef struct {
    uint32_t size, alignment;
    cb_words elements;
} cb_segment;

typedef struct {
    uint32_t op, operands[3], value;
    cb_words constant;
} cb_step;

typedef struct {
    uint32_t rounds, until, masked, size, taps;
    cb_words bases;
} cb_run;

typedef struct {
    uint32_t number, mask, bit, stride, place;
} cb_tap;

uint32_t cb_take(cb_words *words);
// `count` words, low word first. The rest of the number is 0.
void cb_take_number(cb_words *words, uint32_t count, cb_number *number);
void cb_take_segment(cb_words *words, const cb_image *image, cb_segment *segment);
void cb_take_step(cb_words *words, const cb_image *image, uint32_t earlier, cb_step *step);
// Its taps follow.
void cb_take_run(cb_words *words, const cb_image *image, cb_run *run);
void cb_take_tap(cb_words *words, const cb_image *image, const cb_run *run, cb_tap *tap);

// The lowest register that can hold a constant.
uint32_t cb_first_shared(const cb_image *image, uint32_t last_secret);

// Checks the length, the CRC and the version.
cb_status cb_image_check(const uint8_t *bytes, size_t count);
// Of bytes that passed that check: finds the sections, and checks every field.
cb_status cb_image_open(cb_image *image, const uint8_t *bytes);

#endif
