#include "cb_job.h"

#include "cb_message.h"
#include "cb_number.h"
#include "cb_recode.h"
#include "cb_resident.h"

#define PREAMBLE 3

static uint32_t engine_of(const cb_device *device, const cb_image *image) {
    return device->slots[image->header[CB_HEADER_OPERATION]].engine;
}

// As many messages as it takes to store a section's items, of `size` words each, from address `first` on.
// With `linked`, they are instructions.
static cb_status store(cb_device *device, uint32_t engine, uint32_t kind, uint32_t first, cb_words words,
                       uint32_t size, const cb_linked *linked) {
    cb_status status = CB_OK;
    while (words.left && !status) {
        uint32_t count = 0, items = 0;
        for (; count < words.left && count + size + 2 <= CB_REQUEST_LENGTH_MASK; items++) count += size;
        cb_begin(device, kind, 1u << engine, 1 + count);
        cb_put(device, first);
        for (; count && linked; count -= 2) {
            uint32_t instruction[2];
            instruction[0] = cb_take(&words);
            instruction[1] = cb_take(&words);
            cb_relocate(linked, instruction);
            cb_put(device, instruction[0]);
            cb_put(device, instruction[1]);
        }
        while (count--) cb_put(device, cb_take(&words));
        status = cb_confirm(device, kind);
        first += items;
    }
    return status;
}

cb_status cb_send_program(cb_device *device, const cb_image *image) {
    uint32_t engine = engine_of(device, image);
    cb_memory *memory = &device->memories[engine];
    cb_words constants = image->sections[CB_SECTION_CONSTANTS];
    cb_status status = CB_OK;
    cb_linked linked;
    if (cb_held(memory, image->bytes)) return CB_OK;
    cb_link_image(memory, image, &linked);
    for (uint32_t i = 0; i < linked.segments && !status; i++) {
        cb_segment segment;
        cb_take_segment(&constants, image, &segment);
        if (linked.unsent >> i & 1)
            status = store(device, engine, CB_KIND_REGISTERS, linked.placed[i], segment.elements,
                           image->element_words, NULL);
    }
    if (!status)
        status = store(
            device, engine, CB_KIND_PROGRAM,
            CB_PUT(CB_PROGRAM_LAST_SECRET, linked.last_secret) | CB_PUT(CB_PROGRAM_ADDRESS, linked.entry),
            image->sections[CB_SECTION_INSTRUCTIONS], 2, &linked);
    if (status) cb_evict_all(memory);
    return status;
}

void cb_distrust_program(cb_device *device, const cb_image *image) {
    cb_doubt(&device->memories[engine_of(device, image)], image->bytes);
}

// One random factor, which cancels in the signature.
static cb_status mask_operands(cb_device *device, const cb_image *image) {
    uint32_t limbs = (image->header[CB_HEADER_SIZE] + 3) / 4;
    cb_number *factor = OPERAND(SCALE);
    if (cb_draw(device, &image->n, factor)) return CB_NO_RANDOMNESS;
    cb_montgomery(OPERAND(MASKED_E), OPERAND(E), factor, &image->n, limbs);
    cb_montgomery(OPERAND(MASKED_D), OPERAND(D), factor, &image->n, limbs);
    cb_montgomery(OPERAND(MASKED_K), OPERAND(K), factor, &image->n, limbs);
    return CB_OK;
}

static cb_status draw_operands(cb_device *device, const cb_image *image) {
    cb_words operands = image->sections[CB_SECTION_OPERANDS];
    uint32_t wanted = 0;
    while (operands.left) wanted |= 1u << cb_take(&operands);
    if (wanted >> CB_OPERAND_MASKED_E && mask_operands(device, image)) return CB_NO_RANDOMNESS;
    return wanted >> CB_OPERAND_SCALE & 1 ? cb_draw(device, &image->p, OPERAND(SCALE)) : CB_OK;
}

static uint32_t cycles(const cb_device *device, const cb_image *image, uint32_t flags) {
    return image->header[CB_HEADER_CYCLES] + device->work.cycles +
           image->header[CB_HEADER_BRANCH_CYCLES] * (flags >> (image->shape[CB_SHAPE_FLAGS] - 1) & 1);
}

static uint32_t job_kind(const cb_image *image) {
    return image->header[CB_HEADER_LAST_SECRET] < image->shape[CB_SHAPE_WINDOW] ? CB_KIND_JOB
                                                                                : CB_KIND_WIDE_JOB;
}

static uint32_t job_head(const cb_device *device, const cb_image *image) {
    uint32_t limit = 0;
    while ((uint32_t)1 << (CB_LEAST_LIMIT + limit) < 2 * cycles(device, image, UINT32_MAX) &&
           limit < CB_JOB_LIMIT_MASK)
        limit++;
    return CB_PUT(CB_JOB_ADDRESS, cb_held(&device->memories[engine_of(device, image)], image->bytes)->entry) |
           CB_PUT(CB_JOB_INPUTS, image->sections[CB_SECTION_OPERANDS].left) |
           CB_PUT(CB_JOB_OUTPUTS, 2 * image->results) | CB_PUT(CB_JOB_LIMIT, limit);
}

static void send_job(cb_device *device, const cb_image *image) {
    cb_words operands = image->sections[CB_SECTION_OPERANDS];
    const uint16_t *digits = device->work.digits;
    uint32_t count = device->work.digit_count;
    cb_begin(device, job_kind(image), 1u << engine_of(device, image),
             1 + operands.left * image->element_words + (count + 1) / 2);
    cb_put(device, job_head(device, image));
    while (operands.left) {
        const cb_number *number = &device->work.operands[cb_take(&operands)];
        for (uint32_t i = 0; i < image->element_words; i++)
            cb_put(device, cb_word_at(number, (int32_t)(32 * i) - (int32_t)image->header[CB_HEADER_SHIFT]));
    }
    for (uint32_t i = 0; i < count; i += 2)
        cb_put(device, digits[i] | (i + 1 < count ? (uint32_t)digits[i + 1] << 16 : 0));
}

// Returns 0 if the two copies are equal, and no wider than a number.
static uint32_t receive_outputs(cb_device *device, const cb_image *image) {
    cb_number *outputs = device->work.outputs;
    uint32_t wrong = 0;
    for (int copy = 0; copy < 2; copy++) {
        for (uint32_t i = 0; i < image->results; i++) {
            if (!copy) cb_set(outputs + i, 0);
            for (uint32_t j = 0; j < image->element_words; j++) {
                uint32_t word = cb_get(device);
                if (!copy && j < CB_LIMBS) outputs[i].limb[j] = word;
                wrong |= word ^ (j < CB_LIMBS ? outputs[i].limb[j] : 0);
            }
            if (copy) cb_shift(outputs + i, outputs + i, image->header[CB_HEADER_SHIFT]);
        }
    }
    return wrong;
}

static uint32_t reports_of(const cb_image *image, uint32_t flags) {
    cb_words words = image->sections[CB_SECTION_REPORTS];
    uint32_t reports = 0;
    while (words.left) {
        uint32_t report = cb_take(&words), flag = cb_take(&words);
        if ((flags >> flag & 1) == cb_take(&words)) reports |= 1u << report;
    }
    return reports;
}

static cb_status receive_job(cb_device *device, const cb_image *image, uint32_t *reports) {
    uint32_t payload, flags, spent, wrong, crc = CB_CRC_START;
    cb_status status = cb_await(device, job_kind(image), &payload);
    if (status) return status;
    if (payload != PREAMBLE + 2 * image->results * image->element_words) return CB_FAULT;
    for (uint32_t i = 0; i < device->work.digit_count; i++) crc = cb_crc(crc, device->work.digits[i]);
    flags = cb_get(device);
    spent = cb_get(device);
    wrong = cb_get(device) ^ crc;
    wrong |= receive_outputs(device, image);
    if ((status = cb_end(device)) != CB_OK) return status;
    if (flags >> 16 != (~flags & 0xffff) || spent != cycles(device, image, flags) ||
        cb_public(cb_nonzero(wrong)))
        return CB_FAULT;
    device->cycles = spent;
    *reports = reports_of(image, flags);
    return CB_OK;
}

cb_status cb_run_job(cb_device *device, const cb_image *image, uint32_t *reports) {
    cb_status status = draw_operands(device, image);
    if (!status) status = cb_recode(device, image);
    if (!status) status = cb_send_program(device, image);
    if (status) return status;
    send_job(device, image);
    return receive_job(device, image, reports);
}
