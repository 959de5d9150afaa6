"""The operations that a host benchmark times, and the figures of their timing."""

import itertools
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from curvebench import operations
from curvebench.bench import cases
from curvebench.bench.models import HostBatch
from curvebench.bench.workload import Case
from curvebench.curves import Curve
from curvebench.errors import Code, CurveBenchError
from curvebench.programs import ProgramChoice

OPERANDS = {
    operations.MUL.name: 2,
    operations.KEYGEN.name: 1,
    operations.ECDH.name: 2,
    operations.SIGN.name: 2,
    operations.VERIFY.name: 3,
    operations.X25519.name: 2,
    operations.ED25519_SIGN.name: 2,
    operations.ED25519_VERIFY.name: 3,
}
"""The operations that every host can be asked for, with how many operands each has."""


def default_jobs(engines: int) -> int:
    """Enough that the run's end, in which engines run out of work, is a small part of it."""
    return 64 * max(2, engines)


@dataclass(frozen=True)
class Job:
    op: str
    case: Case

    @property
    def operands(self) -> tuple[Any, ...]:
        return self.case.operands[-OPERANDS[self.op] :]

    @cached_property
    def expected(self) -> Any:
        return self.case.oracle()


@dataclass(frozen=True)
class Work:
    """`count` jobs, of `ops` in turn, at each of the batch `sizes`."""

    ops: Sequence[str]
    curve: Curve
    choice: ProgramChoice
    sizes: Sequence[int]
    count: int
    seed: int

    @cached_property
    def jobs(self) -> list[Job]:
        """Every signature among them is valid."""
        drawn = {op: cases.of(op, self.curve, self._settled(op), self.seed) for op in self.ops}
        turns = itertools.islice(itertools.cycle(self.ops), self.count)
        return [Job(op, next(case for case in drawn[op] if not case.invalid)) for op in turns]

    @property
    def protected(self) -> bool:
        return any(operations.named(op).secret and self._settled(op).protect for op in self.ops)

    def _settled(self, op: str) -> ProgramChoice:
        return self.choice.settled(None if operations.named(op).curve else self.curve)

    def mismatch(self, who: str, op: str) -> CurveBenchError:
        curve = operations.named(op).curve or self.curve.name
        return CurveBenchError(Code.MISMATCH, f"{who} disagrees with the reference about {op} on {curve}")


@dataclass(frozen=True)
class Timing:
    """One timed stretch. Times are in seconds, and cycles are the cluster's own count."""

    wall: float
    waited: float
    """The part of `wall` in which the host had nothing to do."""
    clocked: float
    """For how long the clock ran while its cycles were counted."""
    cpu: float
    latencies: Sequence[float]
    cycles: int
    busy: Sequence[int]
    """The cycles of each engine."""
    words: int
    sent_words: int
    load_words: int

    @property
    def engine(self) -> float:
        """The busiest engine's part of `waited`. Its time while the host worked is the host's."""
        return min(self.waited, self.clocked * max(self.busy) / self.cycles)


def summarise(size: int, timings: Sequence[Timing]) -> HostBatch:
    """The percentile is by nearest rank."""
    latencies = sorted(latency for timing in timings for latency in timing.latencies)
    jobs = len(latencies)
    wall = sum(timing.wall for timing in timings)
    waited = sum(timing.waited for timing in timings)
    engine = sum(timing.engine for timing in timings)
    cycles = sum(timing.cycles for timing in timings)
    return HostBatch(
        batch=size,
        jobs=jobs,
        ops_per_s=jobs / wall,
        median_ms=1000 * statistics.median(latencies),
        p99_ms=1000 * latencies[math.ceil(jobs * 99 / 100) - 1],
        host_share=(wall - waited) / wall,
        link_share=(waited - engine) / wall,
        engine_share=engine / wall,
        busy_share=sum(statistics.mean(timing.busy) for timing in timings) / cycles,
        cycles_per_op=cycles / jobs,
        words_per_op=sum(timing.words for timing in timings) / jobs,
        sent_words_per_op=sum(timing.sent_words for timing in timings) / jobs,
        load_words=sum(timing.load_words for timing in timings),
        host_cpu_us_per_op=1e6 * sum(timing.cpu for timing in timings) / jobs,
    )
