#include "cluster.h"

#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include "software.h"

static int hash_parts(void *context, const cb_part *parts, size_t count, uint8_t *out) {
    EVP_MD *hash = EVP_MD_fetch(software_library, "SHA512", NULL);
    EVP_MD_CTX *digest = EVP_MD_CTX_new();
    int hashed = hash && digest && EVP_DigestInit_ex2(digest, hash, NULL);
    (void)context;
    for (size_t i = 0; hashed && i < count; i++)
        hashed = EVP_DigestUpdate(digest, parts[i].bytes, parts[i].count);
    hashed = hashed && EVP_DigestFinal_ex(digest, out, NULL);
    EVP_MD_CTX_free(digest);
    EVP_MD_free(hash);
    return !hashed;
}

static const cb_hash sha512 = {NULL, SHA512_DIGEST_LENGTH, SHA512_CBLOCK, hash_parts};

static int succeeded(cb_status status) {
    if (status != CB_OK) COMPLAIN("%s", cb_status_name(status));
    return status == CB_OK;
}

int cluster_generate(const curve *on, uint8_t *private_key, uint8_t *public_key) {
    cb_job job;
    if (on->type != KEY_EC && RAND_priv_bytes_ex(software_library, private_key, on->size, 0) != 1) return 0;
    if (on->type == KEY_EC) {
        cb_job_generate_key(&job, on->name, on->size, private_key, public_key);
    } else if (on->type == KEY_ED25519) {
        cb_job_ed25519_public_key(&job, &sha512, private_key, public_key);
    } else {
        private_key[0] &= 0xf8;  // Clamped, as OpenSSL stores its own.
        private_key[31] = (private_key[31] & 0x7f) | 0x40;
        cb_job_xdh(&job, on->size, private_key, NULL, public_key);
    }
    return succeeded(queue_run(&job));
}

int cluster_exchange(const curve *on, const uint8_t *private_key, const uint8_t *peer, uint8_t *secret) {
    cb_job job;
    if (on->type == KEY_EC) {
        cb_job_ecdh(&job, on->name, on->size, private_key, peer, secret);
    } else {
        cb_job_xdh(&job, on->size, private_key, peer, secret);
    }
    return succeeded(queue_run(&job));
}

int cluster_sign(const curve *on, const uint8_t *private_key, const uint8_t *data, size_t bytes,
                 uint8_t *signature) {
    cb_job job;
    if (on->type == KEY_EC) {
        cb_job_sign(&job, on->name, on->size, private_key, NULL, data, bytes, signature);
    } else {
        cb_job_ed25519_sign(&job, &sha512, private_key, data, bytes, signature);
    }
    return succeeded(queue_run(&job));
}

int cluster_verify(const curve *on, const uint8_t *public_key, const uint8_t *data, size_t bytes,
                   const uint8_t *signature) {
    cb_job job;
    if (on->type == KEY_EC) {
        cb_job_verify(&job, on->name, on->size, public_key, data, bytes, signature);
    } else {
        cb_job_ed25519_verify(&job, &sha512, public_key, data, bytes, signature);
    }
    const cb_status status = queue_run(&job);
    return status == CB_BAD_SIGNATURE ? 0 : succeeded(status) ? 1 : -1;
}

int cluster_counters(char text[QUEUE_COUNTERS_BYTES]) { return succeeded(queue_counters(text)); }
