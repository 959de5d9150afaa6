#include "cb_job.h"

#include "cb_crc.h"
#include "cb_number.h"
#include "cb_recode.h"
#include "cb_resident.h"

// The words before a response's results: the flags, the cycles, and the digits' CRC.
#define PREAMBLE 3

cb_task *cb_describe(cb_job *job, cb_operation operation, const char *curve, size_t size) {
    cb_task *task = &job->state.task;
    job->user = NULL;
    task->operation = operation;
    task->curve = curve;
    task->size = size;
    task->nonce = NULL;
    task->secret = task->given_nonce = task->point = task->message = task->signature = NULL;
    task->message_bytes = 0;
    task->hash = NULL;
    task->output = task->private_output = NULL;
    return task;
}

static void wipe_numbers(cb_device *device, const cb_image *image) {
    cb_wipe(device->work.numbers, (size_t)(SPARE(CB_SPARES) - device->work.numbers));
}

static void write_operands(const cb_device *device, const cb_image *image, uint32_t *words) {
    cb_words operands = image->sections[CB_SECTION_OPERANDS];
    for (; operands.left; words += image->element_words)
        cb_words_at(words, image->element_words, NUMBER(cb_take(&operands)), image->limbs,
                    -(int32_t)image->header[CB_HEADER_SHIFT]);
}

// The engine gives the job up after at least twice its cycles.
static uint32_t head_of(const cb_device *device, const cb_job *job, const cb_image *image) {
    const uint32_t longest = job->state.cycles + image->header[CB_HEADER_BRANCH_CYCLES];
    uint32_t limit = 0;
    while ((uint32_t)1 << (CB_LEAST_LIMIT + limit) < 2 * longest && limit < CB_JOB_LIMIT_MASK) limit++;
    return CB_PUT(CB_JOB_ADDRESS, cb_holds(&device->engines[job->state.engine].memory, image)->entry) |
           CB_PUT(CB_JOB_INPUTS, image->sections[CB_SECTION_OPERANDS].left) |
           CB_PUT(CB_JOB_OUTPUTS, 2 * image->results) | CB_PUT(CB_JOB_LIMIT, limit);
}

cb_status cb_write_job(cb_device *device, cb_job *job, const cb_image *image, uint32_t *length) {
    const uint32_t before_digits = 1 + image->sections[CB_SECTION_OPERANDS].left * image->element_words;
    uint32_t *const payload = cb_payload(device);
    cb_digits digits = {payload + before_digits, 0, 0};
    cb_status status = job->state.task.begin(device, job, image);
    if (!status && TAKES(SCALE)) status = cb_draw(device, image, image->p, OPERAND(SCALE));
    if (!status) status = cb_recode(device, image, &digits);
    *length = before_digits + (digits.count + 1) / 2;
    if (status) {
        cb_wipe(payload, *length);
    } else {
        job->state.cycles = image->header[CB_HEADER_CYCLES] + digits.cycles;
        job->state.kept.digits_crc = cb_crc_of_digits(device, digits.words, digits.count);
        job->state.kind = image->takes > 1 ? CB_KIND_WIDE_JOB : CB_KIND_JOB;
        payload[0] = head_of(device, job, image);
        write_operands(device, image, payload + 1);
    }
    wipe_numbers(device, image);
    return status;
}

// Returns 0 if the two copies are equal, and no wider than a number.
static uint32_t read_results(cb_device *device, const cb_image *image, const uint32_t *words) {
    const uint32_t size = image->element_words, shift = image->header[CB_HEADER_SHIFT];
    uint32_t wrong = cb_equal(words, words + image->results * size, image->results * size) ^ 1;
    for (uint32_t i = 0; i < image->results; i++, words += size) {
        cb_words_at(OUTPUT(i), image->limbs, words, size, (int32_t)shift);
        for (uint32_t bit = shift + 32 * image->limbs; bit < 32 * size; bit += 32)
            wrong |= cb_word_at(words, size, (int32_t)bit);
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

cb_status cb_read_job(cb_device *device, cb_job *job, const cb_image *image, const cb_response *response) {
    const uint32_t *payload = response->payload, flags = payload[0], cycles = payload[1];
    const uint32_t branch =
        image->header[CB_HEADER_BRANCH_CYCLES] * (flags >> (image->shape[CB_SHAPE_FLAGS] - 1) & 1);
    cb_status status = CB_FAULT;
    uint32_t wrong;
    if (response->length != PREAMBLE + 2 * image->results * image->element_words) return CB_FAULT;
    wrong = (payload[2] ^ job->state.kept.digits_crc) | read_results(device, image, payload + PREAMBLE);
    if (flags >> 16 == (~flags & 0xffff) && cycles == job->state.cycles + branch &&
        !cb_public(cb_nonzero(wrong))) {
        job->cycles += device->cycles = cycles;
        status = job->state.task.conclude(device, job, image, reports_of(image, flags));
        job->state.runs++;
    }
    wipe_numbers(device, image);
    return status;
}
