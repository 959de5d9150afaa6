// What ECDSA and Ed25519 share: a context around the default provider's.

#ifndef PROVIDER_SIGNATURE_H
#define PROVIDER_SIGNATURE_H

#include <openssl/evp.h>

#include "keys.h"

typedef struct {
    const algorithm *both;
    void *software;  // The default provider's context, which is kept in step.
    key_half key;
    unsigned need;       // What the key was read for.
    int variant;         // A parameter has asked for a scheme that the cluster lacks.
    EVP_MD_CTX *digest;  // ECDSA's.
} signature;

#define SIGNATURE(both, id, name) SOFTWARE(both, SIGNATURE_##id, signature_##name)

void *signature_new(const algorithm *both, void *provider, const char *properties);
OSSL_FUNC_signature_freectx_fn signature_free;
OSSL_FUNC_signature_dupctx_fn signature_dup;
OSSL_FUNC_signature_set_ctx_params_fn signature_set_params;
OSSL_FUNC_signature_get_ctx_params_fn signature_get_params;

// After the default provider has begun with the same. A null key leaves the last. `need` is CAN_SIGN or
// CAN_VERIFY.
void signature_begin(signature *self, key_type type, void *key, unsigned need, const OSSL_PARAM params[]);
// Null if the work is the default provider's.
const curve *signature_curve(const signature *self);

// Some functions are called without a context, so each algorithm needs its own.
#define SIGNATURE_ENTRIES(both)                                                                        \
    static void *newctx(void *provider, const char *properties) {                                      \
        return signature_new(both, provider, properties);                                              \
    }                                                                                                  \
    static const OSSL_PARAM *settable(void *context, void *provider) {                                 \
        const signature *self = context;                                                               \
        return SIGNATURE(both, SETTABLE_CTX_PARAMS, settable_ctx_params)(self ? self->software : NULL, \
                                                                         provider);                    \
    }                                                                                                  \
    static const OSSL_PARAM *gettable(void *context, void *provider) {                                 \
        const signature *self = context;                                                               \
        return SIGNATURE(both, GETTABLE_CTX_PARAMS, gettable_ctx_params)(self ? self->software : NULL, \
                                                                         provider);                    \
    }

#define SIGNATURE_FUNCTIONS                                                                                  \
    OURS(SIGNATURE_NEWCTX, newctx), OURS(SIGNATURE_FREECTX, signature_free),                                 \
        OURS(SIGNATURE_DUPCTX, signature_dup), OURS(SIGNATURE_SET_CTX_PARAMS, signature_set_params),         \
        OURS(SIGNATURE_GET_CTX_PARAMS, signature_get_params), OURS(SIGNATURE_SETTABLE_CTX_PARAMS, settable), \
        OURS(SIGNATURE_GETTABLE_CTX_PARAMS, gettable)

int ecdsa_offer(OSSL_ALGORITHM *offer);
int eddsa_offer(OSSL_ALGORITHM *offer);

#endif
