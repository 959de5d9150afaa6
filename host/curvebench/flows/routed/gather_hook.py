"""Moves the cells of the longest paths together. nextpnr runs this in its own Python, before it routes.

Its placer makes room in a crowded region by throwing cells out, some to the far side of the die, and its
refinement moves none more than a few tiles. One such cell then sets the clock. Here a rough estimate of
the delays finds the longest paths, and their cells move to vacant places between their neighbours. The
estimate only steers: no figure comes from it.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

ctx: Any

_LETTERS = "ABCD"
# All times are in ns.
_THROUGH = {"LUT": 0.15, "MUX": 0.2, "CARRY4": 0.25}
_CLOCKED = {"RAMB": (2.5, 0.7), "DSP": (1.0, 1.5)}
"""From the clock to an output, and the set-up."""
_FLIP_FLOP = 0.5, 0.1
_WIRE, _PER_ROW, _COLUMN = 0.6, 0.037, 0.6
"""A wire's delay and that for each row that it crosses; and how many rows a column counts as."""
_ROUNDS, _MOVES, _PLACES = 40, 120, 2
"""In each round, so many groups try so many vacant places near each of a few points."""
_CELLS_A_ROUND = 500
_LONG = 150
"""A wire of so many rows counts double. Else no cell of a stray chain would gain by moving first."""
_SPREAD = 2
"""A path that is 1 ns shorter counts this many powers of two less."""
_LEAST_GAIN = 0.03
_LONGEST_CHAIN = 12
"""In slices. A longer one finds no vacant column."""
_BIN = 8


class Cell(NamedTuple):
    site: str
    bel: str
    clocked: bool
    """No path leads through it."""


class Group(NamedTuple):
    """Cells that stay together: one letter of a slice, or the slices that a multiplexer or a carry joins."""

    cells: dict[str, str]
    """Each with its site."""
    letter: str
    whole: bool
    """It needs slices to itself, for what joins it or for the controls of its flip-flops."""
    sites: list[str]
    """From the top down."""


class Gatherer:
    """`cells` follows the moves. A site that holds a memory, or is no slice, keeps its cells."""

    def __init__(
        self,
        cells: Mapping[str, Cell],
        wires: Iterable[tuple[str, str]],
        sites: Mapping[str, tuple[int, int]],
        slices: Iterable[str],
    ) -> None:
        self.cells = dict(cells)
        self._at = {site: complex(_COLUMN * x, y) for site, (x, y) in sites.items()}
        self._slices = set(slices)
        named = {(*sites[site], site.rpartition("/")[2]): site for site in self._slices}
        self._below = {site: named.get((x, y + 1, side)) for (x, y, side), site in named.items()}
        self._bins = defaultdict(list)
        for site in sorted(self._slices):
            self._bins[self._bin(self._at[site])].append(site)
        self._held: defaultdict[str, list[str]] = defaultdict(list)
        for name, cell in cells.items():
            self._held[cell.site].append(name)
        self._sources: dict[str, list[str]] = {name: [] for name in cells}
        self._sinks: dict[str, list[str]] = {name: [] for name in cells}
        for source, sink in dict.fromkeys(wires):
            self._sources[sink].append(source)
            self._sinks[source].append(sink)
        self._stuck: set[str] = set()
        self._order = self._in_order()
        self._rank = {name: place for place, name in enumerate(self._order)}
        self._own = {name: _delays(cell) for name, cell in cells.items()}
        # The longest path up to each cell's output, and from its input on.
        self._before = {name: own[0] for name, own in self._own.items()}
        self._after = {name: own[1] for name, own in self._own.items()}

    def run(self) -> None:
        tried: set[str] = set()
        for turn in range(min(_ROUNDS, 10 + len(self.cells) // _CELLS_A_ROUND)):
            lengths, settled, left = self.lengths(), set[str](), _MOVES
            tried = tried if turn % 4 else set()
            for name in heapq.nlargest(15 * _MOVES, lengths, key=lengths.__getitem__):
                group = None if name in tried or not left else self._group(name)
                if group is None or settled.intersection(group.cells):
                    continue
                left -= 1
                if self._improve(group):
                    # Their times are out of date until the next round.
                    settled.update(self._neighbours(group), group.cells)
                else:
                    tried.update(group.cells)

    def lengths(self) -> dict[str, float]:
        """Of the longest path through each cell, or from or to it."""
        self._time(self._order)
        return {name: self._length(name) for name in self.cells}

    def _in_order(self) -> list[str]:
        """The unclocked cells, each after its sources. Any on a loop are left out."""
        logic = [name for name, cell in self.cells.items() if not cell.clocked]
        awaited = {name: sum(not self.cells[each].clocked for each in self._sources[name]) for name in logic}
        order = [name for name in logic if not awaited[name]]
        for name in order:
            for sink in filter(awaited.__contains__, self._sinks[name]):
                awaited[sink] -= 1
                if not awaited[sink]:
                    order.append(sink)
        return order

    def _wire(self, source: str, sink: str) -> float:
        one, other = self.cells[source], self.cells[sink]
        if one.bel == other.bel == "CARRY4" or (one.site == other.site and not other.bel.endswith("LUT")):
            return 0
        way = self._at[one.site] - self._at[other.site]
        rows = abs(way.real) + abs(way.imag)
        return _WIRE + _PER_ROW * rows * (1 + rows / _LONG)

    def _arrival(self, name: str) -> float:
        return max((self._before[each] + self._wire(each, name) for each in self._sources[name]), default=0)

    def _rest(self, name: str) -> float:
        return max((self._wire(name, each) + self._after[each] for each in self._sinks[name]), default=0)

    def _time(self, logic: Sequence[str]) -> None:
        for name in logic:
            self._before[name] = self._arrival(name) + self._own[name][0]
        for name in reversed(logic):
            self._after[name] = self._rest(name) + self._own[name][0]

    def _length(self, name: str) -> float:
        if self.cells[name].clocked:
            return max(self._arrival(name) + self._after[name], self._before[name] + self._rest(name))
        return self._before[name] + self._after[name] - self._own[name][0]

    def _open(self, site: str) -> bool:
        """Whether cells may leave it, and come to it."""
        held = (self.cells[name] for name in self._held[site])
        return site in self._slices and not any(cell.clocked and cell.bel.endswith("LUT") for cell in held)

    def _joined(self, site: str) -> bool:
        return any(self.cells[name].bel.endswith(("MUX", "CARRY4")) for name in self._held[site])

    def _chain(self, site: str) -> list[str]:
        """The slices that a carry may join to this one, from the top down."""
        chain = [name for name in self._held[site] if self.cells[name].bel == "CARRY4"]
        for name in chain:
            near = (each for each in (*self._sources[name], *self._sinks[name]) if each not in chain)
            chain += [each for each in near if self.cells[each].bel == "CARRY4"]
        return sorted(
            {site, *(self.cells[name].site for name in chain)}, key=lambda each: self._at[each].imag
        )

    def _column(self, top: str, count: int) -> list[str]:
        """So many slices from there down, or fewer if a gap comes first."""
        column = [top]
        while len(column) < count and (below := self._below[column[-1]]):
            column.append(below)
        return column

    def _group(self, name: str) -> Group | None:
        site, bel, _ = self.cells[name]
        if site in self._stuck or not self._open(site):
            return None
        if self._joined(site):
            chain = self._chain(site)
            whole = chain == self._column(chain[0], min(len(chain), _LONGEST_CHAIN))
            if not (whole and all(map(self._open, chain))):
                self._stuck.update(chain)
                return None
            return Group({each: held for held in chain for each in self._held[held]}, "", True, chain)
        cells = {each: site for each in self._held[site] if self.cells[each].bel[0] == bel[0]}
        return Group(cells, bel[0], any(self.cells[each].clocked for each in cells), [site])

    def _neighbours(self, group: Group) -> list[str]:
        near = (each for name in group.cells for each in (*self._sources[name], *self._sinks[name]))
        return [each for each in near if each not in group.cells]

    def _improve(self, group: Group) -> bool:
        home = group.sites[0]
        logic = sorted(filter(self._rank.__contains__, group.cells), key=self._rank.__getitem__)

        wires = [(each, name) for name in group.cells for each in self._sources[name]]
        wires += [
            (name, each) for name in group.cells for each in self._sinks[name] if each not in group.cells
        ]

        def cost_at(site: str, letter: str) -> float:
            moved = dict(zip(group.sites, self._column(site, len(group.sites)), strict=True))
            for name, old in group.cells.items():
                cell = self.cells[name]
                self.cells[name] = Cell(moved[old], letter + cell.bel[len(letter) :], cell.clocked)
            self._time(logic)
            lengths = (
                self._before[one] + self._wire(one, other) + self._after[other] for one, other in wires
            )
            return sum(2 ** (_SPREAD * length) for length in lengths)

        choices = [(cost_at(home, group.letter) * (1 - _LEAST_GAIN), home, group.letter)]
        places = dict.fromkeys(each for point in self._points(group) for each in self._vacant(point, group))
        _, site, letter = min(choices + [(cost_at(*place), *place) for place in places])
        cost_at(site, letter)
        for name, old in group.cells.items():
            self._held[old].remove(name)
            self._held[self.cells[name].site].append(name)
        return site != home

    def _points(self, group: Group) -> list[complex]:
        """Among its neighbours: their mean, and the way from the latest source to the most urgent sink."""
        here = self._at[group.sites[0]]

        def place(names: list[str], times: Mapping[str, float]) -> complex:
            spots = [
                (self._at[self.cells[name].site], times[name]) for name in names if name not in group.cells
            ]
            return max(spots, key=lambda each: each[1] + _PER_ROW * abs(each[0] - here), default=(here, 0))[0]

        start = place([each for name in group.cells for each in self._sources[name]], self._before)
        end = place([each for name in group.cells for each in self._sinks[name]], self._after)
        near = [self._at[self.cells[name].site] for name in self._neighbours(group)] or [here]
        return [sum(near) / len(near), start, end, (start + end) / 2, (here + start) / 2, (here + end) / 2]

    def _vacant(self, point: complex, group: Group) -> list[tuple[str, str]]:
        """The nearest sites that have room for it, each with the letter that it would take."""
        x, y = self._bin(point)
        near = (site for i in (-1, 0, 1) for j in (-1, 0, 1) for site in self._bins[x + i, y + j])
        found = []
        for site in sorted(near, key=lambda site: abs(self._at[site] - point)):
            if not self._held[site]:
                column = self._column(site, len(group.sites))
                if len(column) == len(group.sites) and not any(self._held[each] for each in column):
                    found.append((site, group.letter))
            elif not group.whole and self._open(site) and not self._joined(site):
                taken = {self.cells[name].bel[0] for name in self._held[site]}
                found += [(site, letter) for letter in _LETTERS if letter not in taken][:1]
            if len(found) == _PLACES:
                break
        return found

    @staticmethod
    def _bin(point: complex) -> tuple[int, int]:
        return int(point.real // _BIN), int(point.imag // _BIN)


def _delays(cell: Cell) -> tuple[float, float]:
    if cell.clocked:
        return next((times for kind, times in _CLOCKED.items() if cell.bel.startswith(kind)), _FLIP_FLOP)
    return next((time, time) for kind, time in _THROUGH.items() if cell.bel.endswith(kind))


def placed(bel: str, attributes: Iterable[str]) -> Cell:
    """By nextpnr's name for its place."""
    site, _, name = bel.rpartition(".")
    remembers = any(attribute.startswith("X_LUT_AS_") for attribute in attributes)
    return Cell(site, name, remembers or not ("/SLICE" in site and name.endswith(tuple(_THROUGH))))


def _wires(context: Any) -> Iterator[tuple[str, str]]:
    """Without the clock and the constants."""
    for _, net in context.nets:
        if (source := net.driver.cell) is not None and not source.type.startswith(("BUFG", "PSEUDO_")):
            yield from ((source.name, user.cell.name) for user in net.users)


def _gather(context: Any) -> None:
    cells = {name: placed(cell.bel, (key for key, _ in cell.attrs)) for name, cell in context.cells}
    chains = [bel for bel in context.getBels() if context.getBelType(bel) == "CARRY4"]
    spots = (
        (bel, context.getBelLocation(bel)) for bel in (*chains, *(cell.bel for _, cell in context.cells))
    )
    sites = {bel.rpartition(".")[0]: (at.x, at.y) for bel, at in spots}
    gatherer = Gatherer(cells, sorted(_wires(context)), sites, (bel.rpartition(".")[0] for bel in chains))
    gatherer.run()
    moved = {name: cell for name, cell in gatherer.cells.items() if cell != cells[name]}
    for name in moved:
        context.unbindBel(context.cells[name].bel)
    for name, cell in moved.items():
        context.bindBel(f"{cell.site}.{cell.bel}", context.cells[name], globals()["STRENGTH_WEAK"])


if "ctx" in globals():
    _gather(ctx)  # noqa: F821
