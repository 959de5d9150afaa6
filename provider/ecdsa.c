// ECDSA. The message is hashed here, so the default provider only ever gets a digest.

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/params.h>
#include <string.h>

#include "cluster.h"
#include "signature.h"

#define LONGEST_NAME 80

static algorithm ecdsa;
#define ECDSA(id, name) SIGNATURE(&ecdsa, id, name)

static int sign_init(void *context, void *key, const OSSL_PARAM params[]) {
    signature *self = context;
    if (!ECDSA(SIGN_INIT, sign_init)(self->software, key, params)) return 0;
    signature_begin(self, KEY_EC, key, CAN_SIGN, params);
    return 1;
}

static int verify_init(void *context, void *key, const OSSL_PARAM params[]) {
    signature *self = context;
    if (!ECDSA(VERIFY_INIT, verify_init)(self->software, key, params)) return 0;
    signature_begin(self, KEY_EC, key, CAN_VERIFY, params);
    return 1;
}

// Whether the digest is as long as the hash that was named, if one was.
static int fits(signature *self, size_t length) {
    size_t size = 0;
    OSSL_PARAM params[] = {OSSL_PARAM_size_t(OSSL_SIGNATURE_PARAM_DIGEST_SIZE, &size), OSSL_PARAM_END};
    return signature_get_params(self, params) && (size == 0 || size == length);
}

static int encode(const uint8_t *pair, size_t size, unsigned char *out, size_t *length) {
    ECDSA_SIG *numbers = ECDSA_SIG_new();
    BIGNUM *r = BN_bin2bn(pair, (int)size, NULL), *s = BN_bin2bn(pair + size, (int)size, NULL);
    int written = 0;
    if (numbers && ECDSA_SIG_set0(numbers, r, s)) {
        written = i2d_ECDSA_SIG(numbers, &out);
    } else {
        BN_free(r);
        BN_free(s);
    }
    ECDSA_SIG_free(numbers);
    if (written > 0) *length = (size_t)written;
    return written > 0;
}

// Only strict DER with nothing after it, and numbers that fit.
static int decode(const unsigned char *der, size_t length, size_t size, uint8_t *pair) {
    const unsigned char *at = der;
    unsigned char *again = NULL;
    ERR_set_mark();
    ECDSA_SIG *numbers = d2i_ECDSA_SIG(NULL, &at, (long)length);
    const int sound = numbers && (size_t)i2d_ECDSA_SIG(numbers, &again) == length && again &&
                      memcmp(again, der, length) == 0 &&
                      BN_bn2binpad(ECDSA_SIG_get0_r(numbers), pair, (int)size) > 0 &&
                      BN_bn2binpad(ECDSA_SIG_get0_s(numbers), pair + size, (int)size) > 0;
    ERR_pop_to_mark();
    OPENSSL_free(again);
    ECDSA_SIG_free(numbers);
    return sound;
}

// In these two the default provider also answers a question for the length, and refuses whatever is amiss.
static int sign(void *context, unsigned char *out, size_t *length, size_t room, const unsigned char *digest,
                size_t digest_bytes) {
    signature *self = context;
    const curve *on = signature_curve(self);
    uint8_t pair[2 * CB_MAX_SIZE];
    size_t most;
    if (!out || !on || !fits(self, digest_bytes) ||
        !ECDSA(SIGN, sign)(self->software, NULL, &most, 0, NULL, 0) || room < most)
        return ECDSA(SIGN, sign)(self->software, out, length, room, digest, digest_bytes);
    return cluster_sign(on, self->key.bytes, digest, digest_bytes, pair) &&
           encode(pair, on->size, out, length);
}

static int verify(void *context, const unsigned char *der, size_t length, const unsigned char *digest,
                  size_t digest_bytes) {
    signature *self = context;
    const curve *on = signature_curve(self);
    uint8_t pair[2 * CB_MAX_SIZE];
    if (!on || !fits(self, digest_bytes) || !decode(der, length, on->size, pair))
        return ECDSA(VERIFY, verify)(self->software, der, length, digest, digest_bytes);
    return cluster_verify(on, self->key.bytes, digest, digest_bytes, pair);
}

static int hash_name(signature *self, char name[LONGEST_NAME]) {
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, name, LONGEST_NAME),
                           OSSL_PARAM_END};
    return signature_get_params(self, params);
}

static int begin_digest(signature *self, const char *asked) {
    char name[LONGEST_NAME];
    if (asked) {
        const OSSL_PARAM params[] = {
            OSSL_PARAM_construct_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, (char *)asked, 0), OSSL_PARAM_END};
        if (!signature_set_params(self, params)) return 0;
    }
    if (!self->digest) self->digest = EVP_MD_CTX_new();
    EVP_MD *hash = self->digest && hash_name(self, name) ? EVP_MD_fetch(software_library, name, NULL) : NULL;
    const int begun = hash && EVP_DigestInit_ex2(self->digest, hash, NULL);
    EVP_MD_free(hash);
    return begun;
}

static int digest_sign_init(void *context, const char *hash, void *key, const OSSL_PARAM params[]) {
    return sign_init(context, key, params) && begin_digest(context, hash);
}

static int digest_verify_init(void *context, const char *hash, void *key, const OSSL_PARAM params[]) {
    return verify_init(context, key, params) && begin_digest(context, hash);
}

static int digest_update(void *context, const unsigned char *data, size_t length) {
    const signature *self = context;
    return self->digest && EVP_DigestUpdate(self->digest, data, length);
}

static int end_digest(signature *self, uint8_t digest[EVP_MAX_MD_SIZE], unsigned *length) {
    char name[LONGEST_NAME];
    if (!self->digest || !hash_name(self, name)) return 0;
    if (EVP_MD_is_a(EVP_MD_CTX_get0_md(self->digest), name))
        return EVP_DigestFinal_ex(self->digest, digest, length);
    COMPLAIN("the hash was changed to %s in mid-message", name);
    return 0;
}

static int digest_sign_final(void *context, unsigned char *out, size_t *length, size_t room) {
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned bytes = 0;
    return (!out || end_digest(context, digest, &bytes)) && sign(context, out, length, room, digest, bytes);
}

static int digest_verify_final(void *context, const unsigned char *der, size_t length) {
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned bytes;
    return end_digest(context, digest, &bytes) ? verify(context, der, length, digest, bytes) : -1;
}

SIGNATURE_ENTRIES(&ecdsa)

int ecdsa_offer(OSSL_ALGORITHM *offer) {
    static const OSSL_DISPATCH wanted[] = {
        SIGNATURE_FUNCTIONS,
        OURS(SIGNATURE_SIGN_INIT, sign_init),
        OURS(SIGNATURE_SIGN, sign),
        OURS(SIGNATURE_VERIFY_INIT, verify_init),
        OURS(SIGNATURE_VERIFY, verify),
        OURS(SIGNATURE_DIGEST_SIGN_INIT, digest_sign_init),
        OURS(SIGNATURE_DIGEST_SIGN_UPDATE, digest_update),
        OURS(SIGNATURE_DIGEST_SIGN_FINAL, digest_sign_final),
        OURS(SIGNATURE_DIGEST_VERIFY_INIT, digest_verify_init),
        OURS(SIGNATURE_DIGEST_VERIFY_UPDATE, digest_update),
        OURS(SIGNATURE_DIGEST_VERIFY_FINAL, digest_verify_final),
        {0, NULL},
    };
    return software_wrap(OSSL_OP_SIGNATURE, "ECDSA", wanted, &ecdsa, offer);
}
