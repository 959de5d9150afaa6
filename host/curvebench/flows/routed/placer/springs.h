// What draws the groups together: a spring for each pair that is wired, stiffer where paths are long.
//
// The delays here are an estimate, which only steers. No figure comes from it.

#pragma once

#include <cmath>
#include <map>
#include <tuple>

#include "problem.h"

struct Spring {
    int one, other;
    float rise;  // Of the pin on `other` above its group's point, less that of the pin on `one`.
    float wire = 0, weight = 0;

    float length(const std::vector<Point> &at) const {
        return std::fabs(at[other].x - at[one].x) + std::fabs(at[other].y + rise - at[one].y);
    }
};

class Springs {
  public:
    std::vector<Spring> all;
    // As `retime` last found them, in picoseconds and in rows.
    float period = 0, wire = 0;

    explicit Springs(const Problem &problem) : problem_(problem), urgency_(problem.arcs.size()) {
        std::map<std::tuple<int, int, int>, int> known;
        for (const Arc &arc : problem.arcs) {
            Cell one = problem.cells[arc.source], other = problem.cells[arc.sink];
            if (one.group > other.group) std::swap(one, other);
            if (!arc.fanout || one.group == other.group) {
                springOf_.push_back(-1);
                continue;
            }
            const int rise = other.rise - one.rise;
            const auto [entry, fresh] = known.try_emplace({one.group, other.group, rise}, all.size());
            if (fresh) all.push_back({one.group, other.group, float(rise)});
            springOf_.push_back(entry->second);
            // The sinks of a net share much of their wire.
            Spring &spring = all[entry->second];
            spring.weight = spring.wire += 1 / std::sqrt(float(arc.fanout));
        }
    }

    // Times the placement, and weighs the springs anew. An arc stays urgent for a while after it was on a
    // long path, or the paths would only take turns. `emphasis` is the weight of timing against wire.
    void retime(const std::vector<Point> &at, float emphasis) {
        const std::vector<Arc> &arcs = problem_.arcs;
        std::vector<float> delay(arcs.size()), through(arcs.size());
        std::vector<float> before(problem_.cells.size()), after(problem_.cells.size());
        for (size_t i = 0; i < arcs.size(); i++) {
            const Arc &arc = arcs[i];
            const float rows = springOf_[i] < 0 ? 0 : all[springOf_[i]].length(at);
            delay[i] = arc.delay + (arc.fanout ? wireDelay(rows, arc.fanout) : 0);
            through[i] = delay[i] + (arc.launches ? 0 : before[arc.source]);
            if (!arc.captures) before[arc.sink] = std::max(before[arc.sink], through[i]);
        }
        period = 1;
        for (size_t i = arcs.size(); i--;) {
            const Arc &arc = arcs[i];
            const float rest = arc.captures ? 0 : after[arc.sink];
            if (!arc.launches) after[arc.source] = std::max(after[arc.source], delay[i] + rest);
            period = std::max(period, through[i] += rest);
        }

        double urgent = 1;
        for (size_t i = 0; i < arcs.size(); i++) {
            if (springOf_[i] < 0) continue;
            urgency_[i] = kMemory * urgency_[i] + decay((period - through[i]) / (kFelt * period));
            urgent += urgency_[i];
        }
        double plain = 0, length = 0;
        for (Spring &spring : all) {
            plain += spring.weight = spring.wire;
            length += spring.wire * spring.length(at);
        }
        wire = length;
        const float scale = emphasis * plain / urgent;
        for (size_t i = 0; i < arcs.size(); i++)
            if (springOf_[i] >= 0) all[springOf_[i]].weight += std::min(kStiffest, scale * urgency_[i]);
    }

  private:
    static constexpr float kMemory = 0.92f;  // The share of its urgency that an arc keeps for a round.
    static constexpr float kFelt =
        0.04f;  // Slack of this share of the period makes an arc e times less urgent.
    static constexpr float kStiffest = 300;  // The most that one arc adds to its spring.

    // Fitted to routed designs.
    static float wireDelay(float rows, int fanout) {
        return 450 + 50 * std::min(rows, 6.0f) + 34 * rows + 30 * std::sqrt(float(fanout - 1));
    }

    const Problem &problem_;
    std::vector<int> springOf_;  // By arc. One within a group has none.
    std::vector<float> urgency_;
};
