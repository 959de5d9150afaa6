// One request on its way out, and one response on its way in: see docs/link.md.
// Over a cb_port nothing here waits, and CB_PENDING says that the words could not all pass yet.

#ifndef CB_MESSAGE_H
#define CB_MESSAGE_H

#include "curvebench.h"

// The longest payload.
#define CB_PAYLOAD_WORDS (CB_REQUEST_WORDS - 3)

// A response whose checks hold. Of a payload that is longer than any job's, only the length is right.
typedef struct {
    uint32_t kind, tag, length;
    cb_status error;
    const uint32_t *payload;
    uint32_t text_crc;  // Of a description.
} cb_response;

// Where to write the next request's payload, once the last request has gone.
static inline uint32_t *cb_payload(cb_device *device) { return device->work.request.words + 2; }
// Makes a request of that, and returns its tag. `engines` has a bit for each that may take it.
uint32_t cb_request(cb_device *device, uint32_t kind, uint32_t engines, uint32_t length);
// The request is wiped once it has gone.
cb_status cb_send(cb_device *device);

cb_status cb_receive(cb_device *device, cb_response *response);
// Wipes the response, or what has come of it.
void cb_discard(cb_device *device);
// Drops every word up to the end of the router's answer to that request.
cb_status cb_seek(cb_device *device, uint32_t kind, uint32_t tag);

#endif
