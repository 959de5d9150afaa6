// The far end's side of the standard streams, for the harness and the Connectal bridge: see docs/link.md.

#pragma once

#include <unistd.h>

#include <cstdint>
#include <vector>

namespace framing {

// The output starts with this word, "CBLK", and then a word of these flags.
constexpr uint32_t kGreeting = 0x4b4c4243;
constexpr uint32_t kSimulated = 1;
constexpr uint32_t kClockPauses = 2;

inline bool readAll(void *buffer, size_t size) {
    for (auto *at = static_cast<char *>(buffer); size > 0;) {
        ssize_t got = read(STDIN_FILENO, at, size);
        if (got <= 0) return false;
        at += got;
        size -= got;
    }
    return true;
}

// False at the end of the input: the host has gone.
inline bool readFrame(std::vector<uint32_t> &frame) {
    uint32_t count;
    if (!readAll(&count, sizeof count)) return false;
    frame.resize(count);
    return readAll(frame.data(), count * sizeof(uint32_t));
}

}  // namespace framing
