#define _POSIX_C_SOURCE 200809L

#include "command_link.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cb_number.h"

#define FRAME_WORDS 1024
#define SIMULATED 1
#define CLOCK_PAUSES 2

// Moves what can pass now. Returns how many bytes, or -1. Requests go through a socket, to raise no SIGPIPE.
static ssize_t pass(const cb_command *command, short direction, uint8_t *bytes, size_t size) {
    const ssize_t moved = direction == POLLIN ? read(command->responses, bytes, size)
                                              : send(command->requests, bytes, size, MSG_NOSIGNAL);
    return moved > 0 ? moved : moved < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : -1;
}

// Moves exactly `size` bytes, and returns 0.
static int move(const cb_command *command, short direction, uint8_t *bytes, size_t size) {
    struct pollfd end = {direction == POLLIN ? command->responses : command->requests, direction, 0};
    while (size > 0) {
        const ssize_t moved = pass(command, direction, bytes, size);
        if (moved < 0 || (moved == 0 && poll(&end, 1, (int)(1000 * command->seconds)) == 0)) return 1;
        bytes += moved;
        size -= (size_t)moved;
    }
    return 0;
}

// Between the host's order of bytes and the link's, either way.
static void reorder(uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) words[i] = cb_word((const uint8_t *)words, i);
}

// A frame that has begun is finished, even if that takes a wait.
static int put(void *context, const uint32_t *words, int count) {
    cb_command *command = context;
    uint32_t frame[1 + FRAME_WORDS];
    const size_t part = count < FRAME_WORDS ? (size_t)count : FRAME_WORDS, size = 4 * (1 + part);
    frame[0] = (uint32_t)part;
    memcpy(frame + 1, words, 4 * part);
    reorder(frame, 1 + part);
    ssize_t moved = pass(command, POLLOUT, (uint8_t *)frame, size);
    if (moved > 0 && move(command, POLLOUT, (uint8_t *)frame + moved, size - (size_t)moved)) moved = -1;
    cb_wipe(frame, 1 + part);
    if (moved > 0) command->deadline = 0;
    return moved > 0 ? (int)part : (int)moved;
}

// So is a word.
static int get(void *context, uint32_t *words, int count) {
    cb_command *command = context;
    const ssize_t moved = pass(command, POLLIN, (uint8_t *)words, 4 * (size_t)count);
    const size_t whole = ((size_t)moved + 3) / 4;
    if (moved <= 0) return (int)moved;
    if (move(command, POLLIN, (uint8_t *)words + moved, 4 * whole - (size_t)moved)) return -1;
    reorder(words, whole);
    command->deadline = 0;
    return (int)whole;
}

// The time limit runs from the first wait since a word passed, however often it is woken.
static int await(void *context, unsigned events) {
    cb_command *command = context;
    struct pollfd ends[3] = {{command->wakes[0], POLLIN, 0},
                             {events & CB_CAN_PUT ? command->requests : -1, POLLOUT, 0},
                             {events & CB_CAN_GET ? command->responses : -1, POLLIN, 0}};
    struct timespec time;
    uint8_t wakes[64];
    clock_gettime(CLOCK_MONOTONIC, &time);
    const double now = (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
    if (command->deadline == 0) command->deadline = now + command->seconds;
    if (now > command->deadline) return 1;
    if (poll(ends, 3, (int)(1000 * (command->deadline - now)) + 1) < 0) return errno != EINTR;
    return ends[0].revents && read(ends[0].fd, wakes, sizeof wakes) == 0;
}

static void wake(void *context) {
    const cb_command *command = context;
    while (write(command->wakes[1], "", 1) < 0 && errno == EINTR) {  // A full pipe wakes it too.
    }
}

static int send_words(void *context, const uint32_t *words, size_t count) {
    for (int moved; count > 0; words += moved, count -= (size_t)moved)
        if ((moved = put(context, words, (int)count)) < 0 || (!moved && await(context, CB_CAN_PUT))) return 1;
    return 0;
}

static int receive_words(void *context, uint32_t *words, size_t count) {
    const int failed = move(context, POLLIN, (uint8_t *)words, 4 * count);
    reorder(words, count);
    return failed;
}

const char *cb_command_start(cb_command *command, char *const *words, unsigned seconds) {
    int to[2] = {-1, -1}, from[2] = {-1, -1}, wakes[2] = {-1, -1};
    uint8_t greeting[8];

    const int piped = socketpair(AF_UNIX, SOCK_STREAM, 0, to) == 0 && pipe(from) == 0 && pipe(wakes) == 0;
    for (int i = 0; i < 2; i++) {
        fcntl(to[i], F_SETFD, FD_CLOEXEC);
        fcntl(from[i], F_SETFD, FD_CLOEXEC);
        fcntl(wakes[i], F_SETFD, FD_CLOEXEC);
        fcntl(wakes[i], F_SETFL, O_NONBLOCK);
    }
    fcntl(to[1], F_SETFL, O_NONBLOCK);
    fcntl(from[0], F_SETFL, O_NONBLOCK);
    *command = (cb_command){piped ? fork() : -1, to[1], from[0], seconds, 0, 0, {wakes[0], wakes[1]}, 0};
    if (command->process == 0) {
        dup2(to[0], STDIN_FILENO);
        dup2(from[1], STDOUT_FILENO);
        execvp(words[0], words);
        perror(words[0]);
        _exit(127);
    }
    close(to[0]);
    close(from[1]);
    if (command->process < 0) return "the link command cannot be started";
    if (move(command, POLLIN, greeting, sizeof greeting)) return "the link command ended, or stayed silent";
    if (memcmp(greeting, "CBLK", 4) != 0) return "the link command does not speak CurveBench's protocol";
    command->simulated = (greeting[4] & SIMULATED) != 0;
    command->clock_pauses = (greeting[4] & CLOCK_PAUSES) != 0;
    return NULL;
}

cb_link cb_command_link(cb_command *command) { return (cb_link){command, send_words, receive_words}; }

cb_port cb_command_port(cb_command *command) { return (cb_port){command, put, get, await, wake}; }

void cb_command_stop(cb_command *command) {
    close(command->requests);
    close(command->responses);
    for (int i = 0; i < 2 && command->wakes[0] != command->wakes[1]; i++) close(command->wakes[i]);
    for (int waits = 0; command->process > 0 && waitpid(command->process, NULL, WNOHANG) == 0; waits++) {
        if (waits == 100) kill(command->process, SIGKILL);
        poll(NULL, 0, 10);
    }
}
