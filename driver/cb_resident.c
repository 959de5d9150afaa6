#include "cb_resident.h"

static cb_resident *find(cb_memory *memory, const uint8_t *bytes) {
    for (uint32_t i = 0; i < memory->programs; i++)
        if (memory->program[i].bytes == bytes) return &memory->program[i];
    return NULL;
}

const cb_resident *cb_held(const cb_memory *memory, const uint8_t *bytes) {
    for (uint32_t i = 0; i < memory->programs; i++)
        if (memory->program[i].bytes == bytes && !memory->program[i].doubted) return &memory->program[i];
    return NULL;
}

void cb_doubt(cb_memory *memory, const uint8_t *bytes) {
    cb_resident *program = find(memory, bytes);
    if (program) program->doubted = 1;
}

void cb_evict_all(cb_memory *memory) {
    memory->programs = memory->segments = memory->words = memory->last_secret = 0;
}

void cb_evict(cb_memory *memory, const uint8_t *bytes) {
    if (find(memory, bytes)) cb_evict_all(memory);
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

void cb_link_image(cb_memory *memory, const cb_image *image, cb_linked *linked) {
    uint32_t words = image->sections[CB_SECTION_INSTRUCTIONS].left / 2;
    cb_resident *program = find(memory, image->bytes);
    int fits = place_segments(memory, image, linked);
    if (program) {
        linked->unsent = UINT32_MAX;
    } else {
        if (!fits || memory->programs == CB_MAX_PROGRAMS ||
            memory->words + words > image->shape[CB_SHAPE_WORDS]) {
            cb_evict_all(memory);
            place_segments(memory, image, linked);
        }
        program = &memory->program[memory->programs++];
        program->bytes = image->bytes;
        program->entry = (uint16_t)memory->words;
        memory->words += words;
        memory->last_secret = linked->last_secret;
    }
    program->doubted = 0;
    linked->entry = program->entry;
}

static uint32_t moved(const cb_linked *linked, uint32_t named) {
    for (uint32_t i = 0; i < linked->segments; i++)
        if (named - linked->named[i] < linked->sizes[i]) return named - linked->named[i] + linked->placed[i];
    return named;
}

// A wrong parity stays wrong.
void cb_relocate(const cb_linked *linked, uint32_t instruction[2]) {
    uint32_t low = instruction[0], high = instruction[1], changed;
    uint32_t control = CB_GET(CB_INSTRUCTION_CONTROL, high);
    if (control == CB_CONTROL_LOOP || control == CB_CONTROL_JUMP ||
        (control >= CB_CONTROL_JUMP_IF_BIT6 && control <= CB_CONTROL_JUMP_IF_LAST_FLAG))
        high = (high & ~CB_PUT(CB_INSTRUCTION_AMOUNT, ~0u)) |
               CB_PUT(CB_INSTRUCTION_AMOUNT, CB_GET(CB_INSTRUCTION_AMOUNT, high) + linked->entry);
    if (CB_GET(CB_INSTRUCTION_OP, high))
        low = (low & ~(CB_PUT(CB_INSTRUCTION_A, ~0u) | CB_PUT(CB_INSTRUCTION_B, ~0u))) |
              CB_PUT(CB_INSTRUCTION_A, moved(linked, CB_GET(CB_INSTRUCTION_A, low))) |
              CB_PUT(CB_INSTRUCTION_B, moved(linked, CB_GET(CB_INSTRUCTION_B, low)));
    changed = low ^ high ^ instruction[0] ^ instruction[1];
    for (int half = 16; half; half /= 2) changed ^= changed >> half;
    instruction[0] = low;
    instruction[1] = high ^ CB_PUT(CB_INSTRUCTION_PARITY, changed);
}
