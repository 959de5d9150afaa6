#define _GNU_SOURCE

#include "settings.h"

#include <openssl/params.h>
#include <stdlib.h>

#include "software.h"

#define DEFAULT_SECONDS 120
#define MOST_SECONDS 1000000

provider_settings settings;

static const char *either(const char *configured, const char *variable) {
    const char *text = configured ? configured : secure_getenv(variable);
    return text && *text ? text : NULL;
}

static int keep(char **copy, const char *text) { return !text || (*copy = OPENSSL_strdup(text)); }

// 0 if the text will not do.
static unsigned seconds_in(const char *text) {
    char *end = NULL;
    const double seconds = text ? strtod(text, &end) : DEFAULT_SECONDS;
    if ((end && *end) || !(seconds > 0 && seconds <= MOST_SECONDS)) return 0;
    return (unsigned)seconds + ((unsigned)seconds < seconds);
}

int settings_read(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *core) {
    char *link = NULL, *device = NULL, *counters = NULL, *timeout = NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr("link", &link, 0), OSSL_PARAM_utf8_ptr("device", &device, 0),
                           OSSL_PARAM_utf8_ptr("counters", &counters, 0),
                           OSSL_PARAM_utf8_ptr("timeout", &timeout, 0), OSSL_PARAM_END};
    // A file that names a device is not overruled by a link command in the environment.
    const int read =
        OSSL_FUNC_core_get_params(software_find(core, OSSL_FUNC_CORE_GET_PARAMS))(handle, params) &&
        keep(&settings.link, device ? link : either(link, "CURVEBENCH_LINK_COMMAND")) &&
        keep(&settings.device, link ? device : either(device, "CURVEBENCH_DEVICE")) &&
        keep(&settings.counters, either(counters, "CURVEBENCH_COUNTERS"));
    settings.seconds = seconds_in(either(timeout, "CURVEBENCH_LINK_TIMEOUT"));
    if (!read) settings_forget();
    return read;
}

int settings_sound(void) {
    const int both = settings.link && settings.device;
    if (both) COMPLAIN("both a link command and a device are set: give one of them");
    if (!settings.seconds)
        COMPLAIN("the timeout must be a number of seconds, above 0 and at most %d", MOST_SECONDS);
    return !both && settings.seconds;
}

void settings_forget(void) {
    OPENSSL_free(settings.link);
    OPENSSL_free(settings.device);
    OPENSSL_free(settings.counters);
    settings = (provider_settings){0};
}

int settings_off(void) { return secure_getenv(SETTINGS_OFF) != NULL; }
