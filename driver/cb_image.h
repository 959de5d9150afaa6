// The program image's format, and its readers: see docs/image.md.
// It is a part of curvebench.h, by way of state.h.

#ifndef CB_IMAGE_H
#define CB_IMAGE_H

#define CB_LIMBS ((CB_MAX_SIZE + 3) / 4)

#define CB_MAX_STEPS 40
#define CB_DIGIT_COUNT 2048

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
    CB_SECTION_CURVE,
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
    CB_OPERAND_FACTOR,
    CB_OPERAND_SIGN,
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
    uint32_t description, name;                 // The CRC of each.
    uint32_t limbs, wide_limbs, element_words;  // Of a number, of one in the recoding, and of an element.
    uint32_t operands;                          // A bit for each that a job takes.
    uint32_t results, steps;
    uint32_t takes;  // How many of the engine's contexts a job takes.
    uint32_t p[CB_LIMBS], n[CB_LIMBS], n_bits;
    uint8_t lengths[CB_MAX_STEPS];  // How many limbs of each step's number can be other than 0.
} cb_image;

typedef struct {
    uint32_t size, alignment;
    cb_words elements;
} cb_segment;

typedef struct {
    uint32_t op, operands[3], value;
    const uint8_t *constant;
} cb_step;

typedef struct {
    uint32_t rounds, until, masked, size, tap_count;
    const uint8_t *bases, *taps;
} cb_digit_run;

typedef struct {
    uint32_t number, mask, bit, stride, place;  // The stride is in two's complement.
} cb_tap;

static inline uint32_t cb_word(const uint8_t *words, size_t index) {
    const uint8_t *at = words + 4 * index;
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint32_t cb_take(cb_words *words) {
    if (!words->left) {
        words->bad = 1;
        return 0;
    }
    words->left--;
    words->at += 4;
    return cb_word(words->at - 4, 0);
}

static inline cb_tap cb_tap_at(const cb_digit_run *run, size_t index) {
    const uint8_t *at = run->taps + 4 * 5 * index;
    const cb_tap tap = {cb_word(at, 0), cb_word(at, 1), cb_word(at, 2), cb_word(at, 3), cb_word(at, 4)};
    return tap;
}

static inline uint32_t cb_operands_of(uint32_t op) {
    return op <= CB_STEP_RANDOM ? 0 : op == CB_STEP_SHIFT ? 1 : op == CB_STEP_SELECT ? 3 : 2;
}

// These two return what follows.
static inline const uint8_t *cb_read_step(const uint8_t *at, const cb_image *image, cb_step *step) {
    const uint32_t operands = cb_operands_of(step->op = cb_word(at, 0));
    step->operands[0] = operands > 0 ? cb_word(at, 1) : 0;
    step->operands[1] = operands > 1 ? cb_word(at, 2) : 0;
    step->operands[2] = operands > 2 ? cb_word(at, 3) : 0;
    step->constant = at + 4;
    step->value = step->op == CB_STEP_CONSTANT ? 0 : cb_word(at, 1 + operands);
    return at + 4 * (step->op == CB_STEP_CONSTANT ? 1 + image->wide_limbs : 2 + operands);
}

static inline const uint8_t *cb_read_run(const uint8_t *at, cb_digit_run *run) {
    run->rounds = cb_word(at, 0);
    run->until = cb_word(at, 1);
    run->masked = cb_word(at, 2);
    run->size = cb_word(at, 3);
    run->tap_count = cb_word(at, 4);
    run->bases = at + 4 * 5;
    run->taps = run->bases + 4 * run->size;
    return run->taps + 4 * 5 * run->tap_count;
}

void cb_read_words(uint32_t *out, const uint8_t *words, size_t count);
// The group's third number.
void cb_read_base(const cb_image *image, uint32_t *out);

void cb_take_segment(cb_words *words, const cb_image *image, cb_segment *segment);
// The lowest register that can hold a constant.
uint32_t cb_first_shared(const cb_image *image, uint32_t last_secret);

uint32_t cb_name_crc(const char *curve);
int cb_is_named(const cb_image *image, const char *curve);

// Finds the sections, and checks the CRC and every field. The readers above rely on that.
cb_status cb_image_open(cb_image *image, const uint8_t *bytes, size_t count);

#endif
