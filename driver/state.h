// What curvebench.h needs so that a caller can hold a cb_device and a cb_job. Every member is the driver's
// own.

#ifndef CURVEBENCH_STATE_H
#define CURVEBENCH_STATE_H

#include "cb_image.h"
#include "layout.h"

// A blinded scalar has half as many bits again, and an element up to 128 bits of headroom.
#define CB_WIDE_LIMBS ((CB_MAX_BITS + (CB_MAX_BITS > 256 ? CB_MAX_BITS / 2 : 128)) / 32 + 2)
#define CB_GREATER(a, b) ((a) > (b) ? (a) : (b))
#define CB_CLUSTER_ENGINES 16
#define CB_MAX_PROGRAMS 8
#define CB_MAX_STORED 32
#define CB_MAX_INPUTS 16
#define CB_MAX_RESULTS 5
#define CB_SPARES 3
// A job's messages, with their heads and their CRC. The counters fit too.
#define CB_REQUEST_WORDS (4 + CB_MAX_INPUTS * CB_WIDE_LIMBS + CB_DIGIT_COUNT / 2)
#define CB_RESPONSE_WORDS (9 + 4 * CB_CLUSTER_ENGINES + 2 * CB_MAX_RESULTS * CB_WIDE_LIMBS)

typedef struct {
    cb_job *first, *last;
} cb_list;

// What a job asks for.
typedef struct {
    // The first puts the operands into the work's numbers. The second judges the results there, given a bit
    // for each report that holds, and returns CB_PENDING if the job needs another run.
    cb_status (*begin)(cb_device *device, cb_job *job, const cb_image *image);
    cb_status (*conclude)(cb_device *device, cb_job *job, const cb_image *image, uint32_t reports);
    // Null, or gives a signature its nonce.
    cb_status (*nonce)(cb_device *device, cb_job *job, const cb_image *image);
    cb_operation operation;
    const char *curve;
    size_t size, message_bytes;
    const uint8_t *secret, *given_nonce, *point, *message, *signature;
    const cb_hash *hash;
    uint8_t *output, *private_output;
} cb_task;

typedef struct {
    cb_task task;
    cb_operation operation;  // Of the next run.
    cb_job *next;
    uint32_t ticket;     // Its place among all submissions.
    uint32_t runs;       // That were concluded.
    uint32_t rejection;  // The reports that a second run must confirm,
    uint32_t reload;     // on a program that is loaded afresh.
    cb_status refusal;   // Its status, once recovery has ended.
    // Of the engine that has it, and of its request.
    uint32_t slot, engine, kind, tag, cycles;

    // Wiped as the job ends.
    struct {
        uint32_t digits_crc, numbers[2][CB_LIMBS];
    } kept;
    uint8_t encodings[2][32];
} cb_job_state;

typedef struct {
    cb_image image;  // Without bytes in a free slot.
    uint32_t loaded, engines;
    // A ring of the slots that serve one operation on one curve. Their jobs wait in the lowest.
    uint32_t sibling, lowest;
    cb_list waiting;
} cb_slot;

typedef struct {
    const cb_image *image;
    uint16_t entry, doubted;
} cb_resident;

typedef struct {
    const uint8_t *elements;
    uint16_t size, alignment, first;
} cb_stored;

// An image on its way into an engine.
typedef struct {
    cb_resident *program;  // Null once all of it has gone.
    uint32_t last_secret, segments;
    uint32_t unsent;  // A bit for each segment that the engine lacks.
    uint32_t sent;    // Of the first such segment's elements, or else of the instructions.
    uint16_t named[CB_FORMAT_MAX_SEGMENTS], placed[CB_FORMAT_MAX_SEGMENTS], sizes[CB_FORMAT_MAX_SEGMENTS];
} cb_linked;

// What an engine holds.
typedef struct {
    uint32_t programs, segments, words, last_secret;
    cb_resident program[CB_MAX_PROGRAMS];
    cb_stored segment[CB_MAX_STORED];
    cb_linked linked;
} cb_memory;

typedef struct {
    uint32_t description;  // Its CRC.
    uint32_t busy;         // The requests in flight, by the contexts that they take.
    cb_job *next;          // A job that waits for this engine, and keeps others from it.
    cb_memory memory;
} cb_engine;

typedef enum {
    CB_CLOSED,
    CB_GREETING,
    CB_DESCRIBING,
    CB_RESETTING,
    CB_SERVING,
    CB_COUNTING,
    // Recovery, which goes on with CB_RESETTING, or with CB_GREETING if that has never ended.
    CB_DRAINING,
    CB_SEEKING_HELLO,
    CB_SEEKING_COUNTERS
} cb_phase;

struct cb_device {
    cb_link link;  // One of these two.
    cb_port port;
    cb_random random;
    uint32_t serial, cycles;
    uint64_t sent, received, loaded;

    struct {
        cb_phase phase;
        uint32_t present, greeted, attempts, engine;
        uint32_t asked, tag;  // The session's own request.
        cb_status failure;
        cb_counters *counters;
    } session;

    uint32_t engine_count, slot_count, loads;
    cb_engine engines[CB_MAX_ENGINES];
    cb_slot slots[CB_MAX_IMAGES];

    // An unfinished job is in a slot's list, is an engine's next, is in flight or is refused.
    // While its program is being loaded, it is both the next and in flight.
    uint32_t tickets, waiting, assigned;
    cb_list in_flight, refused, finished;

    // All zeros whenever no job is unfinished. Only the two messages outlast a call.
    struct {
        struct {
            uint32_t length, sent, words[CB_REQUEST_WORDS];
        } request;
        struct {
            uint32_t filled, left, crc, text_crc, strays, words[CB_RESPONSE_WORDS];
        } response;
        // Each is as long as the image says, and stands right after the last.
        uint32_t numbers[(CB_OPERANDS + CB_MAX_RESULTS + CB_SPARES) * CB_LIMBS];
        uint32_t
            scratch[CB_GREATER(CB_MAX_STEPS * CB_WIDE_LIMBS, 64 + CB_REQUEST_WORDS)];  // For steps, or a CRC.
        uint32_t bytes[85 + 2 * CB_LIMBS];  // Random ones, or the 337 and two numbers of RFC 6979.
    } work;
};

#endif
