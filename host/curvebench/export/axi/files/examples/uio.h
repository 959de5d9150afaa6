// The wrapper as a UIO device of Linux, with its interrupt. Define _DEFAULT_SOURCE before any include.

#ifndef UIO_H
#define UIO_H

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include "axi.h"
#include "axi_registers.h"

#define UIO_LONGEST_JOB_MS 5000

// The kernel masks the interrupt each time that it fires, and a write of 1 lets it through again.
static int uio_wait(void *context) {
    struct pollfd uio = {.fd = *(int *)context, .events = POLLIN};
    uint32_t word = 1;
    if (write(uio.fd, &word, sizeof word) != sizeof word) return -1;
    int events = poll(&uio, 1, UIO_LONGEST_JOB_MS);
    if (events < 0 && errno == EINTR) return 0;
    return events == 1 && read(uio.fd, &word, sizeof word) == sizeof word ? 0 : -1;
}

// Returns 0, or else sets errno. The wrapper serves one process at a time, so it may wait for another.
static int uio_attach(cb_axi *axi, int *file, const char *path) {
    void *base = MAP_FAILED;
    if ((*file = open(path, O_RDWR | O_SYNC)) >= 0 && flock(*file, LOCK_EX) == 0)
        base = mmap(NULL, sizeof(cb_axi_t), PROT_READ | PROT_WRITE, MAP_SHARED, *file, 0);
    *axi = (cb_axi){.base = base, .wait = uio_wait, .context = file};
    return base == MAP_FAILED;
}

#endif
