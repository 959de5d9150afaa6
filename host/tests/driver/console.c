// Calls the driver as support/console.py asks, which also serves its link, its randomness and its hash.
//
// A packet is a count of blobs, each with its length, and its first blob is a name. Every blob gets an
// allocation of exactly its size, so that a sanitizer sees any access past it.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "curvebench.h"

#ifndef SECRET
#define SECRET(address, count) ((void)0)
#define KNOWN(address, count) ((void)0)
#endif

#define MOST_BLOBS 10
#define UNTOUCHED 0xa5

typedef struct {
    uint8_t *bytes;
    uint32_t count;
} blob;

// A submitted job, which keeps its packet until it is collected.
typedef struct {
    cb_job job;
    cb_hash hash;
    uint32_t number;
    blob packet[MOST_BLOBS];
} submission;

static cb_device device;
static const uint8_t *images[256];  // The last loaded, by their number.
static uint8_t loads;

static void read_all(void *into, size_t count) {
    if (fread(into, 1, count, stdin) != count) exit(0);
}

static void read_packet(blob *blobs) {
    uint32_t count;
    memset(blobs, 0, MOST_BLOBS * sizeof *blobs);
    read_all(&count, 4);
    for (uint32_t i = 0; i < count; i++) {
        read_all(&blobs[i].count, 4);
        blobs[i].bytes = blobs[i].count ? malloc(blobs[i].count) : NULL;
        if (blobs[i].count) read_all(blobs[i].bytes, blobs[i].count);
    }
}

static void free_packet(blob *blobs) {
    for (int i = 0; i < MOST_BLOBS; i++) free(blobs[i].bytes);
}

// What leaves is known to the test. The driver's own copy stays secret.
static void write_packet(const char *name, const void *data, size_t count) {
    uint32_t head[2] = {2, (uint32_t)strlen(name)}, length = (uint32_t)count;
    uint8_t *copy = memcpy(malloc(count + 1), data, count);
    KNOWN(copy, count);
    fwrite(head, 4, 2, stdout);
    fputs(name, stdout);
    fwrite(&length, 4, 1, stdout);
    fwrite(copy, 1, count, stdout);
    fflush(stdout);
    free(copy);
}

// The answer is the bytes and, for each, whether it is secret; or nothing, for a failure.
static int ask(const char *name, void *into, size_t count) {
    uint32_t wanted = (uint32_t)count;
    blob answer[MOST_BLOBS];
    int failed;
    write_packet(name, &wanted, 4);
    read_packet(answer);
    failed = answer[0].count != count;
    for (size_t i = 0; !failed && i < count; i++) {
        ((uint8_t *)into)[i] = answer[0].bytes[i];
        if (answer[1].bytes[i]) SECRET((uint8_t *)into + i, 1);
    }
    free_packet(answer);
    return failed;
}

static int send(void *context, const uint32_t *words, size_t count) {
    write_packet("send", words, 4 * count);
    return context != &device;
}

static int receive(void *context, uint32_t *words, size_t count) {
    return context != &device || ask("receive", words, 4 * count);
}

// How many words can pass now, or whether to give up.
static int ask_count(const char *name, uint32_t given) {
    int32_t count;
    write_packet(name, &given, 4);
    read_all(&count, 4);
    return count;
}

static int put(void *context, const uint32_t *words, int count) {
    count = ask_count("room", (uint32_t)count);
    return count > 0 && send(context, words, (size_t)count) ? -1 : count;
}

static int get(void *context, uint32_t *words, int count) {
    count = ask_count("words", (uint32_t)count);
    return count > 0 && receive(context, words, (size_t)count) ? -1 : count;
}

static int await(void *context, unsigned events) { return context != &device || ask_count("wait", events); }

// The context is the hash's blob: its two sizes, and its name.
static int digest_parts(void *context, const cb_part *parts, size_t count, uint8_t *out) {
    const blob *hash = context;
    write_packet("hash", hash->bytes + 2, hash->count - 2);
    for (size_t i = 0; i < count; i++)
        if (parts[i].count) write_packet("part", parts[i].bytes, parts[i].count);
    return ask("digest", out, hash->bytes[0]);
}

static int fill(void *context, uint8_t *bytes, size_t count) { return ask(context, bytes, count); }

static int named(const blob *packet, const char *name) {
    return packet->count == strlen(name) && !memcmp(packet->bytes, name, packet->count);
}

// A byte for each engine.
static cb_status count_jobs(uint8_t *out) {
    cb_counters counters;
    const cb_status status = cb_read_counters(&device, &counters);
    for (int i = 0; !status && i < CB_MAX_ENGINES; i++) out[i] = (uint8_t)counters.jobs[i];
    return status;
}

// The packet: a name, the size, the output, a secret operand, and others.
static cb_status call(blob *packet) {
    size_t size = packet[1].bytes[0];
    uint8_t *out = packet[2].bytes, *secret = packet[3].bytes, *a = packet[4].bytes, *b = packet[5].bytes;
    uint32_t digest = packet[4].count;
    cb_link link = {&device, send, receive};
    cb_random random = {"random", size ? fill : NULL};
    SECRET(secret, packet[3].count);
    if (named(packet, "open")) return cb_open(&device, link, random);
    if (named(packet, "open-port"))
        return cb_open_port(&device, (cb_port){&device, put, get, await, NULL}, random);
    if (named(packet, "abandon")) return cb_abandon(&device), CB_OK;
    if (named(packet, "poll")) return out[0] = (uint8_t)cb_poll(&device), CB_OK;
    if (named(packet, "capacity")) return out[0] = (uint8_t)cb_capacity(&device), CB_OK;
    if (named(packet, "counters")) return count_jobs(out);
    if (named(packet, "unload")) return cb_unload(&device, images[size]);
    if (named(packet, "close")) return cb_close(&device);
    if (named(packet, "prepare")) return cb_prepare(&device, (cb_operation)size);
    if (named(packet, "generate")) return cb_generate_key(&device, size, out, out + size);
    if (named(packet, "keygen")) return cb_public_key(&device, size, secret, out);
    if (named(packet, "mul")) return cb_multiply(&device, size, secret, a, out);
    if (named(packet, "ecdh")) return cb_ecdh(&device, size, secret, a, out);
    if (named(packet, "validate")) return cb_validate(&device, size, a);
    if (named(packet, "verify")) return cb_verify(&device, size, b, a, digest, packet[6].bytes);
    if (named(packet, "xdh"))
        return size == 32 ? cb_x25519(&device, secret, a, out) : cb_xdh(&device, size, secret, a, out);
    if (!named(packet, "sign")) abort();
    SECRET(b, packet[5].count);
    return b ? cb_sign_with_nonce(&device, size, secret, b, a, digest, out)
             : cb_sign(&device, size, secret, a, digest, out);
}

// The driver keeps an image, so its bytes outlive their packet.
static cb_status load(blob *image) {
    cb_status status = cb_load(&device, image->bytes, image->count);
    if (!status) images[loads++] = image->bytes, image->bytes = NULL;
    return status;
}

// The packet is that of a call, and then: the curve, the kind of job, and the hash.
static void describe(cb_job *job, const blob *packet, const cb_hash *hash) {
    const char *curve = (const char *)packet[7].bytes;
    const size_t size = packet[1].bytes[0], count = packet[4].count;
    uint8_t *out = packet[2].bytes, *secret = packet[3].bytes, *a = packet[4].bytes, *b = packet[5].bytes;
    const blob *kind = packet + 8;
    SECRET(secret, packet[3].count);
    if (named(kind, "generate")) cb_job_generate_key(job, curve, size, out, out + size);
    if (named(kind, "keygen")) cb_job_public_key(job, curve, size, secret, out);
    if (named(kind, "ecdh")) cb_job_ecdh(job, curve, size, secret, a, out);
    if (named(kind, "sign")) cb_job_sign(job, curve, size, secret, b, a, count, out);
    if (named(kind, "xdh")) cb_job_xdh(job, size, secret, a, out);
    if (named(kind, "rfc6979")) cb_job_sign_deterministic(job, curve, size, secret, hash, a, out);
    if (named(kind, "verify")) cb_job_verify(job, curve, size, b, a, count, packet[6].bytes);
    if (named(kind, "ed25519-keygen")) cb_job_ed25519_public_key(job, hash, secret, out);
    if (named(kind, "ed25519-sign")) cb_job_ed25519_sign(job, hash, secret, a, count, out);
    if (named(kind, "ed25519-verify")) cb_job_ed25519_verify(job, hash, b, a, count, packet[6].bytes);
}

static void submit(blob *packet) {
    static uint32_t submitted;
    submission *own = malloc(sizeof *own);
    blob *hash = (blob *)memcpy(own->packet, packet, sizeof own->packet) + 9;
    if (hash->count) own->hash = (cb_hash){hash, hash->bytes[0], hash->bytes[1], digest_parts};
    describe(&own->job, packet, hash->count ? &own->hash : NULL);
    own->job.user = own;
    own->number = submitted++;
    cb_submit(&device, &own->job);
    write_packet("ok", &own->number, 4);
}

static void require_zeros(const void *memory, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (((const uint8_t *)memory)[i]) abort();
}

static void answer(cb_status status, const blob *packet) {
    if (!cb_events(&device)) require_zeros(&device.work, sizeof device.work);
    for (uint32_t i = 0; status && i < packet[2].count; i++)
        if (packet[2].bytes[i] != UNTOUCHED) abort();
    write_packet(cb_status_name(status), packet[2].count ? packet[2].bytes : packet[0].bytes,
                 status ? 0 : packet[2].count);
}

// Once it is freed, a sanitizer sees any further use of the job.
static void hand_back(cb_job *job) {
    submission *own = job ? job->user : NULL;
    if (!job) {
        write_packet("none", "", 0);
        return;
    }
    require_zeros(&job->state.kept, sizeof job->state.kept);
    write_packet("number", &own->number, 4);
    answer(job->status, own->packet);
    free_packet(own->packet);
    free(own);
}

int main(void) {
    for (;;) {
        blob packet[MOST_BLOBS];
        read_packet(packet);
        if (packet[2].count) memset(packet[2].bytes, UNTOUCHED, packet[2].count);
        if (named(packet, "submit")) {
            submit(packet);
            continue;
        }
        if (named(packet, "collect") || named(packet, "await"))
            hand_back(named(packet, "await") ? cb_await(&device) : cb_collect(&device));
        else
            answer(named(packet, "load") ? load(packet + 1) : call(packet), packet);
        free_packet(packet);
    }
}
