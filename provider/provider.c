// The module's entry. A process has one cluster, which every library context that loads the provider shares,
// under the settings of the first.

#include <openssl/core_names.h>
#include <openssl/params.h>
#include <openssl/provider.h>
#include <pthread.h>

#include "cluster.h"
#include "exchange.h"
#include "settings.h"
#include "signature.h"

static OSSL_ALGORITHM key_offers[KEY_TYPES + 1], exchange_offers[EXCHANGES + 1], signature_offers[3];
static pthread_once_t once = PTHREAD_ONCE_INIT;
static int started, off;

static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
static unsigned loads;

static void start(void) {
    off = settings_off();
    started = software_start() && keys_offer(key_offers) && exchange_offer(exchange_offers) &&
              ecdsa_offer(signature_offers) && eddsa_offer(signature_offers + 1) && queue_start();
}

static const OSSL_ALGORITHM *query(void *provider, int operation, int *uncached) {
    (void)provider;
    *uncached = 0;
    if (off) return NULL;
    if (operation == OSSL_OP_KEYMGMT) return key_offers;
    if (operation == OSSL_OP_KEYEXCH) return exchange_offers;
    return operation == OSSL_OP_SIGNATURE ? signature_offers : NULL;
}

// TLS takes a group only from the provider whose key management it would use.
static int capabilities(void *provider, const char *capability, OSSL_CALLBACK *each, void *argument) {
    (void)provider;
    return OSSL_PROVIDER_get_capabilities(software_provider, capability, each, argument);
}

static const OSSL_PARAM *gettable(void *provider) {
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_utf8_string("counters", NULL, 0),
        OSSL_PARAM_END,
    };
    (void)provider;
    return params;
}

static int get_params(void *provider, OSSL_PARAM params[]) {
    char text[QUEUE_COUNTERS_BYTES];
    OSSL_PARAM *name = OSSL_PARAM_locate(params, OSSL_PROV_PARAM_NAME);
    OSSL_PARAM *status = OSSL_PARAM_locate(params, OSSL_PROV_PARAM_STATUS);
    OSSL_PARAM *counters = OSSL_PARAM_locate(params, "counters");
    (void)provider;
    return (!name || OSSL_PARAM_set_utf8_ptr(name, "CurveBench")) &&
           (!status || OSSL_PARAM_set_int(status, 1)) &&
           (!counters || (cluster_counters(text) && OSSL_PARAM_set_utf8_string(counters, text)));
}

static void teardown(void *provider) {
    (void)provider;
    pthread_mutex_lock(&loading);
    if (--loads == 0) {
        queue_close();
        settings_forget();
    }
    pthread_mutex_unlock(&loading);
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *core,
                                                              const OSSL_DISPATCH **functions,
                                                              void **provider) {
    static const OSSL_DISPATCH own[] = {
        OURS(PROVIDER_QUERY_OPERATION, query),    OURS(PROVIDER_GET_CAPABILITIES, capabilities),
        OURS(PROVIDER_GETTABLE_PARAMS, gettable), OURS(PROVIDER_GET_PARAMS, get_params),
        OURS(PROVIDER_TEARDOWN, teardown),        {0, NULL},
    };
    pthread_once(&once, start);
    if (!started) return 0;
    pthread_mutex_lock(&loading);
    const int loaded = loads > 0 || settings_read(handle, core);
    if (loaded) loads++;
    pthread_mutex_unlock(&loading);
    *functions = own;
    *provider = OSSL_PROVIDER_get0_provider_ctx(software_provider);
    return loaded;
}
