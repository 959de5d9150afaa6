// Where programs and their constants stand in an engine. host/curvebench/device/memory.py does the same.

#ifndef CB_RESIDENT_H
#define CB_RESIDENT_H

#include "curvebench.h"

// Null unless the engine holds the image, and the host trusts that copy.
const cb_resident *cb_holds(const cb_memory *memory, const cb_image *image);
// The next request that loads an image which it does not: writes its payload and kind, and returns the
// length. The first gives the image a place, if need be that of all the others. No other image may come
// between.
uint32_t cb_write_load(cb_memory *memory, const cb_image *image, uint32_t *payload, uint32_t *kind);
// The image must be sent again, with every segment.
void cb_doubt(cb_memory *memory, const cb_image *image);
// Its bytes may change. If the engine holds them, nothing known of it still holds.
void cb_evict(cb_memory *memory, const cb_image *image);
void cb_evict_all(cb_memory *memory);

#endif
