// The global placement, after Kim, Lee and Markov's SimPL.
//
// Two placements approach each other. In the relaxed one the springs are at rest, and groups overlap. The
// spread one is the nearest with room for all, and has the DSPs and block RAMs on sites. It anchors the
// next relaxed one, a little more firmly in each round.

#pragma once

#include "density.h"
#include "springs.h"

class Draft {
  public:
    Board board;  // It holds the blocks.
    Springs springs;
    std::vector<Point> spread;

    Draft(const Problem &problem, Random &random)
        : board(problem),
          springs(problem),
          problem_(problem),
          random_(random),
          density_(problem, board, fill(problem)) {
        for (size_t i = 0; i < problem.groups.size(); i++) {
            spread.push_back(pointOf(problem.sites[random.below(problem.sites.size())]));
            if (problem.groups[i].isBlock()) blocks_.push_back(i);
        }
        relaxed_ = spread;
    }

    // False if the blocks do not fit.
    bool run() {
        if (!stackBlocks()) return false;
        float firmness = kFirstFirmness;
        for (int round = 0; round < kRounds; round++, firmness *= kFirming) {
            for (float Point::*axis : {&Point::x, &Point::y}) relax(axis, firmness, round >= 2 * kShapeless);
            spread = relaxed_;
            density_.spread(spread);
            assignBlocks();
            springs.retime(spread, round < kShapeless ? 0 : kEmphasis);
        }
        return true;
    }

  private:
    static constexpr int kRounds = 70;
    static constexpr int kShapeless = 5;  // The rounds in which the placement is too random to be timed.
    static constexpr float kFirstFirmness = 0.0003f,
                           kFirming = 1.093f;  // Of an anchor, against its group's springs.
    static constexpr float kEmphasis = 3;
    static constexpr float kShort = 4;  // In rows. A spring of this length has half its stiffness.
    static constexpr float kFill = 0.95f;

    static float fill(const Problem &problem) {
        float area = 0, room = 0;
        for (const Group &group : problem.groups)
            for (const Piece &piece : group.pieces) area += piece.room();
        for (const Site &site : problem.sites) room += site.suits(SLICE) ? 8 : 0;
        return std::max(kFill, 1.05f * area / room);
    }

    // Column by column and the longest cascades first, which leaves no gaps.
    bool stackBlocks() {
        std::vector<int> sites;
        for (size_t i = 0; i < problem_.sites.size(); i++)
            if (!problem_.sites[i].suits(SLICE)) sites.push_back(i);
        const auto size = [&](int group) { return problem_.groups[group].pieces.size(); };
        std::stable_sort(blocks_.begin(), blocks_.end(), [&](int a, int b) { return size(a) > size(b); });
        return std::all_of(blocks_.begin(), blocks_.end(), [&](int b) { return board.putOnAny(b, sites); });
    }

    // Toward the least sum of squared distances from the relaxed points. A block on long paths counts more.
    void assignBlocks() {
        std::vector<float> weight(spread.size(), 1);
        for (const Spring &s : springs.all)
            for (int end : {s.one, s.other}) weight[end] += s.weight;
        const auto cost = [&](int block, int site) {
            const Point at = pointOf(problem_.sites[site]), to = relaxed_[block];
            return weight[block] * ((at.x - to.x) * (at.x - to.x) + (at.y - to.y) * (at.y - to.y));
        };
        for (size_t i = 0; i < 150 * blocks_.size(); i++) {
            const int block = blocks_[i % blocks_.size()], other = blocks_[random_.below(blocks_.size())];
            const float reach = 4 << random_.below(5);
            const Point near{relaxed_[block].x + reach * (random_.share() - 0.5f),
                             relaxed_[block].y + reach * (random_.share() - 0.5f)};
            const int site = random_.below(2)
                                 ? board.spots[other].site
                                 : board.near(problem_.groups[block].kind, near) ^ random_.below(2);
            if (!board.move(block, {site, 0})) continue;
            float gain = 0;
            for (const Board::Move &each : board.moved)
                gain += cost(each.group, each.from.site) - cost(each.group, board.spots[each.group].site);
            if (gain < 0) board.undo();
        }
        for (int block : blocks_) spread[block] = pointOf(problem_.sites[board.spots[block].site]);
    }

    // By conjugate gradients. With `linear` a long spring is weakened, so that the sum counts its length, and
    // not the square of that.
    void relax(float Point::*axis, float firmness, bool linear) {
        const size_t count = relaxed_.size();
        std::vector<float> stiffness, anchor(count), diagonal(count, 1e-3f), residue(count);
        for (const Spring &s : springs.all) {
            const float gap = relaxed_[s.other].*axis - relaxed_[s.one].*axis + (axis == &Point::y) * s.rise;
            const float k = s.weight * (linear ? kShort / (kShort + std::fabs(gap)) : 1);
            stiffness.push_back(k);
            diagonal[s.one] += k;
            diagonal[s.other] += k;
            residue[s.one] += k * gap;
            residue[s.other] -= k * gap;
        }
        std::vector<float> direction(count), push(count);
        double size = 0;
        for (size_t i = 0; i < count; i++) {
            diagonal[i] += anchor[i] = firmness * diagonal[i] * (problem_.groups[i].isBlock() ? 2 : 1);
            residue[i] += anchor[i] * (spread[i].*axis - relaxed_[i].*axis);
            size += residue[i] * (direction[i] = residue[i] / diagonal[i]);
        }
        const double enough = 1e-4 * size;
        for (int step = 0; step < 200 && size > enough; step++) {
            for (size_t i = 0; i < count; i++) push[i] = anchor[i] * direction[i];
            for (size_t i = 0; i < stiffness.size(); i++) {
                const Spring &s = springs.all[i];
                const float force = stiffness[i] * (direction[s.one] - direction[s.other]);
                push[s.one] += force;
                push[s.other] -= force;
            }
            const float stride = size / std::inner_product(push.begin(), push.end(), direction.begin(), 0.0);
            double next = 0;
            for (size_t i = 0; i < count; i++) {
                relaxed_[i].*axis += stride * direction[i];
                residue[i] -= stride * push[i];
                next += residue[i] * residue[i] / diagonal[i];
            }
            const float turn = next / size;
            for (size_t i = 0; i < count; i++) direction[i] = residue[i] / diagonal[i] + turn * direction[i];
            size = next;
        }
    }

    const Problem &problem_;
    Random &random_;
    Density density_;
    std::vector<Point> relaxed_;
    std::vector<int> blocks_;
};
