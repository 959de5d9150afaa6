// Reads a seed and a problem, and prints each group's site and pose, or nothing if it finds no room for all.

#include <iostream>
#include <memory>

#include "annealer.h"

// Drafts differ most in how the whole design lies on the die, which annealing cannot change.
constexpr int kDrafts = 12;

int main() {
    std::ios::sync_with_stdio(false);
    uint64_t seed = 0;
    Problem problem;
    if (!(std::cin >> seed >> problem.sites >> problem.groups >> problem.cells >> problem.arcs)) return 1;
    Random random(seed);

    std::unique_ptr<Draft> best;
    const auto cost = [](const Draft &draft) {
        return draft.springs.period * std::sqrt(std::sqrt(draft.springs.wire));
    };
    for (int i = 0; i < kDrafts; i++) {
        auto draft = std::make_unique<Draft>(problem, random);
        if (!draft->run()) return 0;
        if (!best || cost(*draft) < cost(*best)) best = std::move(draft);
    }
    Annealer annealer(problem, *best, random);
    if (!annealer.legalise()) return 0;
    for (const Spot &spot : annealer.run()) std::cout << spot.site << ' ' << spot.pose << '\n';
}
