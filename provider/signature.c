#include "signature.h"

#include <openssl/params.h>

void signature_free(void *context) {
    signature *self = context;
    if (self->software) SIGNATURE(self->both, FREECTX, freectx)(self->software);
    EVP_MD_CTX_free(self->digest);
    OPENSSL_secure_clear_free(self, sizeof *self);
}

void *signature_new(const algorithm *both, void *provider, const char *properties) {
    (void)properties;  // They chose this provider, and would match nothing in the private library.
    signature *self = OPENSSL_secure_zalloc(sizeof *self);
    if (!self) return NULL;
    self->both = both;
    self->software = SIGNATURE(both, NEWCTX, newctx)(provider, NULL);
    if (self->software) return self;
    signature_free(self);
    return NULL;
}

void *signature_dup(void *context) {
    const signature *model = context;
    signature *self = OPENSSL_secure_malloc(sizeof *self);
    if (!self) return NULL;
    *self = *model;
    self->software = SIGNATURE(self->both, DUPCTX, dupctx)(model->software);
    self->digest = model->digest ? EVP_MD_CTX_new() : NULL;
    if (self->software &&
        (!model->digest || (self->digest && EVP_MD_CTX_copy_ex(self->digest, model->digest))))
        return self;
    signature_free(self);
    return NULL;
}

// From OpenSSL 3.2 on, these choose RFC 6979, Ed25519ctx and Ed25519ph.
static void note_variant(signature *self, const OSSL_PARAM params[]) {
    self->variant |= OSSL_PARAM_locate_const(params, "nonce-type") ||
                     OSSL_PARAM_locate_const(params, "instance") ||
                     OSSL_PARAM_locate_const(params, "context-string");
}

int signature_set_params(void *context, const OSSL_PARAM params[]) {
    signature *self = context;
    note_variant(self, params);
    return SIGNATURE(self->both, SET_CTX_PARAMS, set_ctx_params)(self->software, params);
}

int signature_get_params(void *context, OSSL_PARAM params[]) {
    const signature *self = context;
    return SIGNATURE(self->both, GET_CTX_PARAMS, get_ctx_params)(self->software, params);
}

void signature_begin(signature *self, key_type type, void *key, unsigned need, const OSSL_PARAM params[]) {
    note_variant(self, params);
    if (key) (need == CAN_SIGN ? keys_private : keys_public)(type, key, need, &self->key);
    // Without a key, a context that changes from signing to verifying holds the wrong half.
    if (!key && need != self->need) self->key.on = NULL;
    self->need = need;
}

const curve *signature_curve(const signature *self) { return self->variant ? NULL : self->key.on; }
