// The provider's settings: from its section of openssl.cnf, or else from the environment.

#ifndef PROVIDER_SETTINGS_H
#define PROVIDER_SETTINGS_H

#include <openssl/core_dispatch.h>

// While this is in the environment, the provider offers nothing. A link command gets it, since one that uses
// OpenSSL itself, as ssh does, would otherwise start another without end.
#define SETTINGS_OFF "CURVEBENCH_PROVIDER_OFF"

typedef struct {
    char *link, *device, *counters;  // Null where not given.
    unsigned seconds;
} provider_settings;

extern provider_settings settings;

// Returns 1 even for bad settings: OpenSSL would pass over a provider that fails to load, and use software.
int settings_read(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *core);
// Returns 1, or 0 with an error queued.
int settings_sound(void);
void settings_forget(void);
int settings_off(void);

#endif
