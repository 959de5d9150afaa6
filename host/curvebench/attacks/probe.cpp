// A simulated cluster that takes orders on its standard streams. probe.py is the other end.
//
// An order is a line of text, and its answer a 32-bit count and that many bytes. The clock runs only
// within an order, so nothing depends on the host's speed. Cycles are counted from the last `begin`.
//
//   run WORD...                 offer the words, run until the design rests, and give its responses
//   stores                      a line for each register and memory: name, bits, bytes a word, words
//   dump                        the bytes of them all
//   save | restore              keep the state, or go back to it; at first, that after power-up
//   begin LIMIT                 start counting. With a LIMIT, the clock stops for good at that cycle.
//   cycles                      how many have passed
//   flip CYCLE STORE WORD BIT   before that cycle
//   record                      until the next `begin`, simulate every cycle and keep the next two
//   filled STORE                a byte for each word of a memory: whether it was given a value
//   work                        the first cycle in which an engine was busy, and the next in which none was
//   learn | recall              keep the stretches that follow, in place of any others; stop doing so
//                               and, if there are any, keep how runs end
//   simulated                   how many cycles, since the start, were not leapt over
//   trace FIRST END WORD...     offer the words, and give the toggles of each cycle from FIRST up to END
//   blame CYCLE WORD...         the same for one cycle, with the toggles of each store apart

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <sstream>

#include "Vtop.h"
#include "endings.h"

namespace {

// The design also rests when no engine has run and no word has moved for longer than any wipe takes.
constexpr uint64_t kQuietCycles = 8192;
// A flip can make the design look idle for the cycles that its alarm takes.
constexpr uint64_t kAlarmCycles = 4;
constexpr uint64_t kStretchCycles = 512;

[[noreturn]] void quit(const std::string &why) {
    std::cerr << why << '\n';
    std::exit(3);
}

template <typename T>
std::string bytesOf(const std::vector<T> &items) {
    return {reinterpret_cast<const char *>(items.data()), items.size() * sizeof(T)};
}

struct Flip {
    uint64_t cycle;
    size_t store, word, bit;
};

// What `begin` clears.
struct Trial {
    uint64_t limit = UINT64_MAX, cycle = 0, started = UINT64_MAX, paused = UINT64_MAX;
    std::optional<Flip> flip;
    bool recording = false;
};

class Probe {
  public:
    Probe() {
        top_.EN_link_request_put = top_.EN_link_response_get = top_.RST_N = 0;
        for (int i = 0; i < 4; i++) tick(false);
        top_.RST_N = 1;
        run({});
        saved_ = state_.save();
    }

    std::string obey(const std::string &verb, const std::vector<uint64_t> &n) {
        if (verb == "run") return run(n);
        if (verb == "stores") return describe();
        if (verb == "dump") return state_.save();
        if (verb == "filled") return {meter_.filled.at(n.at(0)).begin(), meter_.filled.at(n.at(0)).end()};
        if (verb == "cycles") return std::to_string(trial_.cycle);
        if (verb == "work") return std::to_string(trial_.started) + ' ' + std::to_string(trial_.paused);
        if (verb == "simulated") return std::to_string(simulated_);
        if (verb == "trace") return trace(n.at(0), n.at(1), {n.begin() + 2, n.end()});
        if (verb == "blame") return blame(n.at(0), {n.begin() + 1, n.end()});
        if (verb == "save") {
            saved_ = state_.save();
        } else if (verb == "restore") {
            restore();
        } else if (verb == "begin") {
            trial_ = n.at(0) ? Trial{n[0]} : Trial{};
        } else if (verb == "record") {
            trial_.recording = true;
            meter_.start();
            for (auto &[store, words] : meter_.filled) words.assign(words.size(), false);
        } else if (verb == "flip") {
            trial_.flip = Flip{n.at(0), n.at(1), n.at(2), n.at(3)};
        } else if (verb == "learn" || verb == "recall") {
            learning_ = verb == "learn";
            if (learning_) known_.clear();
        } else {
            quit("unknown order " + verb);
        }
        return "";
    }

  private:
    // Lets the wires follow a change of the state. See `_rights` in probe.py.
    void settle() {
#if VERILATOR_VERSION_INTEGER < 5008000
        Vtop___024root___eval_settle(top_.rootp);
#endif
        top_.eval();
    }

    uint32_t tick(bool metered, Stretch *stretch = nullptr) {
        top_.CLK = 0;
        top_.eval();
        if (metered) meter_.beforeEdge();
        if (stretch) stretch->watch(state_);
        top_.CLK = 1;
        top_.eval();
        return metered ? meter_.afterEdge() : 0;
    }

    void apply(const Flip &flip) {
        const Store &store = state_.stores.at(flip.store);
        uint8_t &byte = store.word(flip.word)[flip.bit / 8];
        const uint8_t flipped = byte ^= 1 << flip.bit % 8;
        settle();
        if (byte != flipped) quit(store.name + " is no register in this simulator: a flip does not stay");
    }

    uint32_t step(bool metered, Stretch *stretch = nullptr) {
        if (trial_.flip && trial_.flip->cycle == trial_.cycle) apply(*trial_.flip);
        const bool puts = !feed_.waiting.empty() && top_.RDY_link_request_put;
        const bool gets = top_.RDY_link_response_get;
        top_.EN_link_request_put = puts;
        top_.link_request_put = puts ? feed_.waiting.front() : 0;
        top_.EN_link_response_get = gets;
        if (puts) feed_.waiting.pop_front();
        if (gets) responses_.push_back(top_.link_response_get);
        if (top_.busy) trial_.started = std::min(trial_.started, trial_.cycle);
        if (!top_.busy && trial_.started < trial_.cycle)
            trial_.paused = std::min(trial_.paused, trial_.cycle);
        feed_.quiet = top_.busy || puts || gets ? 0 : feed_.quiet + 1;
        trial_.cycle++;
        simulated_++;
        return tick(metered, stretch);
    }

    bool rests() const {
        return (feed_.waiting.empty() && top_.idle && feed_.quiet >= kAlarmCycles) ||
               feed_.quiet > kQuietCycles || trial_.cycle >= trial_.limit;
    }

    std::string run(const std::vector<uint64_t> &words) {
        feed_.waiting.insert(feed_.waiting.end(), words.begin(), words.end());
        feed_.quiet = 0;
        responses_.clear();
        runStart_ = trial_.cycle;
        std::vector<Endings::Place> passed;
        while (!rests()) {
            if (!trial_.recording && leap()) continue;
            const bool flipped = !trial_.flip || trial_.flip->cycle < trial_.cycle;
            if (flipped && !trial_.recording && !learning_ && !known_.empty()) {
                const size_t key = Endings::key(state_, feed_);
                if (finish(endings_.find(key))) break;
                passed.push_back({key, trial_.cycle, responses_.size()});
            }
            walk();
        }
        if (!passed.empty() && trial_.cycle < trial_.limit)
            endings_.add(passed, {state_.save(), feed_, responses_, trial_.cycle});
        return bytesOf(responses_);
    }

    // As an earlier run did, unless the limit comes first.
    bool finish(const Endings::Route *route) {
        if (!route || trial_.cycle + route->cycles() > trial_.limit) return false;
        const Endings::Ending &ending = *route->to;
        responses_.insert(responses_.end(), ending.responses.begin() + route->from.said,
                          ending.responses.end());
        state_.restore(ending.image);
        feed_ = ending.feed;
        trial_.cycle += route->cycles();
        settle();
        return true;
    }

    // Over a known stretch, unless the flip or the limit falls in it.
    bool leap() {
        for (auto [each, last] = known_.equal_range(trial_.cycle); each != last; ++each) {
            const Stretch &stretch = each->second;
            const uint64_t end = trial_.cycle + stretch.cycles;
            const bool flips = trial_.flip && trial_.cycle <= trial_.flip->cycle && trial_.flip->cycle < end;
            if (flips || end > trial_.limit || !stretch.leap(state_, feed_)) continue;
            responses_.insert(responses_.end(), stretch.responses.begin(), stretch.responses.end());
            trial_.cycle = end;
            settle();
            return true;
        }
        return false;
    }

    // To where the next stretch would begin.
    void walk() {
        const uint64_t first = trial_.cycle, said = responses_.size();
        Stretch *stretch = learning_ ? &known_.emplace(first, Stretch(state_, feed_))->second : nullptr;
        do {
            step(trial_.recording, stretch);
        } while (!rests() && (trial_.cycle - runStart_) % kStretchCycles);
        if (!stretch) return;
        stretch->cycles = trial_.cycle - first;
        stretch->responses.assign(responses_.begin() + said, responses_.end());
        stretch->end(state_, feed_);
    }

    std::string describe() const {
        std::ostringstream text;
        for (const Store &store : state_.stores)
            text << store.name << ' ' << store.bits << ' ' << store.stride << ' ' << store.words << '\n';
        return text.str();
    }

    void restore() {
        state_.restore(saved_);
        trial_ = Trial{};
        feed_ = Feed{};
        settle();
    }

    // From the saved state. The job need not end.
    std::string trace(uint64_t first, uint64_t end, const std::vector<uint32_t> &words) {
        restore();
        responses_.clear();
        feed_.waiting.assign(words.begin(), words.end());
        std::vector<uint32_t> toggles;
        while (trial_.cycle < first) step(false);
        meter_.start();
        while (trial_.cycle < end) toggles.push_back(step(true));
        return bytesOf(toggles);
    }

    std::string blame(uint64_t cycle, const std::vector<uint32_t> &words) {
        trace(cycle, cycle, words);
        const std::string before = state_.save();
        step(false);
        return bytesOf(state_.changesSince(before));
    }

    Vtop top_;
    State state_{*top_.contextp()};
    Meter meter_{state_};
    Trial trial_;
    Feed feed_;
    std::string saved_;
    std::vector<uint32_t> responses_;
    std::multimap<uint64_t, Stretch> known_;  // By first cycle.
    Endings endings_;
    bool learning_ = false;
    uint64_t simulated_ = 0, runStart_ = 0;
};

}  // namespace

int main() {
    std::ios::sync_with_stdio(false);
    Probe probe;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream order(line);
        std::string verb;
        order >> verb;
        std::vector<uint64_t> numbers;
        for (uint64_t number; order >> number;) numbers.push_back(number);
        const std::string reply = probe.obey(verb, numbers);
        const uint32_t size = reply.size();
        std::fwrite(&size, sizeof size, 1, stdout);
        std::fwrite(reply.data(), 1, size, stdout);
        std::fflush(stdout);
    }
}
