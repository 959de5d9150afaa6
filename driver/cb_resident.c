#include "cb_resident.h"

#include "cb_message.h"
#include "cb_number.h"

static cb_resident *find(cb_memory *memory, const cb_image *image) {
    for (uint32_t i = 0; i < memory->programs; i++)
        if (memory->program[i].image == image) return &memory->program[i];
    return NULL;
}

const cb_resident *cb_holds(const cb_memory *memory, const cb_image *image) {
    for (uint32_t i = 0; i < memory->programs; i++)
        if (memory->program[i].image == image && !memory->program[i].doubted) return &memory->program[i];
    return NULL;
}

void cb_doubt(cb_memory *memory, const cb_image *image) {
    cb_resident *program = find(memory, image);
    if (program) program->doubted = 1;
}

void cb_evict_all(cb_memory *memory) {
    memory->programs = memory->segments = memory->words = memory->last_secret = 0;
    memory->linked.program = NULL;
}

void cb_evict(cb_memory *memory, const cb_image *image) {
    if (find(memory, image)) cb_evict_all(memory);
}

static const cb_stored *equal(const cb_memory *memory, const cb_segment *segment) {
    for (const cb_stored *stored = memory->segment; stored < memory->segment + memory->segments; stored++) {
        uint32_t at = 0, bytes = 4 * segment->elements.left;
        if (stored->size != segment->size || stored->alignment != segment->alignment) continue;
        while (at < bytes && stored->elements[at] == segment->elements.at[at]) at++;
        if (at == bytes) return stored;
    }
    return NULL;
}

// The highest place that is free, or 0 if there is none.
static uint32_t room(const cb_memory *memory, const cb_segment *segment, uint32_t top) {
    for (;;) {
        uint32_t first = top < segment->size ? 0 : (top - segment->size) & (0u - segment->alignment),
                 clash = top;
        for (const cb_stored *other = memory->segment; other < memory->segment + memory->segments; other++)
            if (other->first < first + segment->size && first < other->first + other->size &&
                other->first < clash)
                clash = other->first;
        if (!first || clash == top) return first;
        top = clash;
    }
}

// Returns 0 if they do not all fit.
static int place_segments(cb_memory *memory, const cb_image *image, cb_linked *linked) {
    cb_words words = image->sections[CB_SECTION_CONSTANTS];
    uint32_t named = image->shape[CB_SHAPE_REGISTERS], lowest = named;
    linked->last_secret = image->header[CB_HEADER_LAST_SECRET];
    if (memory->last_secret > linked->last_secret) linked->last_secret = memory->last_secret;
    for (linked->segments = linked->unsent = 0; words.left; linked->segments++) {
        cb_segment segment;
        const cb_stored *stored;
        cb_take_segment(&words, image, &segment);
        if (!(stored = equal(memory, &segment))) {
            cb_stored fresh = {segment.elements.at, (uint16_t)segment.size, (uint16_t)segment.alignment,
                               (uint16_t)room(memory, &segment, image->shape[CB_SHAPE_REGISTERS])};
            if (memory->segments == CB_MAX_STORED) return 0;
            memory->segment[memory->segments] = fresh;
            stored = &memory->segment[memory->segments++];
            linked->unsent |= 1u << linked->segments;
        }
        named = (named - segment.size) & (0u - segment.alignment);
        linked->named[linked->segments] = (uint16_t)named;
        linked->placed[linked->segments] = stored->first;
        linked->sizes[linked->segments] = stored->size;
    }
    for (uint32_t i = 0; i < memory->segments; i++)
        if (memory->segment[i].first < lowest) lowest = memory->segment[i].first;
    return lowest >= cb_first_shared(image, linked->last_secret);
}

static void link_image(cb_memory *memory, const cb_image *image, cb_linked *linked) {
    uint32_t words = image->sections[CB_SECTION_INSTRUCTIONS].left / 2;
    cb_resident *program = find(memory, image);
    int fits = place_segments(memory, image, linked);
    if (program) {
        linked->unsent = (1u << linked->segments) - 1;
    } else {
        if (!fits || memory->programs == CB_MAX_PROGRAMS ||
            memory->words + words > image->shape[CB_SHAPE_WORDS]) {
            cb_evict_all(memory);
            place_segments(memory, image, linked);
        }
        program = &memory->program[memory->programs++];
        program->image = image;
        program->entry = (uint16_t)memory->words;
        memory->words += words;
        memory->last_secret = linked->last_secret;
    }
    program->doubted = 1;
    linked->program = program;
    linked->sent = 0;
}

static uint32_t moved(const cb_linked *linked, uint32_t named) {
    for (uint32_t i = 0; i < linked->segments; i++)
        if (named - linked->named[i] < linked->sizes[i]) return named - linked->named[i] + linked->placed[i];
    return named;
}

// A wrong parity stays wrong.
static void relocate(const cb_linked *linked, uint32_t instruction[2]) {
    uint32_t low = instruction[0], high = instruction[1], changed;
    uint32_t control = CB_GET(CB_INSTRUCTION_CONTROL, high);
    if (control == CB_CONTROL_LOOP || control == CB_CONTROL_JUMP ||
        (control >= CB_CONTROL_JUMP_IF_BIT6 && control <= CB_CONTROL_JUMP_IF_LAST_FLAG))
        high = (high & ~CB_PUT(CB_INSTRUCTION_AMOUNT, ~0u)) |
               CB_PUT(CB_INSTRUCTION_AMOUNT, CB_GET(CB_INSTRUCTION_AMOUNT, high) + linked->program->entry);
    if (CB_GET(CB_INSTRUCTION_OP, high))
        low = (low & ~(CB_PUT(CB_INSTRUCTION_A, ~0u) | CB_PUT(CB_INSTRUCTION_B, ~0u))) |
              CB_PUT(CB_INSTRUCTION_A, moved(linked, CB_GET(CB_INSTRUCTION_A, low))) |
              CB_PUT(CB_INSTRUCTION_B, moved(linked, CB_GET(CB_INSTRUCTION_B, low)));
    changed = low ^ high ^ instruction[0] ^ instruction[1];
    for (int half = 16; half; half /= 2) changed ^= changed >> half;
    instruction[0] = low;
    instruction[1] = high ^ CB_PUT(CB_INSTRUCTION_PARITY, changed);
}

static uint32_t write_constants(cb_linked *linked, const cb_image *image, uint32_t *payload) {
    cb_words words = image->sections[CB_SECTION_CONSTANTS];
    const uint32_t size = image->element_words;
    uint32_t index = 0, count;
    cb_segment segment;
    for (cb_take_segment(&words, image, &segment); !(linked->unsent >> index & 1); index++)
        cb_take_segment(&words, image, &segment);
    count = cb_lesser(segment.size - linked->sent, (CB_PAYLOAD_WORDS - 1) / size);
    payload[0] = linked->placed[index] + linked->sent;
    cb_read_words(payload + 1, segment.elements.at + 4 * linked->sent * size, count * size);
    if ((linked->sent += count) == segment.size) {
        linked->unsent ^= 1u << index;
        linked->sent = 0;
    }
    return 1 + count * size;
}

static uint32_t write_instructions(cb_linked *linked, const cb_image *image, uint32_t *payload) {
    const cb_words *words = &image->sections[CB_SECTION_INSTRUCTIONS];
    const uint32_t count = cb_lesser(words->left / 2 - linked->sent, (CB_PAYLOAD_WORDS - 1) / 2);
    payload[0] = CB_PUT(CB_PROGRAM_LAST_SECRET, linked->last_secret) |
                 CB_PUT(CB_PROGRAM_ADDRESS, linked->program->entry + linked->sent);
    cb_read_words(payload + 1, words->at + 4 * 2 * linked->sent, 2 * count);
    for (uint32_t i = 0; i < count; i++) relocate(linked, payload + 1 + 2 * i);
    if ((linked->sent += count) == words->left / 2) {
        linked->program->doubted = 0;
        linked->program = NULL;
    }
    return 1 + 2 * count;
}

uint32_t cb_write_load(cb_memory *memory, const cb_image *image, uint32_t *payload, uint32_t *kind) {
    cb_linked *linked = &memory->linked;
    if (!linked->program) link_image(memory, image, linked);
    *kind = linked->unsent ? CB_KIND_REGISTERS : CB_KIND_PROGRAM;
    return linked->unsent ? write_constants(linked, image, payload)
                          : write_instructions(linked, image, payload);
}
