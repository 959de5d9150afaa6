// Puts a cluster behind Connectal's portals on the standard streams: see docs/link.md.
//
// The main thread forwards requests, and a poller thread the responses, so neither
// direction can hold up the other.

#include <fcntl.h>

#include <vector>

#include "framing.h"
#include "portals.h"

int main() {
    // Connectal and its children print to the standard output, so the link moves off it.
    int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    signal(SIGPIPE, SIG_IGN);

    // If the host has gone, the main thread finds the end of the input.
    auto emit = [output](const uint32_t *words, size_t count) {
        while (write(output, words, count * sizeof *words) < 0 && errno == EINTR) {
        }
    };
    auto *session = new portals::Session(portals::connect(), emit);
    const uint32_t greeting[] = {framing::kGreeting,
                                 framing::flagsWord(portals::kSimulated ? framing::kSimulated : 0)};
    emit(greeting, 2);

    for (std::vector<uint32_t> frame; framing::readFrame(frame);) session->put(frame.data(), frame.size());
    session->restart();
    _exit(0);  // The poller thread still uses the portals, so no destructor may run.
}
