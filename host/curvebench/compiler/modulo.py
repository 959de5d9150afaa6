"""Modulo scheduling: one schedule for a loop's block, of which a new run starts every `interval` cycles.

For a given interval each operation has a set of cycles that are still open to it. Placing one takes
cycles from the others, through the resources that it holds in every run and along the edges. A seeded
search places the most constrained operation next, and starts afresh after a few dead ends.
"""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import product
from operator import and_
from pathlib import Path
from typing import NamedTuple

from curvebench import cache
from curvebench.compiler import recurrence
from curvebench.compiler.engine import UnitOp, Use
from curvebench.compiler.graph import NO_RESULT
from curvebench.compiler.recurrence import Edge
from curvebench.compiler.schedule import Problem

_JUMP = "jump"
"""The idle cycles of the loop's jump, which are placed like an operation."""
_SPAN = 4
"""The intervals within which all of a run issues."""
_DEAD_ENDS = 30
"""After so many, the search starts afresh."""
_BRANCHES = 3
"""The places that it tries for one operation."""


@dataclass(frozen=True)
class Cyclic:
    """A block's operations, under edges that also reach from run to run."""

    problem: Problem
    edges: tuple[Edge, ...]
    idle: int
    """So many cycles in a row must need no word, for the jump."""
    early: bool = False
    """No word is needed to store a result."""


@dataclass(frozen=True)
class Pattern:
    """Run k issues operation i in cycle starts[i] + k * interval."""

    interval: int
    starts: list[int]
    lanes: list[int]
    jump: int
    """The first idle cycle, modulo the interval."""


@lru_cache(maxsize=256)
def pattern(cyclic: Cyclic, limit: int, effort: int) -> Pattern | None:
    """The shortest interval up to `limit` that `effort` finds. Long searches are kept in the build cache."""
    if effort < 20_000:
        return _search(cyclic, limit, effort)

    def build(folder: Path) -> None:
        found = _search(cyclic, limit, effort)
        (folder / "pattern.json").write_text(json.dumps(found and vars(found)))

    sources = (Path(file).read_bytes() for file in (__file__, recurrence.__file__))
    key = cache.digest(*sources, repr((cyclic, limit, effort)))
    kept = json.loads((cache.cached("schedules", key, build) / "pattern.json").read_text())
    return Pattern(**kept) if kept else None


def _search(cyclic: Cyclic, limit: int, effort: int) -> Pattern | None:
    """Intervals are tried at random below the best so far, as one may fail where a shorter one works."""
    rng = random.Random(0)
    least = max(recurrence.least_interval(cyclic.problem, cyclic.edges), cyclic.idle + 2)
    tables: dict[int, _Table] = {}
    best = None
    while effort > 0 and limit >= least:
        interval = limit - int(rng.random() ** 3 * (limit - least + 1) / 4)
        if interval not in tables:
            tables[interval] = _Table(cyclic, interval, rng)
        found, spent = tables[interval].attempt()
        effort -= spent
        if found:
            best, limit = found, found.interval - 1
    return best


class _State(NamedTuple):
    """Sets of cycles are the bits of integers."""

    cycles: list[int]
    """Those that are open to each operation."""
    blocked: dict[str, list[int]]
    """For each kind of operation and each lane, those in which it cannot issue."""
    lanes: dict[int, int]
    """Of the operations that have their place."""


class _Table:
    """The search for one interval. It remembers which operations were hard to place."""

    def __init__(self, cyclic: Cyclic, interval: int, rng: random.Random) -> None:
        problem = cyclic.problem
        self._interval, self._rng = interval, rng
        self._ops = (*problem.ops, _JUMP)
        timings = dict(zip(self._ops, (*problem.timing, UnitOp(latency=0)), strict=True))
        self._copies = {op: timing.copies for op, timing in timings.items()}
        self._weights = [1] * len(self._ops)
        self._spent = self._dead_ends = 0

        self._later: list[list[tuple[int, int]]] = [[] for _ in self._ops]
        self._earlier: list[list[tuple[int, int]]] = [[] for _ in self._ops]
        for first, then, lag, runs in cyclic.edges:
            self._later[first].append((then, lag - runs * interval))
            self._earlier[then].append((first, lag - runs * interval))

        def ports(op: str, other: str) -> list[Use]:
            if op == _JUMP:
                return [Use("word", 0, cyclic.idle, 1)]
            cycles = {"issue": 0} | ({} if op in NO_RESULT else {"store": timings[op].latency + 1})
            if other == _JUMP:
                return [
                    Use("word", cycle, 1, 1)
                    for port, cycle in cycles.items()
                    if port == "issue" or not cyclic.early
                ]
            return [Use(port, cycle, problem.gap, 1) for port, cycle in cycles.items() if op != "advance"]

        # After `op` in cycle 0, the cycles in which `other` cannot issue: on any lane, and on the same.
        self._clashes = {
            op: [
                (other, self._clash(ports(op, other), ports(other, op)), self._clash(first.uses, second.uses))
                for other, second in timings.items()
            ]
            for op, first in timings.items()
        }
        held = [
            [(use.resource, c % interval) for use in t.uses for c in use.cycles] for t in timings.values()
        ]
        self._meets_itself = any(len(set(each)) < len(each) for each in held)

    def _clash(self, held: Sequence[Use], wanted: Sequence[Use]) -> int:
        interval, clash = self._interval, 0
        for ours, theirs in product(held, wanted):
            if ours.resource == theirs.resource:
                once = sum({1 << cycle % interval for cycle in ours.cycles})
                always = sum(once << run * interval for run in range(_SPAN + 2))
                for cycle in theirs.cycles:
                    clash |= always >> cycle % interval
        return clash

    def attempt(self) -> tuple[Pattern | None, int]:
        """A schedule if it finds one, and the effort spent."""
        size, interval = len(self._ops), self._interval
        self._spent, self._dead_ends = size, 0
        if self._meets_itself:
            return None, size
        cycles = [(1 << _SPAN * interval) - 1] * (size - 1) + [(1 << interval) - 1]
        (anchor,) = self._rng.choices(range(size - 1), self._weights[:-1])
        cycles[anchor] = 1 << _SPAN * interval // 2
        state = self._complete(_State(cycles, {op: [0] * copies for op, copies in self._copies.items()}, {}))
        if not state:
            return None, self._spent
        *starts, jump = (cycle.bit_length() - 1 for cycle in state.cycles)
        first, lanes = min(starts), [state.lanes[i] for i in range(size - 1)]
        starts = [start - first for start in starts]
        return Pattern(interval, starts, lanes, (jump - first) % interval), self._spent

    def _complete(self, state: _State) -> _State | None:
        waiting = [i for i in range(len(self._ops)) if i not in state.lanes]
        if not waiting:
            return state
        i = min(waiting, key=lambda i: (state.cycles[i].bit_count() - 1) / self._weights[i])
        for cycle, lane in self._choices(state, i):
            placed = self._place(state, waiting, i, cycle, lane)
            if placed and (done := self._complete(placed)):
                return done
            self._dead_ends += not placed
            if self._dead_ends > _DEAD_ENDS:
                break
        return None

    def _choices(self, state: _State, i: int) -> list[tuple[int, int]]:
        """Cycles at either end of a stretch that is open, since those leave no gap."""
        choices = []
        for lane, blocked in enumerate(state.blocked[self._ops[i]]):
            free = state.cycles[i] & ~blocked
            ends = free & ~(free << 1 & free >> 1)
            while ends:
                cycle = ends.bit_length() - 1
                choices.append((cycle, lane))
                ends ^= 1 << cycle
        return sorted(choices, key=lambda _: self._rng.random())[:_BRANCHES]

    def _place(self, state: _State, waiting: list[int], i: int, cycle: int, lane: int) -> _State | None:
        op, shift = self._ops[i], -cycle % self._interval
        blocked, free = {}, {}
        for other, ports, held in self._clashes[op]:
            ports >>= shift
            blocked[other] = masks = [mask | ports for mask in state.blocked[other]]
            if held:
                masks[lane] |= held >> shift
            free[other] = ~reduce(and_, masks)

        cycles, changed = state.cycles.copy(), []
        self._spent += len(waiting)
        for j in waiting:
            left = 1 << cycle if j == i else cycles[j] & free[self._ops[j]]
            if not left:
                self._weights[j] += 1
                return None
            if left != cycles[j] or j == i:
                cycles[j] = left
                changed.append(j)
        if not self._narrow(cycles, changed):
            self._weights[i] += 1
            return None
        return _State(cycles, blocked, {**state.lanes, i: lane})

    def _narrow(self, cycles: list[int], changed: list[int]) -> bool:
        """Takes away the cycles that the edges rule out. False if that leaves an operation none."""
        for i in changed:
            self._spent += 1
            its = cycles[i]
            earliest, latest = (its & -its).bit_length() - 1, its.bit_length() - 1
            for j, lag in self._later[i]:
                if (cut := earliest + lag) > 0 and (left := cycles[j] >> cut << cut) != cycles[j]:
                    if not left:
                        return False
                    cycles[j] = left
                    changed.append(j)
            for j, lag in self._earlier[i]:
                if (cut := latest - lag + 1) < cycles[j].bit_length():
                    if cut <= 0 or not (left := cycles[j] & (1 << cut) - 1):
                        return False
                    cycles[j] = left
                    changed.append(j)
        return True
