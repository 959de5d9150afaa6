#include "cb_image.h"

#include "cb_message.h"
#include "cb_number.h"
#include "layout.h"

#define DIGITS_BELOW 0x10000u

static const uint8_t RESULTS[CB_OPERATIONS] = {2, 2, 2, 2, 5, 2, 1};

uint32_t cb_take(cb_words *words) {
    const uint8_t *at = words->at;
    if (!words->left) {
        words->bad = 1;
        return 0;
    }
    words->at += 4;
    words->left--;
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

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

void cb_take_number(cb_words *words, uint32_t count, cb_number *number) {
    for (uint32_t i = 0; i < CB_LIMBS; i++) number->limb[i] = i < count ? cb_take(words) : 0;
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

void cb_take_step(cb_words *words, const cb_image *image, uint32_t earlier, cb_step *step) {
    uint32_t bits = image->header[CB_HEADER_NUMBER_BITS], op = below(words, CB_STEPS);
    uint32_t operands = op <= CB_STEP_RANDOM ? 0 : op == CB_STEP_SHIFT ? 1 : op == CB_STEP_SELECT ? 3 : 2;
    int counts_bits = op == CB_STEP_RANDOM || op == CB_STEP_SHIFT;
    step->op = op;
    for (uint32_t i = 0; i < 3; i++) step->operands[i] = i < operands ? below(words, earlier) : 0;
    step->constant = part(words, op == CB_STEP_CONSTANT ? bits / 32 : 0);
    step->value = op == CB_STEP_CONSTANT ? 0 : below(words, counts_bits ? bits + 1 : 1);
}

void cb_take_run(cb_words *words, const cb_image *image, cb_run *run) {
    run->rounds = below(words, CB_DIGIT_COUNT + 1);
    run->until = below(words, image->steps + 1);
    run->masked = below(words, 2);
    run->size = below(words, CB_DIGIT_COUNT + 1);
    run->taps = below(words, CB_FORMAT_MAX_TAPS + 1);
    run->bases = part(words, run->size);
}

void cb_take_tap(cb_words *words, const cb_image *image, const cb_run *run, cb_tap *tap) {
    uint32_t bits = image->header[CB_HEADER_NUMBER_BITS];
    tap->number = below(words, image->steps);
    tap->mask = below(words, DIGITS_BELOW);
    tap->bit = below(words, bits);
    tap->stride = cb_take(words);  // In two's complement.
    tap->place = below(words, run->size);
    if (run->rounds > 1)
        words->bad |= tap->stride + bits > 2 * bits || tap->bit + (run->rounds - 1) * tap->stride >= bits;
}

cb_status cb_image_check(const uint8_t *bytes, size_t count) {
    cb_words words = {bytes, (uint32_t)(count / 4), 0}, all = words;
    uint32_t version, crc = CB_CRC_START;
    if (!bytes || count % 4 || count > 4 * (uint32_t)CB_FORMAT_MAX_WORDS) return CB_BAD_IMAGE;
    if (cb_take(&words) != CB_FORMAT_MAGIC) return CB_BAD_IMAGE;
    version = cb_take(&words);
    if (cb_take(&words) != all.left) return CB_BAD_IMAGE;
    while (all.left) crc = cb_crc(crc, cb_take(&all));
    return crc ? CB_BAD_IMAGE : version != CB_FORMAT_VERSION ? CB_IMAGE_VERSION : CB_OK;
}

static int sound_header(const uint32_t *header) {
    uint32_t bits = header[CB_HEADER_NUMBER_BITS];
    uint32_t cases =
        header[CB_HEADER_CASE_0_CYCLES] | header[CB_HEADER_CASE_1_CYCLES] | header[CB_HEADER_CASE_2_CYCLES];
    return header[CB_HEADER_OPERATION] < CB_OPERATIONS &&
           header[CB_HEADER_SIZE] - 1 < CB_FORMAT_MAX_BITS / 8 &&
           header[CB_HEADER_ELEMENT_BITS] <= CB_FORMAT_MAX_BITS &&
           header[CB_HEADER_SHIFT] < header[CB_HEADER_ELEMENT_BITS] && bits - 1 < CB_FORMAT_MAX_BITS &&
           bits % 32 == 0 &&
           (header[CB_HEADER_CYCLES] | header[CB_HEADER_BRANCH_CYCLES]) < CB_FORMAT_CYCLES_BELOW &&
           cases < CB_FORMAT_CYCLES_BELOW / CB_DIGIT_COUNT;
}

static int sound_group(cb_image *image) {
    cb_words words = image->sections[CB_SECTION_GROUP];
    cb_number *numbers[3] = {&image->p, &image->n, &image->base};
    uint32_t size = image->header[CB_HEADER_SIZE], bits = 0;
    for (int i = 0; i < 3; i++) {
        cb_take_number(&words, (size + 3) / 4, numbers[i]);
        if (cb_length(numbers[i]) > bits) bits = cb_length(numbers[i]);
    }
    return !words.bad && !words.left && (bits + 7) / 8 == size && cb_length(&image->n) > 1 &&
           (cb_length(&image->p) > 2 || image->p.limb[0] == 3);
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

static int sound_program(const cb_image *image) {
    cb_words operands = image->sections[CB_SECTION_OPERANDS], reports = image->sections[CB_SECTION_REPORTS];
    uint32_t halves = image->sections[CB_SECTION_INSTRUCTIONS].left;
    operands.bad = operands.left > image->shape[CB_SHAPE_INPUTS];
    while (operands.left) below(&operands, CB_OPERANDS);
    while (reports.left) {
        below(&reports, CB_REPORTS);
        below(&reports, image->shape[CB_SHAPE_FLAGS]);
        below(&reports, 2);
    }
    return !operands.bad && !reports.bad && halves % 2 == 0 && halves - 1 < 2 * image->shape[CB_SHAPE_WORDS];
}

static int sound_recoding(cb_image *image) {
    cb_words steps = image->sections[CB_SECTION_STEPS], runs = image->sections[CB_SECTION_RUNS];
    uint32_t digits = 0, variable = 0;
    for (image->steps = 0; steps.left && image->steps < CB_MAX_STEPS; image->steps++) {
        cb_step step;
        cb_take_step(&steps, image, image->steps, &step);
    }
    while (runs.left && digits <= CB_DIGIT_COUNT) {
        cb_run run;
        cb_tap tap;
        cb_take_run(&runs, image, &run);
        while (run.bases.left) below(&run.bases, DIGITS_BELOW);
        for (uint32_t i = 0; i < run.taps; i++) cb_take_tap(&runs, image, &run, &tap);
        runs.bad |= run.bases.bad;
        digits += run.rounds * run.size;
        variable += run.until > 0;
    }
    return !steps.bad && !steps.left && !runs.bad && digits <= image->shape[CB_SHAPE_DIGITS] && variable <= 1;
}

cb_status cb_image_open(cb_image *image, const uint8_t *bytes) {
    const uint32_t *header = image->header;
    cb_words words = {bytes + 4 * CB_HEADER_WORDS, 1, 0};
    uint32_t count = cb_take(&words);
    words.left = count - 1;  // Without the CRC.
    words.at = image->bytes = bytes;
    for (int i = 0; i < CB_HEADERS; i++) image->header[i] = cb_take(&words);
    for (int i = 0; i < CB_SECTIONS; i++) image->sections[i] = part(&words, cb_take(&words));
    if (words.bad || words.left || !sound_header(header)) return CB_BAD_IMAGE;
    if (header[CB_HEADER_SIZE] > CB_MAX_SIZE || header[CB_HEADER_NUMBER_BITS] > 32 * CB_LIMBS ||
        header[CB_HEADER_SHIFT] + 8 * header[CB_HEADER_SIZE] > 32 * CB_LIMBS)
        return CB_IMAGE_TOO_WIDE;
    image->element_words = (header[CB_HEADER_ELEMENT_BITS] + 31) / 32;
    image->results = RESULTS[header[CB_HEADER_OPERATION]];
    return read_shape(image) && sound_group(image) && sound_constants(image) && sound_program(image) &&
                   sound_recoding(image)
               ? CB_OK
               : CB_BAD_IMAGE;
}
