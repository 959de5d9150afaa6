"""Runs a workload on a device, and judges every result by its oracle."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from curvebench.bench.workload import Case, Workload
from curvebench.device import Counters, Device, Outcome
from curvebench.errors import Code, CurveBenchError
from curvebench.ops import batch
from curvebench.ops.points import INVALID_POINT
from curvebench.progress import Progress

_WRONG = INVALID_POINT | {Code.FAULT, Code.ENGINE_FAULT, Code.ZERO_SECRET}
"""The refusals that no sound engine makes of a workload's operands."""


@dataclass(frozen=True)
class Op:
    """A verified operation."""

    engine: str
    jobs: Sequence[Outcome]
    fell_back: bool

    @property
    def cycles(self) -> int:
        return sum(job.cycles for job in self.jobs)

    @property
    def phases(self) -> Counter[str]:
        return sum((Counter(job.phases) for job in self.jobs), Counter())


@dataclass(frozen=True)
class Run:
    ops: list[Op]
    """The batch, which `counters` and `seconds` cover."""
    counters: Counters
    seconds: float
    again: dict[str, Op]
    """For each kind of engine that interleaved, one of its ops once more, alone."""
    load_cycles: int | None


def run(device: Device, work: Workload, subject: str, progress: Progress) -> Run:
    """One wrong result is an error, which names the curve as `subject`."""
    firsts = [fit.tasks[0].on(name) for name, fit in work.fits.items()]
    device.counters()  # Reading clears them.
    for task in firsts:
        device.prepare(task)
    load_cycles = device.counters().cycles if device.link.clock_pauses else None

    device.counters()
    ops, seconds = _verified(device, work.ops, subject, progress)
    counters = device.counters()
    _verify_counters(counters, ops, {name: fit.contexts for name, fit in work.fits.items()})

    # A job counts no stall, so that its count is its latency must be shown by a clock outside the engine.
    again = {}
    for name, case in {name: case for name, case in work.ops if work.fits[name].contexts > 1}.items():
        ((again[name],), _) = _verified(device, [(name, case)], subject, progress, interleave=False)
        if sum(engine.busy_cycles for engine in device.counters().engines) != again[name].cycles:
            raise CurveBenchError(Code.MISMATCH, f"{name} took other cycles for a lone job than it counted")
    _verified(device, work.rejections, subject, progress)
    return Run(ops, counters, seconds, again, load_cycles)


def _verified(
    device: Device,
    cases: Sequence[tuple[str, Case]],
    subject: str,
    progress: Progress,
    *,
    interleave: bool = True,
) -> tuple[list[Op], float]:
    """The device has already held each job's cycles to the compiler's prediction."""
    seen: list[list[Outcome]] = [[] for _ in cases]
    requests = [
        batch.Request(_watched(case.steps(), jobs), case.modulus, name)
        for (name, case), jobs in zip(cases, seen, strict=True)
    ]
    started = time.perf_counter()
    answers = batch.run(device, requests, progress, interleave=interleave)
    seconds = time.perf_counter() - started

    ops = []
    for (name, case), jobs, done in zip(cases, seen, answers, strict=True):
        blame = f"{name} disagrees with the reference on {subject}"
        if isinstance(done, CurveBenchError):
            raise CurveBenchError(Code.MISMATCH, f"{blame}: {done.message}") if done.code in _WRONG else done
        if done.value != case.oracle():
            raise CurveBenchError(Code.MISMATCH, f"{blame}: it gave a wrong result")
        ops.append(Op(name, jobs, done.fallback))
    return ops, seconds


def _watched(steps: batch.Steps[object], seen: list[Outcome]) -> batch.Steps[object]:
    """The same steps, which leave each job's outcome in `seen`."""
    try:
        tasks = next(steps)
        while True:
            try:
                outcomes = yield tasks
            except CurveBenchError as error:
                tasks = steps.throw(error)
            else:
                seen += outcomes
                tasks = steps.send(outcomes)
    except StopIteration as stop:
        return stop.value


def _verify_counters(counters: Counters, ops: Sequence[Op], contexts: Mapping[str, int]) -> None:
    """Throughput rests on the cluster's counters, so they must cover what the engines counted."""
    busy = [engine.busy_cycles for engine in counters.engines]
    if (
        sum(engine.jobs for engine in counters.engines) != sum(len(op.jobs) for op in ops)
        or sum(busy) < sum(op.cycles // contexts[op.engine] for op in ops)
        or counters.cycles < max(busy)
    ):
        raise CurveBenchError(Code.MISMATCH, "the cluster's counters disagree with the jobs that it ran")
