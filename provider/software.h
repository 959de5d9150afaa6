// A private copy of the default provider. It holds every key, checks every parameter, and computes whatever
// the cluster cannot. Its context serves as this provider's, so its functions can stand in our tables.

#ifndef PROVIDER_SOFTWARE_H
#define PROVIDER_SOFTWARE_H

#include <openssl/core_dispatch.h>
#include <openssl/err.h>

#include "programs.h"

extern OSSL_LIB_CTX *software_library;
extern OSSL_PROVIDER *software_provider;

// Once for the process. Returns 1, or 0 on failure.
int software_start(void);
// The entry for a function of an algorithm. Where there is none, its function is null.
const OSSL_DISPATCH *software_find(const OSSL_DISPATCH *functions, int id);

// One of the default provider's algorithms, and our version of it.
#define MOST_FUNCTIONS 32
typedef struct {
    const OSSL_DISPATCH *theirs;
    OSSL_DISPATCH ours[MOST_FUNCTIONS];
} algorithm;

// Fills `offer` with the algorithm of that name, under all its names. It has those of the `wanted` functions
// that the default provider has too, and a null one is the default provider's. Returns 1, or 0 on failure.
int software_wrap(int operation, const char *name, const OSSL_DISPATCH *wanted, algorithm *both,
                  OSSL_ALGORITHM *offer);

#define OURS(id, function) {OSSL_FUNC_##id, (void (*)(void))function}
#define THEIRS(id) {OSSL_FUNC_##id, NULL}
#define SOFTWARE(both, id, name) OSSL_FUNC_##name(software_find((both)->theirs, OSSL_FUNC_##id))

// Leaves a message in OpenSSL's queue of errors.
#define COMPLAIN(...) ERR_raise_data(ERR_LIB_PROV, ERR_R_OPERATION_FAIL, "curvebench: " __VA_ARGS__)

#endif
