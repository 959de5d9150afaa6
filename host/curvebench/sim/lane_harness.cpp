// Drives a bare multiplier lane (bsv/mul/Multiplier.bsv) of any width. It knows nothing of the
// lane's timing: it starts a product when `ready` holds and reports what `done` brings.
//
//   reads    load HEX          once every product is done, gives the lane a modulus constant
//            mul GAP HEX HEX   lets GAP cycles pass, then starts a product as soon as it may
//   prints   start CYCLE
//            done CYCLE HEX
//
// A model built for tracing writes a VCD to the path in its first argument.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>

#include "Vtop.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace {

constexpr uint64_t kPatience = 100000;  // cycles that any wait may take
constexpr size_t kWordDigits = 8;

[[noreturn]] void fail(const char *cause) {
    std::fprintf(stderr, "%s\n", cause);
    std::exit(1);
}

template <size_t kWords>
void fromHex(VlWide<kWords> &port, std::string hex) {
    if (hex.size() > kWords * kWordDigits) fail("an operand is wider than the lane");
    hex.insert(0, kWords * kWordDigits - hex.size(), '0');
    for (size_t i = 0; i < kWords; ++i)
        port[kWords - 1 - i] = std::stoul(hex.substr(i * kWordDigits, kWordDigits), nullptr, 16);
}

template <size_t kWords>
void printHex(const VlWide<kWords> &port) {
    for (size_t i = kWords; i-- > 0;) std::printf("%08x", port[i]);
}

// Verilator gives a wide port as a reference to a C array or to a VlWide, by version.
template <typename Port>
auto &wide(Port &port) {
    return *reinterpret_cast<VlWide<sizeof(Port) / sizeof(EData)> *>(&port);
}

class Lane {
  public:
    explicit Lane([[maybe_unused]] const char *vcdPath) {
#if VM_TRACE
        Verilated::traceEverOn(true);
        top_.trace(&vcd_, 99);
        vcd_.open(vcdPath);
        if (!vcd_.isOpen()) fail("the waveform file cannot be written");
#endif
        top_.RST_N = 0;
        top_.EN_load = top_.EN_start = 0;
        tick();
        tick();
        top_.RST_N = 1;
    }

    void load(const std::string &constant) {
        drain();
        fromHex(wide(top_.load_constant), constant);
        top_.EN_load = 1;
        tick();
    }

    void multiply(unsigned gap, const std::string &a, const std::string &b) {
        while (gap--) tick();
        await([&] { return top_.ready; }, "the lane never became ready");
        fromHex(wide(top_.start_a), a);
        fromHex(wide(top_.start_b), b);
        top_.EN_start = 1;
        std::printf("start %llu\n", cycle_);
        ++inFlight_;
        tick();
    }

    void drain() {
        await([&] { return inFlight_ == 0; }, "the lane never finished a product");
    }

  private:
    template <typename Condition>
    void await(Condition holds, const char *complaint) {
        for (uint64_t waited = 0; !holds(); ++waited) {
            if (waited == kPatience) fail(complaint);
            tick();
        }
    }

    // Ends the cycle. Inputs then turn to noise, since a lane may read them only when enabled.
    void tick() {
        settle(0);
        if (top_.RST_N && top_.done) {
            if (inFlight_-- == 0) fail("the lane finished a product that nobody started");
            std::printf("done %llu ", cycle_);
            printHex(wide(top_.product));
            std::putchar('\n');
        }
        settle(1);
        ++cycle_;
        top_.EN_load = top_.EN_start = 0;
        scramble(wide(top_.load_constant));
        scramble(wide(top_.start_a));
        scramble(wide(top_.start_b));
        top_.eval();
    }

    void settle(int clock) {
        top_.CLK = clock;
        top_.eval();
#if VM_TRACE
        vcd_.dump(static_cast<uint64_t>(2 * cycle_ + clock));
#endif
    }

    // Spares the top word, whose unused bits Verilator requires to be 0.
    template <size_t kWords>
    void scramble(VlWide<kWords> &port) {
        for (size_t i = 0; i + 1 < kWords; ++i) port[i] = noise_();
    }

    Vtop top_;
#if VM_TRACE
    VerilatedVcdC vcd_;
#endif
    std::minstd_rand noise_;
    unsigned long long cycle_ = 0;
    unsigned inFlight_ = 0;
};

}  // namespace

int main(int argc, char **argv) {
    Lane lane(argc > 1 ? argv[1] : "");
    std::string command, a, b;
    unsigned gap;
    while (std::cin >> command) {
        if (command == "load" && std::cin >> a) {
            lane.load(a);
        } else if (command == "mul" && std::cin >> gap >> a >> b) {
            lane.multiply(gap, a, b);
        } else {
            fail("unreadable command");
        }
    }
    lane.drain();
}
