// The detailed placement: each group goes to the free site nearest its drafted point, and is then annealed.

#pragma once

#include "draft.h"

class Annealer {
  public:
    Annealer(const Problem &problem, Draft &draft, Random &random)
        : problem_(problem),
          board_(draft.board),
          springs_(draft.springs),
          random_(random),
          at_(draft.spread),
          pulls_(problem.groups.size()) {}

    // The hardest to house come first. False if one finds no room.
    bool legalise() {
        std::vector<int> order;
        for (size_t i = 0; i < at_.size(); i++)
            if (!problem_.groups[i].isBlock()) order.push_back(i);
        const auto rank = [&](int i) {
            const Group &group = problem_.groups[i];
            return std::tuple(group.kind, group.pieces.size(), group.pieces[0].area, group.pieces[0].control);
        };
        std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return rank(a) > rank(b); });
        return std::all_of(order.begin(), order.end(), [&](int group) { return house(group); });
    }

    // Those of the round with the shortest period, near the end.
    std::vector<Spot> run() {
        std::vector<Spot> best;
        float temperature = kFirstTemperature, shortest = 0;
        springs_.retime(at_, kEmphasis);
        for (int round = 0; round < kRounds; round++, temperature *= kCooling) {
            gatherPulls();
            for (int turn = 0; turn < kTries; turn++)
                for (size_t group = 0; group < at_.size(); group++) attempt(group, temperature);
            springs_.retime(at_, kEmphasis);
            if (round < kRounds * 3 / 4 || springs_.period < shortest) {
                shortest = springs_.period;
                best = board_.spots;
            }
        }
        return best;
    }

  private:
    static constexpr int kRounds = 120, kTries = 16;
    static constexpr float kFirstTemperature = 12, kCooling = 0.97f;  // In rows of wire.
    static constexpr float kEmphasis = 2;
    static constexpr float kCrowding = 0.25f;  // The cost of `Board::crowding`, in rows of wire.

    struct Pull {
        int group;
        float rise, weight;
    };

    // It looks in ever wider diamonds.
    bool house(int group) {
        const int kind = problem_.groups[group].kind;
        for (int reach = 0; reach < 2 * (board_.width + board_.height); reach++) {
            std::vector<int> sites;
            for (int across = -int(reach / kColumn); across * kColumn <= reach; across++) {
                for (int side : {-1, 1}) {
                    const float x = across * kColumn, y = side * (reach - std::fabs(x));
                    const int site = board_.near(kind, {at_[group].x + x, at_[group].y + y});
                    sites.insert(sites.end(), {site, site ^ 1});
                }
            }
            if (!board_.putOnAny(group, sites)) continue;
            follow(group);
            return true;
        }
        return false;
    }

    void follow(int group) { at_[group] = pointOf(problem_.sites[board_.spots[group].site]); }

    void gatherPulls() {
        for (std::vector<Pull> &pulls : pulls_) pulls.clear();
        for (const Spring &s : springs_.all) {
            pulls_[s.one].push_back({s.other, s.rise, s.weight});
            pulls_[s.other].push_back({s.one, -s.rise, s.weight});
        }
    }

    // What the springs would gain if that group alone went there.
    float gainAt(int group, Point to) const {
        const Point from = at_[group];
        float gain = 0;
        for (const Pull &pull : pulls_[group]) {
            const float x = at_[pull.group].x, y = at_[pull.group].y + pull.rise;
            gain += pull.weight * (std::fabs(x - from.x) + std::fabs(y - from.y) - std::fabs(x - to.x) -
                                   std::fabs(y - to.y));
        }
        return gain;
    }

    // Near where it is, or part of the way to a neighbour.
    Point propose(int group) {
        Point point = at_[group];
        if (const std::vector<Pull> &pulls = pulls_[group]; !pulls.empty() && random_.below(3) == 0) {
            const Pull &one = pulls[random_.below(pulls.size())], &other = pulls[random_.below(pulls.size())];
            const Pull &pull = one.weight > other.weight ? one : other;
            const float share = random_.share();
            point.x += share * (at_[pull.group].x - point.x);
            point.y += share * (at_[pull.group].y + pull.rise - point.y);
        }
        const float reach = problem_.groups[group].isBlock() ? 20 : 4 << random_.below(2);
        return {point.x + reach * (random_.share() - 0.5f), point.y + reach * (random_.share() - 0.5f)};
    }

    void attempt(int group, float temperature) {
        const Group &shape = problem_.groups[group];
        const Spot to{board_.near(shape.kind, propose(group)) ^ random_.below(2),
                      random_.below(shape.poses())};
        // Mostly below the temperature, and now and then above it.
        const float allowance = 4 * temperature * random_.share() * random_.share();
        float gain = gainAt(group, pointOf(problem_.sites[to.site]));
        // What it displaces could make up for a loss, but will have its own turn.
        if (gain < -2 * allowance - 4) return;
        const int64_t crowding = board_.crowding;
        if (!board_.move(group, to)) return;
        follow(group);
        for (size_t i = 1; i < board_.moved.size(); i++) {
            const int other = board_.moved[i].group;
            gain += gainAt(other, pointOf(problem_.sites[board_.spots[other].site]));
            follow(other);
        }
        if (gain + kCrowding * (crowding - board_.crowding) >= -allowance) return;
        board_.undo();
        for (const Board::Move &each : board_.moved) follow(each.group);
    }

    const Problem &problem_;
    Board &board_;
    Springs &springs_;
    Random &random_;
    std::vector<Point> at_;
    std::vector<std::vector<Pull>> pulls_;
};
