// Which group is where. Every change keeps to the rules of the sites.

#pragma once

#include <cmath>
#include <deque>
#include <numeric>

#include "problem.h"

struct Spot {
    int site = -1, pose = 0;
};

class Board {
  public:
    struct Move {
        int group;
        Spot from;
    };

    std::vector<Spot> spots;  // By group.
    std::vector<Move> moved;  // By the last `move`.
    int width = 0, height = 0;
    // The sum of the squares of the pins that the tiles have too many.
    int64_t crowding = 0;

    explicit Board(const Problem &problem)
        : spots(problem.groups.size()),
          sites_(problem.sites),
          groups_(problem.groups),
          states_(sites_.size()),
          pins_(sites_.size() / 2) {
        for (const Site &site : sites_) {
            width = std::max(width, site.x + 1);
            height = std::max(height, site.y + 1);
        }
        for (int kind = 0; kind < KINDS; kind++) chart(kind);
    }

    // One of the two sites of the nearest tile that suits the kind. The other is this one ^ 1.
    int near(int kind, Point point) const {
        const int x = std::clamp(int(point.x / kColumn + 0.5f), 0, width - 1);
        return nearest_[kind][std::clamp(int(point.y + 0.5f), 0, height - 1) * width + x];
    }

    // On the first of the sites that has room for it.
    bool putOnAny(int group, const std::vector<int> &sites) {
        for (int site : sites)
            if (putOn(group, site, 0)) return true;
        return false;
    }

    // Whatever is in its way takes the room that it leaves. If that fails, nothing changes.
    bool move(int group, Spot to) {
        if (!reaches(group, to.site)) return false;
        const Spot from = spots[group];
        moved.clear();
        evict(group);
        int site = to.site;
        for (const Piece &piece : groups_[group].pieces) {
            State &state = states_[site];
            for (int i = state.count; i--;) {
                const Tenant tenant = state.tenants[i];
                if (clash(piece, to.pose, tenant.uses, tenant.control)) evict(tenant.group);
            }
            site = sites_[site].above;
        }
        put(group, to);
        for (size_t i = 1; i < moved.size(); i++) {
            if (!rehouse(moved[i].group, from, groups_[group].pieces.size())) {
                undo();
                return false;
            }
        }
        return true;
    }

    void undo() {
        for (const Move &each : moved)
            if (spots[each.group].site >= 0) lift(each.group);
        for (const Move &each : moved) put(each.group, each.from);
    }

  private:
    struct Tenant {
        int group, uses, control;
    };
    struct State {
        int count = 0, uses = 0, control = 0;
        Tenant tenants[12];  // Four LUTs and eight flip-flops.
    };

    static bool clash(const Piece &piece, int pose, int uses, int control) {
        return (piece.uses[pose] & uses) || (piece.control && control && piece.control != control);
    }

    // Outward from the sites, so each tile of the grid learns of a near one first.
    void chart(int kind) {
        std::vector<int> &nearest = nearest_[kind] = std::vector<int>(width * height, -1);
        std::deque<int> reached;
        const auto reach = [&](int x, int y, int site) {
            if (x < 0 || x >= width || y < 0 || y >= height || nearest[y * width + x] >= 0) return;
            nearest[y * width + x] = site;
            reached.push_back(y * width + x);
        };
        for (size_t i = 0; i < sites_.size(); i++)
            if (sites_[i].suits(kind)) reach(sites_[i].x, sites_[i].y, i);
        for (; !reached.empty(); reached.pop_front()) {
            const int at = reached.front(), x = at % width, y = at / width;
            for (int step : {-1, 1}) {
                reach(x, y + step, nearest[at]);
                reach(x + step, y, nearest[at]);
            }
        }
    }

    bool reaches(int group, int site) const {
        for (size_t i = 0; i < groups_[group].pieces.size(); i++, site = sites_[site].above)
            if (site < 0 || !sites_[site].suits(groups_[group].kind)) return false;
        return true;
    }

    bool fits(int group, Spot spot) const {
        for (const Piece &piece : groups_[group].pieces) {
            if (clash(piece, spot.pose, states_[spot.site].uses, states_[spot.site].control)) return false;
            spot.site = sites_[spot.site].above;
        }
        return true;
    }

    bool putOn(int group, int site, int firstPose) {
        if (!reaches(group, site)) return false;
        for (int poses = groups_[group].poses(), i = 0; i < poses; i++) {
            const Spot spot{site, (firstPose + i) % poses};
            if (!fits(group, spot)) continue;
            put(group, spot);
            return true;
        }
        return false;
    }

    bool rehouse(int group, Spot from, int span) {
        for (int site = from.site; span--; site = sites_[site].above)
            if (putOn(group, site, from.pose)) return true;
        return putOn(group, from.site ^ 1, 0);
    }

    void evict(int group) {
        moved.push_back({group, spots[group]});
        lift(group);
    }

    void put(int group, Spot spot) {
        spots[group] = spot;
        for (const Piece &piece : groups_[group].pieces) {
            State &state = states_[spot.site];
            state.tenants[state.count++] = {group, piece.uses[spot.pose], piece.control};
            state.uses |= piece.uses[spot.pose];
            state.control |= piece.control;
            load(spot.site, piece.pins);
            spot.site = sites_[spot.site].above;
        }
    }

    void lift(int group) {
        int site = spots[group].site;
        for (const Piece &piece : groups_[group].pieces) {
            State &state = states_[site];
            state.uses = state.control = 0;
            for (int i = state.count; i--;) {
                if (state.tenants[i].group == group) {
                    state.tenants[i] = state.tenants[--state.count];
                } else {
                    state.uses |= state.tenants[i].uses;
                    state.control |= state.tenants[i].control;
                }
            }
            load(site, -piece.pins);
            site = sites_[site].above;
        }
        spots[group].site = -1;
    }

    void load(int site, int pins) {
        const int before = std::max(0, pins_[site / 2] - kRoomyPins);
        const int after = std::max(0, (pins_[site / 2] += pins) - kRoomyPins);
        crowding += after * after - before * before;
    }

    const std::vector<Site> &sites_;
    const std::vector<Group> &groups_;
    std::vector<State> states_;
    std::vector<int> pins_;  // By tile.
    std::vector<int> nearest_[KINDS];
};
