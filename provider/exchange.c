#include "exchange.h"

#include <openssl/core_names.h>
#include <openssl/kdf.h>
#include <openssl/params.h>
#include <string.h>

#include "cluster.h"
#include "keys.h"

#define LONGEST_NAME 80

static algorithm exchanges[KEY_TYPES];
#define EXCHANGE(type, id, name) SOFTWARE(&exchanges[type], KEYEXCH_##id, keyexch_##name)

typedef struct {
    key_type type;
    void *software;  // The default provider's context, which is kept in step.
    key_half own, peer;
} exchange;

static void freectx(void *context) {
    exchange *self = context;
    if (self->software) EXCHANGE(self->type, FREECTX, freectx)(self->software);
    OPENSSL_secure_clear_free(self, sizeof *self);
}

// A copy of `model` that takes over the default provider's context.
static void *around(const exchange *model, void *software) {
    exchange *self = software ? OPENSSL_secure_malloc(sizeof *self) : NULL;
    if (self) {
        *self = *model;
        self->software = software;
    } else if (software) {
        EXCHANGE(model->type, FREECTX, freectx)(software);
    }
    return self;
}

static void *dupctx(void *context) {
    const exchange *self = context;
    return around(self, EXCHANGE(self->type, DUPCTX, dupctx)(self->software));
}

static int init(void *context, void *key, const OSSL_PARAM params[]) {
    exchange *self = context;
    if (!EXCHANGE(self->type, INIT, init)(self->software, key, params)) return 0;
    keys_private(self->type, key, CAN_EXCHANGE, &self->own);
    return 1;
}

static int set_peer(void *context, void *key) {
    exchange *self = context;
    if (!EXCHANGE(self->type, SET_PEER, set_peer)(self->software, key)) return 0;
    keys_public(self->type, key, CAN_EXCHANGE, &self->peer);
    return 1;
}

static int set_params(void *context, const OSSL_PARAM params[]) {
    const exchange *self = context;
    return EXCHANGE(self->type, SET_CTX_PARAMS, set_ctx_params)(self->software, params);
}

static int get_params(void *context, OSSL_PARAM params[]) {
    const exchange *self = context;
    return EXCHANGE(self->type, GET_CTX_PARAMS, get_ctx_params)(self->software, params);
}

// Gives out ECDH's secret as the parameters ask: cut to the room that there is, or through X9.63's KDF.
static int release(exchange *self, uint8_t *shared, uint8_t *out, size_t *length, size_t room) {
    char name[LONGEST_NAME] = "", digest[LONGEST_NAME] = "";
    void *info = NULL;
    const size_t size = self->own.on->coordinate_bytes;
    shared += self->own.on->size - size;
    OSSL_PARAM asked[] = {OSSL_PARAM_octet_ptr(OSSL_EXCHANGE_PARAM_KDF_UKM, &info, 0),
                          OSSL_PARAM_utf8_string(OSSL_EXCHANGE_PARAM_KDF_TYPE, name, sizeof name),
                          OSSL_PARAM_utf8_string(OSSL_EXCHANGE_PARAM_KDF_DIGEST, digest, sizeof digest),
                          OSSL_PARAM_size_t(OSSL_EXCHANGE_PARAM_KDF_OUTLEN, length), OSSL_PARAM_END};
    if (!get_params(self, asked)) return 0;
    if (!name[0]) {
        memcpy(out, shared, *length = room < size ? room : size);
        return 1;
    }
    if (*length > room) {
        COMPLAIN("the secret takes %zu bytes, and there is room for %zu", *length, room);
        return 0;
    }
    const OSSL_PARAM given[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, digest, 0),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_KEY, shared, size),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_INFO, info, info ? asked[0].return_size : 0), OSSL_PARAM_END};
    EVP_KDF *kdf = EVP_KDF_fetch(software_library, name, NULL);
    EVP_KDF_CTX *deriving = kdf ? EVP_KDF_CTX_new(kdf) : NULL;
    const int derived = deriving && EVP_KDF_derive(deriving, out, *length, given) > 0;
    EVP_KDF_CTX_free(deriving);
    EVP_KDF_free(kdf);
    return derived;
}

// The default provider also answers a question for the length, and refuses whatever is amiss.
static int derive(void *context, unsigned char *out, size_t *length, size_t room) {
    exchange *self = context;
    const curve *on = self->own.on;
    uint8_t shared[CB_MAX_SIZE];
    if (!out || !on || self->peer.on != on || (self->type == KEY_X25519 && room < on->size))
        return EXCHANGE(self->type, DERIVE, derive)(self->software, out, length, room);
    if (self->type == KEY_X25519) {
        *length = on->size;
        return cluster_exchange(on, self->own.bytes, self->peer.bytes, out);
    }
    const int derived = cluster_exchange(on, self->own.bytes, self->peer.bytes, shared) &&
                        release(self, shared, out, length, room);
    OPENSSL_cleanse(shared, sizeof shared);
    return derived;
}

static void *software_of(const exchange *self) { return self ? self->software : NULL; }

// These are called without a context, so each type of key needs its own.
#define ENTRIES(key)                                                                                    \
    static void *newctx_##key(void *provider) {                                                         \
        return around(&(exchange){.type = key}, EXCHANGE(key, NEWCTX, newctx)(provider));               \
    }                                                                                                   \
    static const OSSL_PARAM *settable_##key(void *context, void *provider) {                            \
        return EXCHANGE(key, SETTABLE_CTX_PARAMS, settable_ctx_params)(software_of(context), provider); \
    }                                                                                                   \
    static const OSSL_PARAM *gettable_##key(void *context, void *provider) {                            \
        return EXCHANGE(key, GETTABLE_CTX_PARAMS, gettable_ctx_params)(software_of(context), provider); \
    }                                                                                                   \
    static const OSSL_DISPATCH wanted_##key[] = {                                                       \
        OURS(KEYEXCH_NEWCTX, newctx_##key),                                                             \
        OURS(KEYEXCH_SETTABLE_CTX_PARAMS, settable_##key),                                              \
        OURS(KEYEXCH_GETTABLE_CTX_PARAMS, gettable_##key),                                              \
        OURS(KEYEXCH_SET_CTX_PARAMS, set_params),                                                       \
        OURS(KEYEXCH_GET_CTX_PARAMS, get_params),                                                       \
        OURS(KEYEXCH_FREECTX, freectx),                                                                 \
        OURS(KEYEXCH_DUPCTX, dupctx),                                                                   \
        OURS(KEYEXCH_INIT, init),                                                                       \
        OURS(KEYEXCH_SET_PEER, set_peer),                                                               \
        OURS(KEYEXCH_DERIVE, derive),                                                                   \
        {0, NULL},                                                                                      \
    };
ENTRIES(KEY_EC)
ENTRIES(KEY_X25519)

int exchange_offer(OSSL_ALGORITHM *offers) {
    return software_wrap(OSSL_OP_KEYEXCH, "ECDH", wanted_KEY_EC, &exchanges[KEY_EC], offers) &&
           software_wrap(OSSL_OP_KEYEXCH, "X25519", wanted_KEY_X25519, &exchanges[KEY_X25519], offers + 1);
}
