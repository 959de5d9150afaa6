// Puts a simulated cluster on the standard streams: see docs/link.md.
//
// The clock stops while the cluster is idle and no frame has come, and a frame is read whole before
// its first word is offered. So the cycles of a batch do not depend on the host's speed.
//
//   --stall SEED        hold back both streams at random
//   --vcd FILE CYCLES   trace that many cycles of the first job (in a model built for tracing)

#include <poll.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "Vtop.h"
#include "framing.h"
#include "verilated.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace {

constexpr unsigned kCyclesBetweenPolls = 128;
// A batch's last response is held back for longer than any wipe takes. Else a quick host's next request
// could come during that wipe, and a slow one's after it.
constexpr unsigned kLongestLull = 8192;

void emit(uint32_t word) { std::fwrite(&word, sizeof word, 1, stdout); }

short pollInput() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    poll(&input, 1, 0);
    return input.revents;
}

// Alternates between letting a stream flow and holding it, for random stretches.
class Staller {
  public:
    explicit Staller(unsigned seed) : enabled_(seed != 0), random_(seed) {}

    bool flows() {
        if (enabled_ && left_-- == 0) {
            flowing_ = !flowing_;
            left_ = random_() % (random_() % 16 ? 4 : 200);
        }
        return flowing_;
    }

  private:
    bool enabled_;
    std::mt19937 random_;
    bool flowing_ = true;
    unsigned left_ = 0;
};

class Simulation {
  public:
    Vtop top;

    void trace(const char *file, uint64_t cycles) {
#if VM_TRACE
        Verilated::traceEverOn(true);
        top.trace(&vcd_, 99);
        vcd_.open(file);
        toTrace_ = cycles;
#else
        std::fprintf(stderr, "this model cannot trace %s for %llu cycles\n", file,
                     static_cast<unsigned long long>(cycles));
        std::exit(2);
#endif
    }

    void tick() {
        for (int level : {0, 1}) {
            top.CLK = level;
            top.eval();
#if VM_TRACE
            if (time_ < 2 * toTrace_ && (time_ > 0 || (top.RST_N && top.busy))) {
                vcd_.dump(time_++);
                if (time_ == 2 * toTrace_ || !top.busy) {
                    vcd_.close();
                    toTrace_ = 0;
                }
            }
#endif
        }
    }

  private:
#if VM_TRACE
    VerilatedVcdC vcd_;
    uint64_t time_ = 0;
    uint64_t toTrace_ = 0;
#endif
};

}  // namespace

int main(int argc, char **argv) {
    Simulation simulation;
    Vtop &top = simulation.top;
    unsigned seed = 0;
    for (int i = 1; i < argc; i++) {
        std::string option = argv[i];
        if (option == "--stall" && i + 1 < argc) {
            seed = std::strtoul(argv[++i], nullptr, 10);
        } else if (option == "--vcd" && i + 2 < argc) {
            simulation.trace(argv[i + 1], std::strtoull(argv[i + 2], nullptr, 10));
            i += 2;
        } else {
            std::fprintf(stderr, "unknown or incomplete option %s\n", argv[i]);
            return 2;
        }
    }
    Staller requests(seed), responses(2 * seed);

    top.EN_link_request_put = top.EN_link_response_get = 0;
    top.RST_N = 0;
    for (int i = 0; i < 4; i++) simulation.tick();
    top.RST_N = 1;

    emit(framing::kGreeting);
    emit(framing::flagsWord(framing::kSimulated | framing::kClockPauses));

    std::vector<uint32_t> frame;
    size_t sent = 0;
    bool unflushed = false;
    unsigned lull = 0;
    for (unsigned cycle = 0;; cycle++) {
        short input = cycle % kCyclesBetweenPolls == 0 ? pollInput() : 0;
        if (input & POLLHUP) return 0;
        if (sent == frame.size() && (top.idle || (input & POLLIN))) {
            std::fflush(stdout);
            if (!framing::readFrame(frame)) return 0;
            sent = 0;
        }
        top.EN_link_request_put = requests.flows() && sent < frame.size() && top.RDY_link_request_put;
        if (top.EN_link_request_put) top.link_request_put = frame[sent++];
        top.EN_link_response_get = responses.flows() && top.RDY_link_response_get;
        lull = top.busy || top.EN_link_response_get ? 0 : lull + 1;
        if (top.EN_link_response_get) {
            emit(top.link_response_get);
            unflushed = true;
        } else if (unflushed && cycle % 64 == 0 && (top.busy || lull > kLongestLull)) {
            std::fflush(stdout);
            unflushed = false;
        }
        simulation.tick();
    }
}
