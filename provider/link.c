#define _XOPEN_SOURCE 700

#include "link.h"

#include <wordexp.h>

#include "command_link.h"
#include "settings.h"
#include "software.h"

static cb_command command;

static const char *start(void) {
    static char env[] = "env", off[] = SETTINGS_OFF "=1";
    wordexp_t words = {.we_offs = 2};
    command = (cb_command){.process = -1, .requests = -1, .responses = -1};
    if (wordexp(settings.link, &words, WRDE_DOOFFS | WRDE_NOCMD) != 0)
        return "the link command is unreadable: close its quotes, and quote any of |&;<>(){}`";
    words.we_wordv[0] = env;
    words.we_wordv[1] = off;
    const char *failure = words.we_wordc ? cb_command_start(&command, words.we_wordv, settings.seconds)
                                         : "the link command is empty";
    wordfree(&words);
    return failure;
}

int link_open(cb_device *device, cb_random random, cb_port *port) {
    if (!settings_sound()) return 0;
    if (!settings.link) return bus_open(device, random, port);
    const char *failure = start();
    *port = cb_command_port(&command);
    const cb_status status = failure ? CB_LINK_FAILED : cb_open_port(device, *port, random);
    if (status == CB_OK) return 1;
    COMPLAIN("%s: %s", settings.link, failure ? failure : cb_status_name(status));
    cb_command_stop(&command);
    return 0;
}

void link_close(void) {
    if (settings.link) {
        cb_command_stop(&command);
    } else {
        bus_close();
    }
}

void link_disown(void) {
    command.process = -1;
    link_close();
}
