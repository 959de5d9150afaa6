// ECDSA's signature with RFC 6979's nonce, by HMAC over the caller's hash.

#include "cb_operands.h"
#include "cb_recode.h"

#define MOST_SIZE 64
#define MOST_BLOCK 144

// The generator of section 3.2, whose bytes lie in the work's.
typedef struct {
    const cb_hash *hash;
    uint8_t *key, *value, *inner, *pad, *text;
    int failed;
} generator;

// Of the value, and `count` bytes of the text.
static void hmac(generator *g, size_t count, uint8_t *out) {
    const cb_hash *hash = g->hash;
    const cb_part inner[3] = {{g->pad, hash->block}, {g->value, hash->size}, {g->text, count}};
    const cb_part outer[2] = {{g->pad, hash->block}, {g->inner, hash->size}};
    for (size_t i = 0; i < hash->block; i++) g->pad[i] = (uint8_t)((i < hash->size ? g->key[i] : 0) ^ 0x36);
    g->failed |= hash->digest(hash->context, inner, 3, g->inner);
    for (size_t i = 0; i < hash->block; i++) g->pad[i] ^= 0x36 ^ 0x5c;
    g->failed |= hash->digest(hash->context, outer, 2, out);
}

static void update(generator *g, uint8_t separator, size_t seed_bytes) {
    g->text[0] = separator;
    hmac(g, 1 + seed_bytes, g->key);
    hmac(g, 0, g->value);
}

static void generate(generator *g, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i % g->hash->size == 0) hmac(g, 0, g->value);
        g->text[i] = g->value[i % g->hash->size];
    }
}

static cb_status derive(cb_device *device, const cb_image *image, generator *g, uint32_t used) {
    const size_t count = (image->n_bits + 7) / 8;
    cb_copy(SPARE(0), OPERAND(E), image->limbs);
    cb_reduce(SPARE(0), image->n_bits, image->n, SPARE(1), image->limbs);
    cb_to_bytes(g->text + 1, count, 1, OPERAND(D));
    cb_to_bytes(g->text + 1 + count, count, 1, SPARE(0));
    for (size_t i = 0; i < g->hash->size; i++) g->value[i] = 1;
    update(g, 0, 2 * count);
    update(g, 1, 2 * count);
    for (int i = 0; i < CB_MOST_DRAWS && !g->failed; i++) {
        generate(g, count);
        cb_read_leading(image, OPERAND(K), g->text, count);
        if (!g->failed && cb_positive_below(image, OPERAND(K), image->n) && !used--) return CB_OK;
        update(g, 0, 0);
    }
    return CB_HASH_FAILED;
}

// From the operands d and e to the operand k. Each of the job's earlier runs has used up a nonce.
static cb_status nonce(cb_device *device, cb_job *job, const cb_image *image) {
    const cb_hash *hash = job->state.task.hash;
    uint8_t *const bytes = (uint8_t *)device->work.bytes, *const pad = bytes + 3 * MOST_SIZE;
    generator g = {hash, bytes, bytes + MOST_SIZE, bytes + 2 * MOST_SIZE, pad, pad + MOST_BLOCK, 0};
    cb_status status = CB_HASH_FAILED;
    if (hash && hash->digest && hash->size - 1 < MOST_SIZE && hash->size <= hash->block &&
        hash->block <= MOST_BLOCK)
        status = derive(device, image, &g, job->state.runs);
    cb_wipe(device->work.bytes, sizeof device->work.bytes / sizeof *device->work.bytes);
    return status;
}

void cb_job_sign_deterministic(cb_job *job, const char *curve, size_t size, const uint8_t *private_key,
                               const cb_hash *hash, const uint8_t *digest, uint8_t *signature) {
    cb_job_sign(job, curve, size, private_key, NULL, digest, hash ? hash->size : 0, signature);
    job->state.task.nonce = nonce;
    job->state.task.hash = hash;
}
