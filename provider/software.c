#include "software.h"

#include <openssl/provider.h>
#include <string.h>

OSSL_LIB_CTX *software_library;
OSSL_PROVIDER *software_provider;

// The library is never freed: each thread that used it keeps a random generator there until it ends.
int software_start(void) {
    software_library = OSSL_LIB_CTX_new();
    software_provider = software_library ? OSSL_PROVIDER_load(software_library, "default") : NULL;
    return software_provider != NULL;
}

const OSSL_DISPATCH *software_find(const OSSL_DISPATCH *functions, int id) {
    while (functions->function_id && functions->function_id != id) functions++;
    return functions;
}

static const OSSL_ALGORITHM *named(int operation, const char *name) {
    const size_t length = strlen(name);
    int uncached;
    const OSSL_ALGORITHM *each = OSSL_PROVIDER_query_operation(software_provider, operation, &uncached);
    for (; each && each->algorithm_names; each++) {
        const char *names = each->algorithm_names;
        if (strcspn(names, ":") == length && strncmp(names, name, length) == 0) return each;
    }
    return NULL;
}

int software_wrap(int operation, const char *name, const OSSL_DISPATCH *wanted, algorithm *both,
                  OSSL_ALGORITHM *offer) {
    const OSSL_ALGORITHM *found = named(operation, name);
    OSSL_DISPATCH *next = both->ours;
    if (!found) return 0;
    both->theirs = found->implementation;
    for (; wanted->function_id; wanted++) {
        const OSSL_DISPATCH *theirs = software_find(both->theirs, wanted->function_id);
        if (theirs->function) *next++ = wanted->function ? *wanted : *theirs;
    }
    *offer = (OSSL_ALGORITHM){found->algorithm_names, "provider=curvebench", both->ours, "CurveBench"};
    return 1;
}
