#include "cb_recode.h"

#include "cb_number.h"

// After so many numbers in a row that are too large, the random source is taken to be stuck.
#define ATTEMPTS 4096

// Into the work's buffer. Returns 0 if it could.
static int draw_bytes(cb_device *device, uint32_t count) {
    return !device->random.fill || device->random.fill(device->random.context, device->work.random, count);
}

static cb_status draw_bits(cb_device *device, uint32_t bits, cb_number *out) {
    uint32_t count = (bits + 7) / 8;
    if (draw_bytes(device, count)) return CB_NO_RANDOMNESS;
    cb_from_bytes(out, device->work.random, count, 1);
    cb_truncate(out, bits);
    return CB_OK;
}

cb_status cb_draw(cb_device *device, const cb_number *limit, cb_number *out) {
    cb_number *one = &device->work.spare[0], *choices = &device->work.spare[1];
    cb_set(one, 1);
    cb_subtract(choices, limit, one);
    for (int i = 0; i < ATTEMPTS && !draw_bits(device, cb_length(choices), out); i++) {
        if (cb_public(cb_less(out, choices))) {
            cb_add(out, out, one);
            return CB_OK;
        }
    }
    return CB_NO_RANDOMNESS;
}

// Any step but a random one.
static void compute(cb_device *device, cb_step *step, uint32_t bits, cb_number *out) {
    const cb_number *numbers = device->work.steps;
    const cb_number *a = numbers + step->operands[0], *b = numbers + step->operands[1];
    switch (step->op) {
        case CB_STEP_CONSTANT:
            cb_take_number(&step->constant, bits / 32, out);
            break;
        case CB_STEP_SCALAR:
            cb_shift(out, &device->work.operands[CB_OPERAND_K], 0);
            break;
        case CB_STEP_ADD:
            cb_add(out, a, b);
            break;
        case CB_STEP_SUBTRACT:
            cb_subtract(out, a, b);
            break;
        case CB_STEP_MULTIPLY:
            cb_product(out, a, b);
            break;
        case CB_STEP_AND:
            for (int i = 0; i < CB_LIMBS; i++) out->limb[i] = a->limb[i] & b->limb[i];
            break;
        case CB_STEP_SHIFT:
            cb_shift(out, a, step->value);
            break;
        case CB_STEP_LESS:
            cb_set(out, cb_less(a, b));
            break;
        case CB_STEP_EQUAL:
            cb_set(out, cb_equal(a, b));
            break;
        case CB_STEP_SELECT:
            cb_select(out, cb_bit(a, 0), b, numbers + step->operands[2]);
            break;
    }
    cb_truncate(out, bits);
}

static cb_status evaluate(cb_device *device, const cb_image *image) {
    cb_number *numbers = device->work.steps;
    cb_words words = image->sections[CB_SECTION_STEPS];
    for (uint32_t i = 0; i < image->steps; i++) {
        cb_step step;
        cb_take_step(&words, image, i, &step);
        if (step.op != CB_STEP_RANDOM)
            compute(device, &step, image->header[CB_HEADER_NUMBER_BITS], numbers + i);
        else if (draw_bits(device, step.value, numbers + i))
            return CB_NO_RANDOMNESS;
    }
    return CB_OK;
}

// XORs a random byte into both bytes of each digit.
static cb_status mask(cb_device *device, uint16_t *digits, uint32_t count) {
    while (count) {
        uint32_t taken = count < sizeof device->work.random ? count : sizeof device->work.random;
        if (draw_bytes(device, taken)) return CB_NO_RANDOMNESS;
        for (uint32_t i = 0; i < taken; i++) digits[i] ^= (uint16_t)(0x101u * device->work.random[i]);
        digits += taken;
        count -= taken;
    }
    return CB_OK;
}

static cb_status append_run(cb_device *device, const cb_image *image, cb_words *words) {
    uint16_t *digits = device->work.digits + device->work.digit_count;
    uint32_t rounds, count;
    cb_run run;
    cb_take_run(words, image, &run);
    // Only a variable-time program has an `until`. Its engine branches on the digits too.
    rounds = run.until ? cb_length(&device->work.steps[run.until - 1]) : run.rounds;
    if (rounds > run.rounds) rounds = run.rounds;
    count = rounds * run.size;
    device->work.digit_count += count;

    for (uint32_t i = 0; i < count; i++)
        digits[i] = i < run.size ? (uint16_t)cb_take(&run.bases) : digits[i - run.size];
    for (uint32_t t = 0; t < run.taps; t++) {
        cb_tap tap;
        cb_take_tap(words, image, &run, &tap);
        for (uint32_t i = 0; i < rounds; i++) {
            uint32_t set = cb_bit(&device->work.steps[tap.number], tap.bit + i * tap.stride);
            digits[i * run.size + tap.place] ^= (uint16_t)(tap.mask & cb_spread(set));
        }
    }
    if (run.masked && mask(device, digits, count)) return CB_NO_RANDOMNESS;
    for (uint32_t i = 0; run.until && i < count; i++) {
        uint32_t chosen = digits[i] >> 6 & 3;
        if (chosen < 3) device->work.cycles += image->header[CB_HEADER_CASE_0_CYCLES + chosen];
    }
    return CB_OK;
}

cb_status cb_recode(cb_device *device, const cb_image *image) {
    cb_words words = image->sections[CB_SECTION_RUNS];
    cb_status status = evaluate(device, image);
    device->work.digit_count = device->work.cycles = 0;
    while (!status && words.left) status = append_run(device, image, &words);
    return status;
}
