// The AXI4-Lite wrapper as a UIO device of Linux.

#define _DEFAULT_SOURCE

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include "axi.h"
#include "axi_registers.h"
#include "link.h"
#include "settings.h"
#include "software.h"

static int uio = -1, wakes = -1;
static cb_axi axi;

// The kernel masks the interrupt each time that it fires, and a write of 1 lets it through again.
static int sleep_on_interrupt(void *context) {
    struct pollfd ends[] = {{.fd = uio, .events = POLLIN}, {.fd = wakes, .events = POLLIN}};
    uint32_t word = 1;
    eventfd_t count;
    (void)context;
    if (write(uio, &word, sizeof word) != sizeof word) return -1;
    const int events = poll(ends, 2, (int)(1000 * settings.seconds));
    if (events <= 0) return events == 0 || errno != EINTR;
    if (ends[1].revents) eventfd_read(wakes, &count);
    return ends[0].revents && read(uio, &word, sizeof word) != sizeof word;
}

static void wake(void *context) {
    (void)context;
    eventfd_write(wakes, 1);
}

// Null, or what went wrong.
static const char *attach(void) {
    if ((uio = open(settings.device, O_RDWR | O_SYNC | O_CLOEXEC)) < 0) return strerror(errno);
    if (flock(uio, LOCK_EX | LOCK_NB) != 0) return "another process is using it";
    if ((wakes = eventfd(0, EFD_CLOEXEC)) < 0) return strerror(errno);
    void *base = mmap(NULL, sizeof(cb_axi_t), PROT_READ | PROT_WRITE, MAP_SHARED, uio, 0);
    if (base == MAP_FAILED) return strerror(errno);
    axi = (cb_axi){.base = base, .wait = sleep_on_interrupt};
    return NULL;
}

int bus_open(cb_device *device, cb_random random, cb_port *port) {
    if (!settings.device) {
        COMPLAIN(
            "there is no cluster: set `device` or `link` in openssl.cnf, or CURVEBENCH_DEVICE or "
            "CURVEBENCH_LINK_COMMAND");
        return 0;
    }
    const char *failure = attach();
    const cb_status status = failure ? CB_LINK_FAILED : cb_axi_open(device, &axi, random);
    *port = cb_axi_port(&axi);
    port->wake = wake;
    if (status == CB_OK) return 1;
    COMPLAIN("%s: %s", settings.device, failure ? failure : cb_status_name(status));
    bus_close();
    return 0;
}

void bus_close(void) {
    if (axi.base) munmap((void *)axi.base, sizeof(cb_axi_t));
    if (uio >= 0) close(uio);
    if (wakes >= 0) close(wakes);
    axi.base = NULL;
    uio = wakes = -1;
}
