#include "cb_crc.h"
#include "cb_number.h"
#include "curvebench.h"

#define DIGITS_BELOW 0x10000u
#define OPERATIONS (CB_ED25519_VERIFY + 1)
#define ED25519_BITS 255

static const uint8_t RESULTS[OPERATIONS] = {2, 2, 2, 2, 5, 2, 1, 2, 1, 4};

static uint32_t below(cb_words *words, uint32_t limit) {
    uint32_t word = cb_take(words);
    words->bad |= word >= limit;
    return word < limit ? word : 0;
}

static cb_words part(cb_words *words, uint32_t count) {
    cb_words taken = {words->at, count <= words->left ? count : 0, 0};
    words->bad |= count > words->left;
    words->at += 4 * (size_t)taken.left;
    words->left -= taken.left;
    return taken;
}

void cb_read_words(uint32_t *out, const uint8_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) out[i] = cb_word(words, i);
}

void cb_read_base(const cb_image *image, uint32_t *out) {
    cb_read_words(out, image->sections[CB_SECTION_GROUP].at + 4 * 2 * image->limbs, image->limbs);
}

void cb_take_segment(cb_words *words, const cb_image *image, cb_segment *segment) {
    segment->size = below(words, image->shape[CB_SHAPE_REGISTERS] + 1);
    segment->alignment = below(words, image->shape[CB_SHAPE_REGISTERS] + 1);
    words->bad |= !segment->size || !segment->alignment || segment->alignment & (segment->alignment - 1);
    segment->elements = part(words, segment->size * image->element_words);
}

uint32_t cb_first_shared(const cb_image *image, uint32_t last_secret) {
    uint32_t contexts = image->shape[CB_SHAPE_CONTEXTS];
    return contexts > 1 ? contexts * image->shape[CB_SHAPE_WINDOW] : last_secret + 1;
}

// These two read nothing unless all of it is there, and else leave the words bad.
static void take_step(cb_words *words, const cb_image *image, cb_step *step) {
    const uint8_t *at = words->at;
    const uint32_t op = below(words, CB_STEPS);
    part(words, op == CB_STEP_CONSTANT ? image->wide_limbs : cb_operands_of(op) + 1);
    if (!words->bad) cb_read_step(at, image, step);
}

static void take_run(cb_words *words, const cb_image *image, cb_digit_run *run) {
    const uint8_t *at = words->at;
    uint32_t size;
    below(words, CB_DIGIT_COUNT + 1);
    below(words, image->steps + 1);
    below(words, 2);
    size = below(words, CB_DIGIT_COUNT + 1);
    part(words, size + 5 * below(words, CB_FORMAT_MAX_TAPS + 1));
    if (!words->bad) cb_read_run(at, run);
}

static uint32_t bytes_crc(const uint8_t *text, size_t most) {
    uint32_t crc = CB_CRC_START;
    for (size_t i = 0; i < most && text[i]; i++) crc = cb_crc(crc, text[i]);
    return crc;
}

uint32_t cb_name_crc(const char *curve) { return bytes_crc((const uint8_t *)curve, SIZE_MAX); }

int cb_is_named(const cb_image *image, const char *curve) {
    const cb_words *name = &image->sections[CB_SECTION_CURVE];
    size_t i = 0;
    while (i < 4 * name->left && curve[i] && name->at[i] == (uint8_t)curve[i]) i++;
    return !curve[i] && (i == 4 * name->left || !name->at[i]);
}

// The length, the CRC and the version.
static cb_status check_frame(const uint8_t *bytes, size_t count) {
    const size_t words = count / 4;
    uint32_t crc = CB_CRC_START;
    size_t i = 0;
    if (!bytes || count % 4 || words < 3 || words > CB_FORMAT_MAX_WORDS) return CB_BAD_IMAGE;
    if (cb_word(bytes, CB_HEADER_MAGIC) != CB_FORMAT_MAGIC || cb_word(bytes, CB_HEADER_WORDS) != words)
        return CB_BAD_IMAGE;
    for (; i + 3 <= words; i += 3)
        crc = cb_crc3(crc, cb_word(bytes, i), cb_word(bytes, i + 1), cb_word(bytes, i + 2));
    for (; i < words; i++) crc = cb_crc(crc, cb_word(bytes, i));
    return crc                                                      ? CB_BAD_IMAGE
           : cb_word(bytes, CB_HEADER_VERSION) != CB_FORMAT_VERSION ? CB_IMAGE_VERSION
                                                                    : CB_OK;
}

static int sound_header(const uint32_t *header) {
    uint32_t bits = header[CB_HEADER_NUMBER_BITS];
    uint32_t cases =
        header[CB_HEADER_CASE_0_CYCLES] | header[CB_HEADER_CASE_1_CYCLES] | header[CB_HEADER_CASE_2_CYCLES];
    return header[CB_HEADER_OPERATION] < OPERATIONS && header[CB_HEADER_SIZE] - 1 < CB_FORMAT_MAX_BITS / 8 &&
           header[CB_HEADER_ELEMENT_BITS] <= CB_FORMAT_MAX_BITS &&
           header[CB_HEADER_SHIFT] < header[CB_HEADER_ELEMENT_BITS] && bits - 1 < CB_FORMAT_MAX_BITS &&
           bits % 32 == 0 &&
           (header[CB_HEADER_CYCLES] | header[CB_HEADER_BRANCH_CYCLES]) < CB_FORMAT_CYCLES_BELOW &&
           cases < CB_FORMAT_CYCLES_BELOW / CB_DIGIT_COUNT;
}

static int sound_group(cb_image *image) {
    const cb_words *words = &image->sections[CB_SECTION_GROUP];
    const uint32_t limbs = image->limbs;
    uint32_t base[CB_LIMBS], p_bits, bits;
    if (words->left != 3 * limbs) return 0;
    cb_wipe(image->p, CB_LIMBS);
    cb_wipe(image->n, CB_LIMBS);
    cb_read_words(image->p, words->at, limbs);
    cb_read_words(image->n, words->at + 4 * limbs, limbs);
    cb_read_base(image, base);
    bits = p_bits = cb_length(image->p, limbs);
    image->n_bits = cb_length(image->n, limbs);
    if (image->n_bits > bits) bits = image->n_bits;
    if (cb_length(base, limbs) > bits) bits = cb_length(base, limbs);
    if (image->header[CB_HEADER_OPERATION] >= CB_ED25519_KEYGEN && (bits != ED25519_BITS || p_bits != bits))
        return 0;
    return (bits + 7) / 8 == image->header[CB_HEADER_SIZE] && image->n_bits > 1 &&
           (p_bits > 2 || image->p[0] == 3);
}

// The first numbers after the key "shape" in the engine's description.
static int read_shape(cb_image *image) {
    static const char key[] = "\"shape\"";
    static const uint16_t most[CB_SHAPES] = {CB_JOB_ADDRESS_MASK + 1,
                                             CB_INSTRUCTION_A_MASK + 1,
                                             CB_INSTRUCTION_DESTINATION_MASK + 1,
                                             CB_DIGIT_COUNT,
                                             CB_FLAG_BITS,
                                             CB_JOB_INPUTS_MASK,
                                             CB_JOB_OUTPUTS_MASK,
                                             4};
    const uint8_t *at = image->sections[CB_SECTION_DESCRIPTION].at;
    const uint8_t *end = at + 4 * (size_t)image->sections[CB_SECTION_DESCRIPTION].left;
    for (size_t matched = 0; at < end && key[matched]; at++)
        matched = *at == key[matched] ? matched + 1 : *at == '"';
    for (int i = 0; i < CB_SHAPES; i++) {
        uint32_t value = 0;
        while (at < end && (*at < '0' || *at > '9')) at++;
        for (; at < end && *at >= '0' && *at <= '9' && value <= most[i]; at++) value = 10 * value + *at - '0';
        if (!value || value > most[i]) return 0;
        image->shape[i] = value;
    }
    return 1;
}

static int sound_constants(const cb_image *image) {
    cb_words words = image->sections[CB_SECTION_CONSTANTS];
    uint32_t lowest = image->shape[CB_SHAPE_REGISTERS], segments = 0, elements = 0;
    uint32_t last_secret = image->header[CB_HEADER_LAST_SECRET];
    for (; words.left && !words.bad; segments++) {
        cb_segment segment;
        cb_take_segment(&words, image, &segment);
        words.bad |= segment.size > lowest;
        lowest = (lowest - segment.size) & (0u - segment.alignment);
        elements += segment.size;
    }
    return !words.bad && segments <= CB_FORMAT_MAX_SEGMENTS &&
           elements >= image->header[CB_HEADER_RESIDENT] &&
           last_secret < image->shape[CB_SHAPE_WINDOW] * (image->shape[CB_SHAPE_CONTEXTS] > 1 ? 2 : 1) &&
           last_secret <= CB_PROGRAM_LAST_SECRET_MASK && lowest >= cb_first_shared(image, last_secret);
}

static int sound_program(cb_image *image) {
    cb_words operands = image->sections[CB_SECTION_OPERANDS], reports = image->sections[CB_SECTION_REPORTS];
    uint32_t halves = image->sections[CB_SECTION_INSTRUCTIONS].left;
    operands.bad = operands.left > image->shape[CB_SHAPE_INPUTS];
    for (image->operands = 0; operands.left;) image->operands |= 1u << below(&operands, CB_OPERANDS);
    while (reports.left) {
        below(&reports, CB_REPORTS);
        below(&reports, image->shape[CB_SHAPE_FLAGS]);
        below(&reports, 2);
    }
    return !operands.bad && !reports.bad && halves % 2 == 0 && halves - 1 < 2 * image->shape[CB_SHAPE_WORDS];
}

static int sound_step(const cb_image *image, const cb_step *step, uint32_t earlier) {
    const int counts_bits = step->op == CB_STEP_RANDOM || step->op == CB_STEP_SHIFT;
    const uint32_t most =
        counts_bits ? image->header[CB_HEADER_NUMBER_BITS]
                    : step->op == CB_STEP_SCALAR && image->header[CB_HEADER_OPERATION] == CB_ED25519_VERIFY;
    for (uint32_t i = 0; i < cb_operands_of(step->op); i++)
        if (step->operands[i] >= earlier) return 0;
    return step->value <= most;
}

static uint32_t length_of(const cb_image *image, const cb_step *step) {
    const uint8_t *lengths = image->lengths;
    const uint32_t of_a = lengths[step->operands[0]], of_b = lengths[step->operands[1]];
    uint32_t limbs = image->wide_limbs;
    switch (step->op) {
        case CB_STEP_CONSTANT:
            while (limbs && !cb_word(step->constant, limbs - 1)) limbs--;
            return limbs;
        case CB_STEP_SCALAR:
            return image->limbs;
        case CB_STEP_RANDOM:
            return (step->value + 31) / 32;
        case CB_STEP_ADD:
            return cb_greater(of_a, of_b) + 1;
        case CB_STEP_SUBTRACT:
            return limbs;
        case CB_STEP_MULTIPLY:
            return of_a + of_b;
        case CB_STEP_AND:
            return cb_lesser(of_a, of_b);
        case CB_STEP_SHIFT:
            return of_a;
        case CB_STEP_SELECT:
            return cb_greater(of_b, lengths[step->operands[2]]);
        default:
            return 1;
    }
}

static int sound_run(const cb_image *image, const cb_digit_run *run) {
    const uint32_t bits = image->header[CB_HEADER_NUMBER_BITS];
    for (uint32_t i = 0; i < run->size; i++)
        if (cb_word(run->bases, i) >= DIGITS_BELOW) return 0;
    for (uint32_t i = 0; i < run->tap_count; i++) {
        const cb_tap tap = cb_tap_at(run, i);
        if (tap.number >= image->steps || tap.mask >= DIGITS_BELOW || tap.bit >= bits ||
            tap.place >= run->size)
            return 0;
        if (run->rounds > 1 &&
            (tap.stride + bits > 2 * bits || tap.bit + (run->rounds - 1) * tap.stride >= bits))
            return 0;
    }
    return 1;
}

static int sound_recoding(cb_image *image) {
    cb_words steps = image->sections[CB_SECTION_STEPS], runs = image->sections[CB_SECTION_RUNS];
    uint32_t digits = 0, variable = 0;
    image->lengths[0] = 0;
    for (image->steps = 0; steps.left; image->steps++) {
        cb_step step;
        take_step(&steps, image, &step);
        if (steps.bad || image->steps == CB_MAX_STEPS || !sound_step(image, &step, image->steps)) return 0;
        image->lengths[image->steps] = (uint8_t)cb_lesser(length_of(image, &step), image->wide_limbs);
    }
    while (runs.left) {
        cb_digit_run run;
        take_run(&runs, image, &run);
        if (runs.bad) return 0;
        digits += run.rounds * run.size;
        variable += run.until > 0;
        if (digits > image->shape[CB_SHAPE_DIGITS] || !sound_run(image, &run)) return 0;
    }
    return variable <= 1;
}

// Whether a device has room for its numbers and its messages.
static int fits(const cb_image *image) {
    const uint32_t elements = image->sections[CB_SECTION_OPERANDS].left;
    return image->header[CB_HEADER_SIZE] <= CB_MAX_SIZE && image->wide_limbs <= CB_WIDE_LIMBS &&
           cb_lesser(elements, CB_JOB_INPUTS_MASK) * image->element_words <= CB_MAX_INPUTS * CB_WIDE_LIMBS &&
           6 + 2 * image->results * image->element_words <= CB_RESPONSE_WORDS;
}

static void name(cb_image *image) {
    const cb_words *curve = &image->sections[CB_SECTION_CURVE];
    cb_words text = image->sections[CB_SECTION_DESCRIPTION];
    image->name = bytes_crc(curve->at, 4 * (size_t)curve->left);
    for (image->description = CB_CRC_START; text.left;)
        image->description = cb_crc_text(image->description, cb_take(&text));
}

cb_status cb_image_open(cb_image *image, const uint8_t *bytes, size_t count) {
    const uint32_t *header = image->header;
    const cb_status status = check_frame(bytes, count);
    cb_words words = {bytes, (uint32_t)(count / 4) - 1, 0};  // Without the CRC.
    if (status) return status;
    image->bytes = bytes;
    for (int i = 0; i < CB_HEADERS; i++) image->header[i] = cb_take(&words);
    for (int i = 0; i < CB_SECTIONS; i++) image->sections[i] = part(&words, cb_take(&words));
    if (words.bad || words.left || !sound_header(header)) return CB_BAD_IMAGE;
    image->limbs = (header[CB_HEADER_SIZE] + 3) / 4;
    image->wide_limbs = header[CB_HEADER_NUMBER_BITS] / 32;
    image->element_words = (header[CB_HEADER_ELEMENT_BITS] + 31) / 32;
    image->results = RESULTS[header[CB_HEADER_OPERATION]];
    if (!fits(image)) return CB_IMAGE_TOO_WIDE;
    name(image);
    if (!read_shape(image)) return CB_BAD_IMAGE;
    image->takes = header[CB_HEADER_LAST_SECRET] < image->shape[CB_SHAPE_WINDOW] ? 1 : 2;
    return sound_group(image) && sound_constants(image) && sound_program(image) && sound_recoding(image)
               ? CB_OK
               : CB_BAD_IMAGE;
}
