// How earlier trials' runs ended, by the states through which they passed.
//
// Many flips lead to the same state: one that lies unused, whenever it was made, or any that ends in a
// Reset. The design is deterministic, so from there on the runs are the same, and only one is simulated.

#pragma once

#include <memory>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "stretch.h"

class Endings {
  public:
    // A state of the run under way, with the cycle and the responses that it had reached.
    struct Place {
        size_t key;
        uint64_t cycle;
        size_t said;
    };
    struct Ending {
        std::string image;
        Feed feed;
        std::vector<uint32_t> responses;
        uint64_t cycle;
    };
    struct Route {
        Place from;
        std::shared_ptr<const Ending> to;

        uint64_t cycles() const { return to->cycle - from.cycle; }
    };

    // A hash of 64 bits: among a sweep's ten million states, two share one with a chance below 1e-5.
    static size_t key(const State &state, const Feed &feed) {
        std::string all = state.save() + std::to_string(feed.quiet) + ' ';
        for (const uint32_t &word : feed.waiting)
            all.append(reinterpret_cast<const char *>(&word), sizeof word);
        return std::hash<std::string_view>{}(all);
    }

    const Route *find(size_t key) {
        if (auto found = older_.extract(key)) newer_.insert(std::move(found));
        const auto found = newer_.find(key);
        return found == newer_.end() ? nullptr : &found->second;
    }

    // What has not been used for between one and two generations is forgotten.
    void add(const std::vector<Place> &places, Ending ending) {
        if (++added_ % kGeneration == 0) older_ = std::exchange(newer_, {});
        const auto shared = std::make_shared<const Ending>(std::move(ending));
        for (const Place &place : places) newer_.emplace(place.key, Route{place, shared});
    }

  private:
    static constexpr size_t kGeneration = 512;
    std::unordered_map<size_t, Route> newer_, older_;
    size_t added_ = 0;
};
