// What is to be placed, and where it may go, as __init__.py writes it: whole numbers, and lists of them
// that start with their length.

#pragma once

#include <algorithm>
#include <cstdint>
#include <istream>
#include <vector>

// A group that is SLICE may also take a MEMORY_SLICE.
enum Kind { SLICE, MEMORY_SLICE, DSP, RAM, KINDS };

// In tiles of the interconnect. A wire takes as long to cross a column as `kColumn` rows.
constexpr float kColumn = 1.25f;

// With more pins than this, a tile's wires run short, and the router makes detours.
constexpr int kRoomyPins = 32;

// Sites 2i and 2i + 1 share a tile.
struct Site {
    int kind, x, y;
    int above;  // The site to which a carry or a cascade leads, or -1.

    bool suits(int wanted) const { return kind == wanted || (kind == MEMORY_SLICE && wanted == SLICE); }
};

// A group's share of one site.
struct Piece {
    int control;  // The flip-flops of a slice have one clock, enable and reset. 0 if it has none.
    int pins;
    int area;               // In eighths of a slice.
    std::vector<int> uses;  // For each of the group's poses, a bit for each part of the site that it takes.

    float room() const { return std::max<float>(area, 16.0f * pins / kRoomyPins); }
};

// Cells that stay together, in one site or in several above each other.
struct Group {
    int kind;
    std::vector<Piece> pieces;

    bool isBlock() const { return kind >= DSP; }
    int poses() const { return pieces[0].uses.size(); }
};

struct Cell {
    int group;
    int rise;  // In rows above its group's first site.
};

// From an output to an input, in picoseconds.
struct Arc {
    int source, sink;
    int delay;  // All but the wire's.
    int launches, captures;
    int fanout;  // Of its net, or 0 if it needs no wire.
};

inline std::istream &operator>>(std::istream &in, Site &s) { return in >> s.kind >> s.x >> s.y >> s.above; }
inline std::istream &operator>>(std::istream &in, Cell &c) { return in >> c.group >> c.rise; }
inline std::istream &operator>>(std::istream &in, Arc &a) {
    return in >> a.source >> a.sink >> a.delay >> a.launches >> a.captures >> a.fanout;
}

template <typename T>
std::istream &operator>>(std::istream &in, std::vector<T> &items) {
    size_t count = 0;
    in >> count;
    items.resize(count);
    for (T &item : items) in >> item;
    return in;
}

inline std::istream &operator>>(std::istream &in, Piece &p) {
    return in >> p.control >> p.pins >> p.area >> p.uses;
}
inline std::istream &operator>>(std::istream &in, Group &g) { return in >> g.kind >> g.pieces; }

struct Problem {
    std::vector<Site> sites;
    std::vector<Group> groups;
    std::vector<Cell> cells;
    std::vector<Arc> arcs;  // Those that lead through a cell come before those that leave it.
};

// In rows.
struct Point {
    float x, y;
};

inline Point pointOf(const Site &site) { return {kColumn * site.x, float(site.y)}; }

// SplitMix64. The standard library's distributions may differ from one compiler to the next.
class Random {
  public:
    explicit Random(uint64_t seed) : state_(seed) {}

    int below(int bound) { return next() * uint64_t(bound) >> 32; }
    float share() { return next() / 4294967296.0; }

  private:
    uint32_t next() {
        uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return (z ^ z >> 31) >> 32;
    }

    uint64_t state_;
};

// About e^-x, for x of at least 0. A library's exp need not round alike on every processor.
inline float decay(float x) {
    float y = std::max(0.0f, 1 - x / 16);
    for (int i = 0; i < 4; i++) y *= y;
    return y;
}
