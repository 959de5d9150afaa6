"""Which engine runs each job, and when.

Giving every job to the engine that would finish it first sets the batch's length, but swaps
programs in and out. So that only sets a deadline. Jobs then stay with the engines that hold their
program, and another engine is loaded only for those that would miss it.
"""

from collections.abc import Mapping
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
    def __init__(self, held: Mapping[int, str]) -> None:
        self._held = dict(held)
        self.free_at: dict[int, int] = {}
        self.placements: list[Placement] = []

    def put(self, job: int, options: Options) -> None:
        """On the engine that finishes first. Among equals, one with no program to lose."""
        engine = min(options, key=lambda i: (self._finish(i, options[i]), i in self._held))
        self.placements.append(Placement(self.free_at.get(engine, 0), engine, job))
        self.free_at[engine] = self._finish(engine, options[engine])
        self._held[engine] = options[engine].program.digest

    def ready(self, options: Options, deadline: int) -> Options:
        """The engines that hold the job's program and would finish it in time."""
        return {i: o for i, o in options.items() if self._holds(i, o) and self._finish(i, o) <= deadline}

    def _holds(self, engine: int, option: Option) -> bool:
        return self._held.get(engine) == option.program.digest

    def _finish(self, engine: int, option: Option) -> int:
        loading = 0 if self._holds(engine, option) else 2 * len(option.program.words)
        return self.free_at.get(engine, 0) + loading + option.cycles


def place(jobs: Mapping[int, Options], held: Mapping[int, str]) -> list[Placement]:
    """In order of starting. `jobs` come grouped by program; `held` is each loaded engine's digest."""
    eager = _Timetable(held)
    for job, options in jobs.items():
        eager.put(job, options)
    deadline = max(eager.free_at.values(), default=0)

    table = _Timetable(held)
    waiting = {}
    for job, options in jobs.items():
        if ready := table.ready(options, deadline):
            table.put(job, ready)
        else:
            waiting[job] = options
    for job, options in waiting.items():
        table.put(job, table.ready(options, deadline) or options)
    return sorted(table.placements)
