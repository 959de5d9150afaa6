// The C driver's link and port over the standard streams of a link command, on POSIX.

#ifndef CURVEBENCH_COMMAND_LINK_H
#define CURVEBENCH_COMMAND_LINK_H

#include <sys/types.h>

#include "curvebench.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    pid_t process;
    int requests, responses;
    unsigned seconds;             // The longest wait for a word.
    int simulated, clock_pauses;  // As the far end says.
    int wakes[2];                 // The port's own: a pipe,
    double deadline;              // and when its wait gives up, or 0.
} cb_command;

// Starts the command, which ends in a null, and awaits its greeting. Returns null, or what went wrong.
const char *cb_command_start(cb_command *command, char *const *words, unsigned seconds);
cb_link cb_command_link(cb_command *command);
cb_port cb_command_port(cb_command *command);
// Ends the command's input, and the command if it has not left after a second. Call it after any start.
void cb_command_stop(cb_command *command);

#ifdef __cplusplus
}
#endif

#endif
