#include "cb_recode.h"

#include "cb_job.h"
#include "cb_number.h"

#define BYTES ((uint8_t *)device->work.bytes)
#define MOST_BYTES 256u
#define STEP(index) (device->work.scratch + (size_t)(index) * image->wide_limbs)

// Returns 0 if it could. Either way, the caller wipes them.
static int draw_bytes(cb_device *device, uint32_t count) {
    return !device->random.fill || device->random.fill(device->random.context, BYTES, count);
}

static cb_status draw_bits(cb_device *device, uint32_t bits, uint32_t *out, uint32_t limbs) {
    const uint32_t count = (bits + 7) / 8;
    const int failed = draw_bytes(device, count);
    cb_from_bytes(out, limbs, BYTES, count, 1);
    cb_truncate(out, bits, limbs);
    cb_wipe(device->work.bytes, (count + 3) / 4);
    return failed ? CB_NO_RANDOMNESS : CB_OK;
}

cb_status cb_draw(cb_device *device, const cb_image *image, const uint32_t *limit, uint32_t *out) {
    const uint32_t limbs = image->limbs;
    uint32_t *one = SPARE(0), *choices = SPARE(1);
    cb_set(one, 1, limbs);
    cb_subtract(choices, limit, one, limbs);
    for (int i = 0; i < CB_MOST_DRAWS && !draw_bits(device, cb_length(choices, limbs), out, limbs); i++) {
        if (cb_public(cb_less(out, choices, limbs))) {
            cb_add(out, out, one, limbs);
            return CB_OK;
        }
    }
    return CB_NO_RANDOMNESS;
}

// A step's number is 0 before, and stays so beyond its length.
static cb_status compute(cb_device *device, const cb_image *image, const cb_step *step, uint32_t limbs,
                         uint32_t *out) {
    const uint32_t *a = STEP(step->operands[0]), *b = STEP(step->operands[1]);
    const uint32_t of_a = image->lengths[step->operands[0]], of_b = image->lengths[step->operands[1]];
    switch (step->op) {
        case CB_STEP_CONSTANT:
            cb_read_words(out, step->constant, limbs);
            break;
        case CB_STEP_SCALAR:
            cb_copy(out, step->value ? OPERAND(E) : OPERAND(K), limbs);
            break;
        case CB_STEP_RANDOM:
            return draw_bits(device, step->value, out, limbs);
        case CB_STEP_ADD:
            cb_add(out, a, b, limbs);
            break;
        case CB_STEP_SUBTRACT:
            cb_subtract(out, a, b, limbs);
            break;
        case CB_STEP_MULTIPLY:
            cb_product(out, limbs, a, of_a, b, of_b);
            break;
        case CB_STEP_AND:
            for (size_t i = 0; i < limbs; i++) out[i] = a[i] & b[i];
            break;
        case CB_STEP_SHIFT:
            cb_words_at(out, limbs, a, limbs, (int32_t)step->value);
            break;
        case CB_STEP_LESS:
            out[0] = cb_less(a, b, cb_greater(of_a, of_b));
            break;
        case CB_STEP_EQUAL:
            out[0] = cb_equal(a, b, cb_greater(of_a, of_b));
            break;
        case CB_STEP_SELECT:
            cb_select(out, a[0] & 1, b, STEP(step->operands[2]), limbs);
            break;
    }
    return CB_OK;
}

static cb_status evaluate(cb_device *device, const cb_image *image) {
    const uint8_t *at = image->sections[CB_SECTION_STEPS].at;
    cb_status status = CB_OK;
    for (uint32_t i = 0; i < image->steps && !status; i++) {
        cb_step step;
        at = cb_read_step(at, image, &step);
        status = compute(device, image, &step, image->lengths[i], STEP(i));
    }
    return status;
}

static void flip(uint32_t *words, uint32_t digit, uint32_t bits) {
    words[digit / 2] ^= bits << digit % 2 * 16;
}

// XORs a random byte into both bytes of each digit.
static cb_status mask(cb_device *device, uint32_t *words, uint32_t first, uint32_t count) {
    int failed = 0;
    for (uint32_t left = count, part; left && !failed; left -= part, first += part) {
        const uint8_t *byte = BYTES, *const end = byte + (part = cb_lesser(left, MOST_BYTES));
        uint32_t *word = words + first / 2;
        failed = draw_bytes(device, part);
        if (first % 2) *word++ ^= 0x1010000u * *byte++;
        for (const uint8_t *const whole = end - (end - byte) % 2; byte != whole; byte += 2)
            *word++ ^= 0x101 * (byte[0] | (uint32_t)byte[1] << 16);
        if (byte < end) *word ^= 0x101u * *byte;
    }
    cb_wipe(device->work.bytes, (cb_lesser(count, MOST_BYTES) + 3) / 4);
    return failed ? CB_NO_RANDOMNESS : CB_OK;
}

static uint32_t turned(uint32_t word, uint32_t bits) { return word >> bits % 32 | word << (0u - bits) % 32; }

// The 32 bits of a tap's number from its own, plus an offset, on.
static uint32_t window(const cb_device *device, const cb_image *image, const cb_tap *tap, uint32_t offset) {
    return cb_word_at(STEP(tap->number), image->wide_limbs, (int32_t)(tap->bit + offset));
}

// Every `step`th round from `round` on, whose digits all stand in the same half of their words.
static void apply(const cb_device *device, const cb_image *image, const cb_digit_run *run, const cb_tap *tap,
                  uint32_t *words, uint32_t first, uint32_t round, uint32_t step) {
    const uint32_t digit = first + round * run->size + tap->place, mask = tap->mask << digit % 2 * 16;
    const uint32_t stride = step * tap->stride, down = stride >> 31, one = cb_opaque(1);
    const uint32_t span = 31 / cb_greater(1, down ? 0u - stride : stride) + 1;
    const size_t leap = step * run->size / 2;
    for (size_t at = digit / 2; round < run->rounds; round += span * step) {
        // Each turn by the stride brings the next round's bit to the bottom.
        uint32_t bits = turned(window(device, image, tap, round * tap->stride - 31 * down), 31 * down);
        const size_t end = at + leap * cb_lesser(span, (run->rounds - round + step - 1) >> (step - 1));
        for (; at != end; at += leap, bits = turned(bits, stride)) words[at] ^= mask * (bits & one);
    }
}

// A ladder's run is by far the longest: a digit a round, from two taps that go down a bit at a time.
static int is_ladder(const cb_digit_run *run, uint32_t first) {
    if (run->size != 1 || run->tap_count != 2 || first % 2) return 0;
    const cb_tap one = cb_tap_at(run, 0), other = cb_tap_at(run, 1);
    return one.mask == other.mask && (one.stride & other.stride) == UINT32_MAX;
}

// Both taps, and both digits of a word, at once.
static void apply_ladder(const cb_device *device, const cb_image *image, const cb_digit_run *run,
                         uint32_t *word) {
    const cb_tap one = cb_tap_at(run, 0), other = cb_tap_at(run, 1);
    for (uint32_t round = 0; round < run->rounds; round += 32) {
        const uint32_t count = cb_lesser(32, run->rounds - round), *const end = word + (count + 1) / 2;
        uint32_t bits =
            window(device, image, &one, 0u - round - 31) ^ window(device, image, &other, 0u - round - 31);
        for (bits &= UINT32_MAX << (32 - count); word != end; bits <<= 2)
            *word++ ^= one.mask * (bits >> 31 | (bits >> 14 & 0x10000));
    }
}

static void apply_taps(const cb_device *device, const cb_image *image, const cb_digit_run *run,
                       uint32_t *words, uint32_t first) {
    const uint32_t step = 1 + run->size % 2;
    for (uint32_t i = 0; i < run->tap_count; i++) {
        const cb_tap tap = cb_tap_at(run, i);
        for (uint32_t round = 0; round < cb_lesser(step, run->rounds); round++)
            apply(device, image, run, &tap, words, first, round, step);
    }
}

static cb_status append_run(cb_device *device, const cb_image *image, cb_digit_run *run, cb_digits *digits) {
    const uint32_t first = digits->count;
    // Only a variable-time program has an `until`. Its engine branches on the digits too.
    if (run->until) run->rounds = cb_lesser(run->rounds, cb_length(STEP(run->until - 1), image->wide_limbs));
    digits->count += run->rounds * run->size;

    for (uint32_t place = 0; place < run->size; place++) {
        const uint32_t base = cb_word(run->bases, place);
        for (uint32_t at = first + place; base && at < digits->count; at += run->size)
            flip(digits->words, at, base);
    }
    if (is_ladder(run, first))
        apply_ladder(device, image, run, digits->words + first / 2);
    else
        apply_taps(device, image, run, digits->words, first);
    if (run->masked && mask(device, digits->words, first, digits->count - first)) return CB_NO_RANDOMNESS;
    for (uint32_t at = first; run->until && at < digits->count; at++) {
        const uint32_t chosen = digits->words[at / 2] >> (at % 2 * 16 + 6) & 3;
        if (chosen < 3) digits->cycles += image->header[CB_HEADER_CASE_0_CYCLES + chosen];
    }
    return CB_OK;
}

cb_status cb_recode(cb_device *device, const cb_image *image, cb_digits *digits) {
    const cb_words *runs = &image->sections[CB_SECTION_RUNS];
    cb_status status = evaluate(device, image);
    for (const uint8_t *at = runs->at; at != runs->at + 4 * (size_t)runs->left && !status;) {
        cb_digit_run run;
        at = cb_read_run(at, &run);
        status = append_run(device, image, &run, digits);
    }
    cb_wipe(device->work.scratch, image->steps * image->wide_limbs);
    return status;
}
