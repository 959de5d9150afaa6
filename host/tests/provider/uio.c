// Stands in for the kernel's UIO driver under the provider, around the simulated board. The linker's --wrap
// puts it in.

#define _DEFAULT_SOURCE

#include <assert.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "board.h"

int __real_poll(struct pollfd *files, nfds_t count, int milliseconds);

static int unmasked, unread;

ssize_t __wrap_write(int file, const uint32_t *word, size_t bytes) {
    assert(file > 2 && bytes == sizeof *word);
    unmasked = *word != 0;
    return (ssize_t)bytes;
}

// The second file is the provider's own, by which a thread wakes the sleeper.
int __wrap_poll(struct pollfd *files, nfds_t count, int milliseconds) {
    assert(count == 2 && milliseconds > 0 && !unread);
    files[0].revents = 0;
    if (__real_poll(files + 1, 1, 0) == 1) return fputs("woken\n", stderr) >= 0;
    if (!unmasked || board_wait(NULL)) return 0;
    fputs("interrupt\n", stderr);
    files[0].revents = POLLIN;
    unmasked = 0;
    return unread = 1;
}

ssize_t __wrap_read(int file, uint32_t *word, size_t bytes) {
    assert(file > 2 && bytes == sizeof *word && unread);
    *word = (uint32_t)unread--;
    return (ssize_t)bytes;
}
