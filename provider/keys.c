#include "keys.h"

#include <openssl/bn.h>
#include <openssl/core_names.h>
#include <openssl/objects.h>
#include <openssl/params.h>
#include <string.h>

#include "cluster.h"

#define LONGEST_NAME 80
#define UNCOMPRESSED 4

static algorithm keys[KEY_TYPES];
#define KEYS(type, id, name) SOFTWARE(&keys[type], KEYMGMT_##id, keymgmt_##name)

// A key that lacks a parameter is no error here: it is left to the default provider.
static int get(key_type type, void *key, OSSL_PARAM *params) {
    ERR_set_mark();
    int got = KEYS(type, GET_PARAMS, get_params)(key, params);
    ERR_pop_to_mark();
    for (; params->key; params++) got = got && OSSL_PARAM_modified(params);
    return got;
}

static const curve *curve_of(key_type type, void *key, unsigned need) {
    char name[LONGEST_NAME], oid[LONGEST_NAME] = "";
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, name, sizeof name),
                           OSSL_PARAM_END};
    if (type == KEY_EC && get(type, key, params))
        OBJ_obj2txt(oid, sizeof oid, OBJ_nid2obj(OBJ_sn2nid(name)), 1);
    for (const curve *each = curves; each->name; each++) {
        if (each->type == type && (each->can & need) && (type != KEY_EC || strcmp(each->oid, oid) == 0))
            return each;
    }
    return NULL;
}

// Each of `count` integers in `size` bytes, big-endian.
static int get_numbers(void *key, const char *const *names, size_t count, size_t size, uint8_t *bytes) {
    uint8_t native[2][CB_MAX_SIZE] = {{0}};
    OSSL_PARAM params[] = {OSSL_PARAM_END, OSSL_PARAM_END, OSSL_PARAM_END};
    for (size_t i = 0; i < count; i++) params[i] = OSSL_PARAM_construct_BN(names[i], native[i], size);
    int got = get(KEY_EC, key, params);
    for (size_t i = 0; got && i < count; i++) {
        BIGNUM *number = BN_secure_new();
        got = number && OSSL_PARAM_get_BN(&params[i], &number) &&
              BN_bn2binpad(number, bytes + i * size, (int)size) > 0;
        BN_clear_free(number);
    }
    OPENSSL_cleanse(native, sizeof native);
    return got;
}

static void read_half(key_type type, void *key, unsigned need, int secret, key_half *half) {
    static const char *const scalar[] = {OSSL_PKEY_PARAM_PRIV_KEY};
    static const char *const point[] = {OSSL_PKEY_PARAM_EC_PUB_X, OSSL_PKEY_PARAM_EC_PUB_Y};
    const curve *on = half->on = curve_of(type, key, need);
    if (!on) return;
    OSSL_PARAM raw[] = {OSSL_PARAM_octet_string(secret ? OSSL_PKEY_PARAM_PRIV_KEY : OSSL_PKEY_PARAM_PUB_KEY,
                                                half->bytes, on->size),
                        OSSL_PARAM_END};
    const int got = type == KEY_EC
                        ? get_numbers(key, secret ? scalar : point, secret ? 1 : 2, on->size, half->bytes)
                        : get(type, key, raw);
    if (!got) half->on = NULL;
}

void keys_private(key_type type, void *key, unsigned need, key_half *half) {
    read_half(type, key, need, 1, half);
}

void keys_public(key_type type, void *key, unsigned need, key_half *half) {
    read_half(type, key, need, 0, half);
}

// OpenSSL checks each peer of an exchange in full, by a multiplication by n in software. With a cofactor of 1
// every point on the curve has that order, so the quick check gives the same verdict.
static int validate_ec(const void *key, int selection, int check) {
    if (curve_of(KEY_EC, (void *)key, CAN_EXCHANGE)) check = OSSL_KEYMGMT_VALIDATE_QUICK_CHECK;
    return KEYS(KEY_EC, VALIDATE, validate)(key, selection, check);
}

// Two of the default provider's generators, which get the same settings.
typedef struct {
    key_type type;
    void *whole;  // Makes all that was asked for.
    void *blank;  // Makes a key with its curve and no numbers. Null where the cluster has nothing to add.
} generator;

static void gen_cleanup(void *context) {
    generator *self = context;
    if (self && self->whole) KEYS(self->type, GEN_CLEANUP, gen_cleanup)(self->whole);
    if (self && self->blank) KEYS(self->type, GEN_CLEANUP, gen_cleanup)(self->blank);
    OPENSSL_free(self);
}

static int gen_set_params(void *context, const OSSL_PARAM params[]) {
    generator *self = context;
    OSSL_FUNC_keymgmt_gen_set_params_fn *set = KEYS(self->type, GEN_SET_PARAMS, gen_set_params);
    // From OpenSSL 3.2 on, this asks for a key that is derived and not drawn.
    if (self->blank && OSSL_PARAM_locate_const(params, "dhkem-ikm")) {
        KEYS(self->type, GEN_CLEANUP, gen_cleanup)(self->blank);
        self->blank = NULL;
    }
    return set(self->whole, params) && (!self->blank || set(self->blank, params));
}

static int gen_set_template(void *context, void *key) {
    generator *self = context;
    OSSL_FUNC_keymgmt_gen_set_template_fn *set = KEYS(self->type, GEN_SET_TEMPLATE, gen_set_template);
    return set(self->whole, key) && (!self->blank || set(self->blank, key));
}

static void *gen_init(key_type type, void *provider, int selection, const OSSL_PARAM params[]) {
    OSSL_FUNC_keymgmt_gen_init_fn *init = KEYS(type, GEN_INIT, gen_init);
    const int pair = selection & OSSL_KEYMGMT_SELECT_KEYPAIR;
    generator *self = OPENSSL_zalloc(sizeof *self);
    if (!self) return NULL;
    self->type = type;
    self->whole = init(provider, selection, NULL);
    if (pair) self->blank = init(provider, OSSL_KEYMGMT_SELECT_ALL_PARAMETERS, NULL);
    if (self->whole && (self->blank || !pair) && (!params || gen_set_params(self, params))) return self;
    gen_cleanup(self);
    return NULL;
}

static int copy_params(const OSSL_PARAM params[], void *copy) {
    return (*(OSSL_PARAM **)copy = OSSL_PARAM_dup(params)) != NULL;
}

// An EC key takes its numbers only along with its curve and formats.
static int fill_ec(const curve *on, void *key, const uint8_t *secret, const uint8_t *point) {
    const size_t size = on->size, width = on->coordinate_bytes;
    uint8_t native[CB_MAX_SIZE], encoded[1 + 2 * CB_MAX_SIZE] = {UNCOMPRESSED};
    memcpy(encoded + 1, point + size - width, width);
    memcpy(encoded + 1 + width, point + 2 * size - width, width);
    OSSL_PARAM *settings = NULL, *all = NULL;
    OSSL_PARAM numbers[] = {OSSL_PARAM_BN(OSSL_PKEY_PARAM_PRIV_KEY, native, size),
                            OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, encoded, 1 + 2 * width),
                            OSSL_PARAM_END};
    BIGNUM *scalar = BN_secure_new();
    const int filled =
        scalar && BN_bin2bn(secret, (int)size, scalar) && BN_bn2nativepad(scalar, native, (int)size) > 0 &&
        KEYS(KEY_EC, EXPORT, export)(key, OSSL_KEYMGMT_SELECT_ALL_PARAMETERS, copy_params, &settings) &&
        (all = OSSL_PARAM_merge(settings, numbers)) &&
        KEYS(KEY_EC, IMPORT, import)(key, OSSL_KEYMGMT_SELECT_ALL, all);
    OSSL_PARAM_free(all);
    OSSL_PARAM_free(settings);
    BN_clear_free(scalar);
    OPENSSL_cleanse(native, sizeof native);
    return filled;
}

static int fill(const curve *on, void *key) {
    uint8_t secret[CB_MAX_SIZE], point[2 * CB_MAX_SIZE];
    const OSSL_PARAM raw[] = {OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, secret, on->size),
                              OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point, on->size),
                              OSSL_PARAM_END};
    const int filled =
        cluster_generate(on, secret, point) &&
        (on->type == KEY_EC ? fill_ec(on, key, secret, point)
                            : KEYS(on->type, IMPORT, import)(key, OSSL_KEYMGMT_SELECT_KEYPAIR, raw));
    OPENSSL_cleanse(secret, sizeof secret);
    return filled;
}

static void *gen(void *context, OSSL_CALLBACK *progress, void *argument) {
    const generator *self = context;
    OSSL_FUNC_keymgmt_gen_fn *generate = KEYS(self->type, GEN, gen);
    if (self->blank) {
        void *key = generate(self->blank, progress, argument);
        if (!key) return NULL;
        const curve *on = curve_of(self->type, key, CAN_GENERATE);
        if (on && fill(on, key)) return key;
        KEYS(self->type, FREE, free)(key);
        if (on) return NULL;
    }
    return generate(self->whole, progress, argument);
}

// These two are called without a generator, so each type of key needs its own.
#define ENTRIES(type)                                                                                     \
    static void *gen_init_##type(void *provider, int selection, const OSSL_PARAM params[]) {              \
        return gen_init(type, provider, selection, params);                                               \
    }                                                                                                     \
    static const OSSL_PARAM *gen_settable_##type(void *context, void *provider) {                         \
        const generator *self = context;                                                                  \
        return KEYS(type, GEN_SETTABLE_PARAMS, gen_settable_params)(self ? self->whole : NULL, provider); \
    }
ENTRIES(KEY_EC)
ENTRIES(KEY_X25519)
ENTRIES(KEY_ED25519)

static int offer(key_type type, const char *name, OSSL_FUNC_keymgmt_gen_init_fn *init,
                 OSSL_FUNC_keymgmt_gen_settable_params_fn *settable, OSSL_ALGORITHM *offers) {
    const OSSL_DISPATCH wanted[] = {
        OURS(KEYMGMT_GEN_INIT, init),
        OURS(KEYMGMT_GEN_SETTABLE_PARAMS, settable),
        OURS(KEYMGMT_GEN_SET_PARAMS, gen_set_params),
        OURS(KEYMGMT_GEN_SET_TEMPLATE, gen_set_template),
        OURS(KEYMGMT_GEN, gen),
        OURS(KEYMGMT_GEN_CLEANUP, gen_cleanup),
        OURS(KEYMGMT_VALIDATE, (type == KEY_EC ? validate_ec : NULL)),
        THEIRS(KEYMGMT_NEW),
        THEIRS(KEYMGMT_FREE),
        THEIRS(KEYMGMT_DUP),
        THEIRS(KEYMGMT_HAS),
        THEIRS(KEYMGMT_MATCH),
        THEIRS(KEYMGMT_GET_PARAMS),
        THEIRS(KEYMGMT_GETTABLE_PARAMS),
        THEIRS(KEYMGMT_SET_PARAMS),
        THEIRS(KEYMGMT_SETTABLE_PARAMS),
        THEIRS(KEYMGMT_IMPORT),
        THEIRS(KEYMGMT_IMPORT_TYPES),
        THEIRS(KEYMGMT_EXPORT),
        THEIRS(KEYMGMT_EXPORT_TYPES),
        THEIRS(KEYMGMT_QUERY_OPERATION_NAME),
        {0, NULL},
    };
    return software_wrap(OSSL_OP_KEYMGMT, name, wanted, &keys[type], &offers[type]);
}

int keys_offer(OSSL_ALGORITHM *offers) {
    return offer(KEY_EC, "EC", gen_init_KEY_EC, gen_settable_KEY_EC, offers) &&
           offer(KEY_X25519, "X25519", gen_init_KEY_X25519, gen_settable_KEY_X25519, offers) &&
           offer(KEY_ED25519, "ED25519", gen_init_KEY_ED25519, gen_settable_KEY_ED25519, offers);
}
