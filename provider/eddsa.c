// Ed25519. The default provider answers a question for the length, and refuses whatever is amiss.

#include "cluster.h"
#include "signature.h"

static algorithm eddsa;
#define EDDSA(id, name) SIGNATURE(&eddsa, id, name)

static int sign_init(void *context, const char *hash, void *key, const OSSL_PARAM params[]) {
    signature *self = context;
    if (!EDDSA(DIGEST_SIGN_INIT, digest_sign_init)(self->software, hash, key, params)) return 0;
    signature_begin(self, KEY_ED25519, key, CAN_SIGN, params);
    return 1;
}

static int verify_init(void *context, const char *hash, void *key, const OSSL_PARAM params[]) {
    signature *self = context;
    if (!EDDSA(DIGEST_VERIFY_INIT, digest_verify_init)(self->software, hash, key, params)) return 0;
    signature_begin(self, KEY_ED25519, key, CAN_VERIFY, params);
    return 1;
}

static int sign(void *context, unsigned char *out, size_t *length, size_t room, const unsigned char *message,
                size_t bytes) {
    const signature *self = context;
    const curve *on = signature_curve(self);
    if (!out || !on || room < 2 * on->size)
        return EDDSA(DIGEST_SIGN, digest_sign)(self->software, out, length, room, message, bytes);
    *length = 2 * on->size;
    return cluster_sign(on, self->key.bytes, message, bytes, out);
}

static int verify(void *context, const unsigned char *given, size_t length, const unsigned char *message,
                  size_t bytes) {
    const signature *self = context;
    const curve *on = signature_curve(self);
    if (!on || length != 2 * on->size)
        return EDDSA(DIGEST_VERIFY, digest_verify)(self->software, given, length, message, bytes);
    return cluster_verify(on, self->key.bytes, message, bytes, given);
}

SIGNATURE_ENTRIES(&eddsa)

int eddsa_offer(OSSL_ALGORITHM *offer) {
    static const OSSL_DISPATCH wanted[] = {
        SIGNATURE_FUNCTIONS,
        OURS(SIGNATURE_DIGEST_SIGN_INIT, sign_init),
        OURS(SIGNATURE_DIGEST_SIGN, sign),
        OURS(SIGNATURE_DIGEST_VERIFY_INIT, verify_init),
        OURS(SIGNATURE_DIGEST_VERIFY, verify),
        {0, NULL},
    };
    return software_wrap(OSSL_OP_SIGNATURE, "ED25519", wanted, &eddsa, offer);
}
