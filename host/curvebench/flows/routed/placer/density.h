// Pushes the logic apart until no region holds more than its share, and keeps its order meanwhile.

#pragma once

#include <array>

#include "board.h"

class Density {
  public:
    // `fill` is the share of each slice that logic may take.
    Density(const Problem &problem, const Board &board, float fill)
        : problem_(problem), width_(board.width + 1), height_(board.height + 1), below_(width_ * height_) {
        for (const Site &site : problem.sites)
            if (site.suits(SLICE)) below_[(site.y + 1) * width_ + site.x + 1] += 8 * fill;
        for (int at = width_; at < width_ * height_; at++)
            if (at % width_) below_[at] += below_[at - 1] + below_[at - width_] - below_[at - width_ - 1];
    }

    // It changes the points of the groups that lie in slices.
    void spread(std::vector<Point> &at) const {
        const std::vector<Group> &groups = problem_.groups;
        std::vector<Grain> grains;
        for (size_t i = 0; i < groups.size(); i++) {
            if (groups[i].isBlock()) continue;
            for (size_t rise = 0; rise < groups[i].pieces.size(); rise++) {
                const std::array<float, 2> place{at[i].x / kColumn + 0.5f, at[i].y + rise + 0.5f};
                grains.push_back({place, groups[i].pieces[rise].room(), int(i), int(rise)});
            }
            at[i] = {0, 0};
        }
        divide({{0, 0}, {width_ - 1, height_ - 1}}, grains.begin(), grains.end());
        for (const Grain &grain : grains) {
            const float share = 1.0f / groups[grain.group].pieces.size();
            at[grain.group].x += share * kColumn * (grain.place[0] - 0.5f);
            at[grain.group].y += share * (grain.place[1] - 0.5f - grain.rise);
        }
    }

  private:
    struct Grain {
        std::array<float, 2> place;
        float area;
        int group, rise;
    };
    struct Region {
        std::array<int, 2> low, high;
    };
    using Grains = std::vector<Grain>::iterator;

    double room(const Region &r) const {
        const auto corner = [&](int x, int y) { return below_[y * width_ + x]; };
        return corner(r.high[0], r.high[1]) - corner(r.low[0], r.high[1]) - corner(r.high[0], r.low[1]) +
               corner(r.low[0], r.low[1]);
    }

    // Each half keeps the grains that lie in it, but for those that it has no room for.
    void divide(const Region &region, Grains first, Grains last) const {
        if (first == last) return;
        const int across = region.high[0] - region.low[0], up = region.high[1] - region.low[1];
        if (across == 1 && up == 1) {
            for (Grains each = first; each != last; ++each)
                for (int axis : {0, 1})
                    each->place[axis] =
                        std::clamp<float>(each->place[axis], region.low[axis], region.high[axis]);
            return;
        }
        const int axis = across == 1 || kColumn * across < up;
        Region lower = region, upper = region;
        const int middle = lower.high[axis] = upper.low[axis] = (region.low[axis] + region.high[axis]) / 2;
        const auto stays = [&](const Grain &grain) { return grain.place[axis] < middle; };
        double total = 0, natural = 0;
        for (Grains each = first; each != last; ++each) {
            total += each->area;
            natural += stays(*each) ? each->area : 0;
        }
        const double roomLow = room(lower), roomHigh = room(upper);
        double wanted = total > roomLow + roomHigh ? total * roomLow / (roomLow + roomHigh + 1e-6)
                                                   : std::clamp(natural, total - roomHigh, roomLow);
        Grains cut = first;
        if (wanted == natural) {
            cut = std::stable_partition(first, last, stays);
        } else {
            std::stable_sort(first, last, [&](auto &a, auto &b) { return a.place[axis] < b.place[axis]; });
            while (cut != last && wanted > cut->area / 2.0) wanted -= cut++->area;
        }
        divide(lower, first, cut);
        divide(upper, cut, last);
    }

    const Problem &problem_;
    int width_, height_;
    std::vector<double> below_;  // The room to the left of and below each corner of the grid.
};
