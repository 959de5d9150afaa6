// A session with the cluster behind Connectal's portals, for the bridge and for the C driver's link.

#pragma once

#include <semaphore.h>
#include <signal.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <random>
#include <string>
#include <thread>

#include "CurveBenchIndication.h"
#include "CurveBenchRequest.h"

// Nothing else tells a Zynq's user that the clock is too fast: the results are merely wrong.
#ifdef ZYNQ
#ifndef CLUSTER_PERIOD
#error "the cluster's period is unknown: take the settings from curvebench export --board zedboard_ubuntu"
#elif MainClockPeriod < CLUSTER_PERIOD
#error "--mainclockperiod is shorter than the cluster's period"
#endif
#endif

namespace portals {

#ifdef SIMULATION
constexpr bool kSimulated = true;

// Connectal starts its simulator as a child, and meets it at a Unix socket that is by default in the
// working directory. While this object lives, that socket has a private folder.
class Rendezvous {
  public:
    Rendezvous() {
        if (std::getenv(kVariable)) return;
        char folder[] = "/tmp/curvebench-XXXXXX";
        if (!mkdtemp(folder)) {
            std::perror("cannot make a folder for the simulator's socket");
            std::exit(1);
        }
        folder_ = folder;
        setenv(kVariable, (folder_ + "/socket").c_str(), 1);
        signal(SIGCHLD, [](int) {
            static const char message[] = "Connectal's simulator has ended\n";
            _exit(write(STDERR_FILENO, message, sizeof message - 1) < 0 ? 2 : 1);
        });
    }

    ~Rendezvous() {
        if (folder_.empty()) return;
        unlink((folder_ + "/socket0").c_str());
        rmdir(folder_.c_str());
    }

  private:
    static constexpr const char *kVariable = "SOFTWARE_SOCKET_NAME";
    std::string folder_;
};
#else
constexpr bool kSimulated = false;
#endif

#ifdef ZYNQ
// A Zynq keeps whatever clock its boot left. Connectal sets it through the first portal, once that is open.
inline void setClock() {
    const long wanted = 1000000000L / MainClockPeriod;
    long actual = 0;
    int error = setClockFrequency(0, wanted, &actual);
    // The kernel takes the nearest rate that it can make, which may be above. Its own rounding is let pass.
    if (error != 0 || actual > wanted + wanted / 1000) {
        std::fprintf(stderr, "cannot set the clock to at most %ld Hz: it is %ld Hz, with error %d\n", wanted,
                     actual, error);
        _exit(1);
    }
    std::fprintf(stderr, "the clock is %ld Hz\n", actual);
}
#endif

inline CurveBenchRequestProxy *connect() {
#ifdef SIMULATION
    Rendezvous rendezvous;
#endif
    auto *requests = new CurveBenchRequestProxy(IfcNames_CurveBenchRequestS2H);
#ifdef ZYNQ
    setClock();
#endif
    return requests;
}

// A poller thread calls `taken` with each block of response words. That thread never ends, so neither may a
// session: make it with `new`.
class Session : private CurveBenchIndicationWrapper {
  public:
    using Taken = std::function<void(const uint32_t *words, size_t count)>;

    Session(CurveBenchRequestProxy *requests, Taken taken)
        : CurveBenchIndicationWrapper(IfcNames_CurveBenchIndicationH2S, new PortalPoller(0)),
          requests_(requests),
          taken_(taken) {
        sem_init(&opened_, 0, 0);
        // Connectal's own poller would start in the base's constructor, and could bring a dead bridge's words
        // to half an object.
        std::thread([this] { pint.poller->threadFn(nullptr); }).detach();
        restart();
    }

    // Resets the cluster, which wipes every engine.
    void restart() {
        number_ = std::random_device()() % kSessions | 1;
        requests_->open(number_);
        while (sem_wait(&opened_) != 0 && errno == EINTR) {
        }
    }

    void put(const uint32_t *words, size_t count) {
        for (size_t part; count > 0; words += part, count -= part) {
            Block block = {};
            part = count < kBlockWords ? count : kBlockWords;
            std::copy_n(words, part, block);
            requests_->put(number_, part, block);
            accesses_ += kAccessesToPut;
        }
    }

    // What Connectal's library takes on a board for the blocks so far, if the portal always had room.
    uint64_t accesses() const { return accesses_; }

  private:
    using Block = bsvvector_Luint32_t_L16;
    static constexpr size_t kBlockWords = sizeof(Block) / sizeof(uint32_t);
    static constexpr uint32_t kSessions = 1 << 24;
    // A read of the portal's status, the word with the session and the count, and the block.
    static constexpr unsigned kAccessesToPut = 2 + kBlockWords;
    // At worst each block has an interrupt to itself. The poller then reads the status again, and enables it.
    static constexpr unsigned kAccessesToTake = kAccessesToPut + 2;

    void opened(uint32_t session) override {
        if (session == number_) sem_post(&opened_);
    }

    void take(uint32_t session, uint8_t count, const Block words) override {
        if (session != number_) return;
        accesses_ += kAccessesToTake;
        taken_(words, count < kBlockWords ? count : kBlockWords);
    }

    CurveBenchRequestProxy *requests_;
    Taken taken_;
    sem_t opened_;
    std::atomic<uint32_t> number_{0};
    std::atomic<uint64_t> accesses_{0};
};

}  // namespace portals
