"""Which engine runs each job, and when.

Giving every job to the engine that would finish it first sets the batch's length, but loads
every program everywhere. So that only sets a deadline. Jobs then stay with the engines that hold their
program, and another engine is loaded only for those that would miss it.
"""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from curvebench.compiler import Microprogram


class Option(NamedTuple):
    """A job as one engine would run it."""

    program: Microprogram
    digits: list[int]
    cycles: int


Options = Mapping[int, Option]
"""By the index of each engine that can take the job."""


class Placement(NamedTuple):
    start: int
    engine: int
    job: int


class _Timetable:
    def __init__(self, held: Sequence[Set[str]], interleave: bool) -> None:
        self._held, self._interleave = list(map(set, held)), interleave
        self.ends = [[0] for _ in held]
        """For each engine, a 0 and then when each of its jobs ends."""
        self.placements: list[Placement] = []

    def put(self, job: int, options: Options) -> None:
        """On the engine that finishes first. Among equals, the one with the fewest programs."""
        engine = min(options, key=lambda i: (self._finish(i, options[i]), len(self._held[i])))
        self.placements.append(Placement(self._start(engine, options[engine]), engine, job))
        self.ends[engine].append(self._finish(engine, options[engine]))
        self._held[engine].add(options[engine].program.digest)

    def ready(self, options: Options, deadline: int) -> Options:
        """The engines that hold the job's program and would finish it in time."""
        return {i: o for i, o in options.items() if self._holds(i, o) and self._finish(i, o) <= deadline}

    def _holds(self, engine: int, option: Option) -> bool:
        return option.program.digest in self._held[engine]

    def _start(self, engine: int, option: Option) -> int:
        """When a context is free. A load waits for all of them."""
        at_once = option.program.contexts if self._interleave and self._holds(engine, option) else 1
        return self.ends[engine][-at_once:][0]

    def _finish(self, engine: int, option: Option) -> int:
        loading = 0 if self._holds(engine, option) else 4 * len(option.program.words)
        alone = self._start(engine, option) + loading + option.cycles
        return max(alone, self.ends[engine][-1] + option.program.interval(option.cycles))


def place(jobs: Mapping[int, Options], held: Sequence[Set[str]], interleave: bool) -> list[Placement]:
    """In order of starting. `jobs` come grouped by program; `held` has each engine's programs."""
    eager = _Timetable(held, interleave)
    for job, options in jobs.items():
        eager.put(job, options)
    deadline = max(ends[-1] for ends in eager.ends)

    table = _Timetable(held, interleave)
    waiting = {}
    for job, options in jobs.items():
        if ready := table.ready(options, deadline):
            table.put(job, ready)
        else:
            waiting[job] = options
    for job, options in waiting.items():
        table.put(job, table.ready(options, deadline) or options)
    return sorted(table.placements, key=lambda placement: placement.start)
