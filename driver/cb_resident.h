// Where programs and their constants stand in an engine. host/curvebench/device/memory.py does the same.

#ifndef CB_RESIDENT_H
#define CB_RESIDENT_H

#include "cb_image.h"

// An image as one engine holds it.
typedef struct {
    uint32_t entry, last_secret;
    uint32_t unsent;  // A bit for each segment that the engine lacks.
    uint32_t segments;
    uint16_t named[CB_FORMAT_MAX_SEGMENTS], placed[CB_FORMAT_MAX_SEGMENTS], sizes[CB_FORMAT_MAX_SEGMENTS];
} cb_linked;

// Null unless the engine holds the image, and the host trusts that copy.
const cb_resident *cb_held(const cb_memory *memory, const uint8_t *bytes);
// Gives the image a place, if need be that of all the others. The caller must then send it.
void cb_link_image(cb_memory *memory, const cb_image *image, cb_linked *linked);
// An instruction's two words, as they must be at that place.
void cb_relocate(const cb_linked *linked, uint32_t instruction[2]);
// The image must be sent again, with every segment.
void cb_doubt(cb_memory *memory, const uint8_t *bytes);
// The bytes at that address may change. If the engine holds them, nothing known of it still holds.
void cb_evict(cb_memory *memory, const uint8_t *bytes);
void cb_evict_all(cb_memory *memory);

#endif
