#include "cb_job.h"

#include "cb_message.h"
#include "cb_number.h"
#include "cb_recode.h"

#define PREAMBLE 3

static uint32_t engine_of(const cb_device *device, const cb_image *image) {
    return device->slots[image->header[CB_HEADER_OPERATION]].engine;
}

// As many messages as it takes to store a section's items, of `size` words each, from address `first` on.
static cb_status store(cb_device *device, uint32_t engine, uint32_t kind, uint32_t first, cb_words words,
                       uint32_t size) {
    cb_status status = CB_OK;
    while (words.left && !status) {
        uint32_t count = 0, items = 0;
        for (; count < words.left && count + size + 2 <= CB_REQUEST_LENGTH_MASK; items++) count += size;
        cb_begin(device, kind, 1u << engine, 1 + count);
        cb_put(device, first);
        while (count--) cb_put(device, cb_take(&words));
        status = cb_confirm(device, kind);
        first += items;
    }
    return status;
}

cb_status cb_send_program(cb_device *device, const cb_image *image) {
    uint32_t engine = engine_of(device, image);
    uint32_t head = CB_PUT(CB_PROGRAM_INPUTS, image->sections[CB_SECTION_OPERANDS].left) |
                    CB_PUT(CB_PROGRAM_OUTPUTS, 2 * image->results) |
                    CB_PUT(CB_PROGRAM_LAST_SECRET, image->header[CB_HEADER_LAST_SECRET]);
    cb_status status;
    if (device->held[engine] == image->bytes) return CB_OK;
    status = store(device, engine, CB_KIND_REGISTERS, CB_REGISTER_COUNT - image->constants,
                   image->sections[CB_SECTION_CONSTANTS], image->element_words);
    if (!status)
        status = store(device, engine, CB_KIND_PROGRAM, head, image->sections[CB_SECTION_INSTRUCTIONS], 2);
    device->held[engine] = status ? NULL : image->bytes;
    return status;
}

void cb_distrust_program(cb_device *device, const cb_image *image) {
    device->held[engine_of(device, image)] = NULL;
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
           image->header[CB_HEADER_BRANCH_CYCLES] * (flags >> CB_FORMAT_BRANCH_FLAG & 1);
}

static void send_job(cb_device *device, const cb_image *image) {
    cb_words operands = image->sections[CB_SECTION_OPERANDS];
    const uint16_t *digits = device->work.digits;
    uint32_t count = device->work.digit_count;
    cb_begin(device, CB_KIND_JOB, 1u << engine_of(device, image),
             1 + operands.left * image->element_words + (count + 1) / 2);
    cb_put(device, 2 * cycles(device, image, UINT32_MAX));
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
    cb_status status = cb_await(device, CB_KIND_JOB, &payload);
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
