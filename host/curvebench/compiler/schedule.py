"""Places each operation of a block on a cycle and a lane.

Operations are placed one at a time, each at the first cycle where it fits. The only freedom is
their order, and in that only the order of those that hold a resource matters much. A seeded search
improves that order, so the same problem always gets the same schedule.
"""

import json
import random
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from curvebench import cache
from curvebench.compiler.engine import UnitOp
from curvebench.compiler.graph import NO_RESULT

_REACH = 8
"""How far one move of the search takes an operation."""


@dataclass(frozen=True)
class Problem:
    """Operation i is `ops[i]`, and issues at least `lag` cycles after each `(j, lag)` of `edges[i]`.

    One operation issues in `gap` cycles, and one result is stored. An "advance" needs neither.
    """

    ops: tuple[str, ...]
    edges: tuple[tuple[tuple[int, int], ...], ...]
    timings: tuple[tuple[str, UnitOp], ...]
    gap: int = 1

    @cached_property
    def timing(self) -> list[UnitOp]:
        known = {"advance": UnitOp(latency=-1, copies=1, uses=()), **dict(self.timings)}
        return [known[op] for op in self.ops]

    @cached_property
    def sorted(self) -> list[int]:
        """Every operation after those that it must follow."""
        return _closure(self, range(len(self.ops)))

    @cached_property
    def tails(self) -> list[int]:
        """The fewest cycles from each operation's issue to the end of the block."""
        tails = [timing.latency + 2 for timing in self.timing]
        for i in reversed(self.sorted):
            for j, lag in self.edges[i]:
                tails[j] = max(tails[j], lag + tails[i])
        return tails

    @cached_property
    def lower_bound(self) -> int:
        """No schedule is shorter than the longest chain, or than the work of the busiest resource."""
        work: Counter[tuple[str, int]] = Counter()
        work["issue", 1] = self.gap * sum(op != "advance" for op in self.ops)
        for timing in self.timing:
            for use in timing.uses:
                work[use.resource, timing.copies] += use.times
        return max([1, *self.tails, *(-(-cycles // copies) for (_, copies), cycles in work.items())])


@dataclass(frozen=True)
class Schedule:
    starts: list[int]
    lanes: list[int]
    length: int


@lru_cache(maxsize=1024)
def schedule(problem: Problem, tries: int) -> Schedule:
    """The best schedule that `tries` moves find. Long searches are kept in the build cache."""
    if tries * len(problem.ops) < 5000:
        return _search(problem, tries)

    def build(folder: Path) -> None:
        (folder / "schedule.json").write_text(json.dumps(vars(_search(problem, tries))))

    key = cache.digest(Path(__file__).read_bytes(), repr(problem), str(tries))
    return Schedule(**json.loads((cache.cached("schedules", key, build) / "schedule.json").read_text()))


def _search(problem: Problem, tries: int) -> Schedule:
    placer = _Placer(problem)
    order = _greedy_order(problem)
    best = current = placer.place(order)
    rng = random.Random(0)
    for step in range(tries if len(order) > 1 else 0):
        if best.length == problem.lower_bound:
            break
        trial = order.copy()
        i = int(rng.random() * len(trial))
        j = min(max(i + int((2 * rng.random() - 1) * _REACH), 0), len(trial) - 1)
        if rng.random() < 0.5:
            trial.insert(j, trial.pop(i))
        else:
            trial[i], trial[j] = trial[j], trial[i]
        placed = placer.place(trial)
        # Slightly longer schedules are accepted at first, to get out of shallow minima.
        slack = rng.random() * (1 - step / tries) * placer.longest / 4
        if placed.length <= current.length + slack:
            order, current = sorted(trial, key=placed.starts.__getitem__), placed
            best = min(best, placed, key=lambda s: s.length)
    return best


def _closure(problem: Problem, wanted: range | list[int]) -> list[int]:
    """The wanted operations in that order, each preceded by whatever it still needs."""
    done: dict[int, None] = {}
    edges = problem.edges
    pending = list(reversed(wanted))
    while pending:
        i = pending[-1]
        for j, _ in edges[i]:
            if j not in done:
                pending.append(j)
                break
        else:
            done[pending.pop()] = None
    return list(done)


def _greedy_order(problem: Problem) -> list[int]:
    """Whenever a lane is free, the ready operation with the longest tail. Ports and the adder are ignored."""
    starts: dict[int, int] = {}
    free: dict[str, list[int]] = {}
    order = []
    waiting = problem.sorted
    while waiting:
        ready = []
        for i in waiting:
            if all(j in starts for j, _ in problem.edges[i]):
                start = max((starts[j] + lag for j, lag in problem.edges[i]), default=0)
                timing = problem.timing[i]
                if not timing.light:
                    use = timing.uses[0]
                    slots = free.setdefault(use.resource, [0] * (timing.copies * use.stride))
                    ready.append((max(start, min(slots)), -problem.tails[i], i))
                else:
                    starts[i] = start
        if ready:
            start, _, i = min(ready)
            starts[i] = start
            order.append(i)
            use = problem.timing[i].uses[0]
            slots = free[use.resource]
            slots[slots.index(min(slots))] = start + problem.timing[i].interval * use.stride
        waiting = [i for i in waiting if i not in starts]
    return order


class _Placer:
    """Sets of cycles are the bits of integers, so a search for a free cycle is a few shifts."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._rest = sorted(range(len(problem.ops)), key=lambda i: -problem.tails[i])
        self._stores = [op not in NO_RESULT for op in problem.ops]
        self.longest = max((timing.latency for timing in problem.timing), default=0)
        self._bias = max((use.cycles.stop for timing in problem.timing for use in timing.uses), default=0)
        # Bit bias + d of a clash: `other` cannot issue d cycles after `op` on the same lane.
        self._clashes = {
            op: [(other, clash) for other, second in problem.timings if (clash := self._clash(first, second))]
            for op, first in problem.timings
        }

    def _clash(self, first: UnitOp, second: UnitOp) -> int:
        clash = 0
        for held in first.uses:
            mask = sum(1 << cycle + self._bias for cycle in held.cycles)
            for wanted in second.uses:
                for cycle in wanted.cycles if wanted.resource == held.resource else ():
                    clash |= mask >> cycle
        return clash

    def place(self, order: list[int]) -> Schedule:
        problem = self._problem
        ops, edges, timings = problem.ops, problem.edges, problem.timing
        starts, lanes = [0] * len(ops), [0] * len(ops)
        blocked = {op: [0] * timing.copies for op, timing in problem.timings}
        issues = stores = 0
        length = 1
        # The cycles around a use of a port in which it cannot be used again.
        around, back = (1 << 2 * problem.gap - 1) - 1, problem.gap - 1
        for i in _closure(problem, order + self._rest):
            start = 0
            for j, lag in edges[i]:
                if starts[j] + lag > start:
                    start = starts[j] + lag
            op, delay = ops[i], timings[i].latency + 1
            if op != "advance":
                ports = issues | stores >> delay if self._stores[i] else issues
                wait = -1
                for lane, cycles in enumerate(blocked[op]):
                    taken = (ports | cycles) >> start
                    run = (taken ^ taken + 1).bit_length() - 1
                    if wait < 0 or run < wait:
                        wait, lanes[i] = run, lane
                start += wait
                issues |= around << start >> back
                stores |= self._stores[i] * around << start + delay >> back
                for other, clash in self._clashes[op]:
                    blocked[other][lanes[i]] |= clash << start >> self._bias
            starts[i] = start
            if start + delay >= length:
                length = start + delay + 1
        return Schedule(starts, lanes, length)
