"""Seeded scalar multiplications, run as one batch and judged by the software reference."""

import random
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from curvebench import programs
from curvebench.bench import batch
from curvebench.compiler import Microprogram
from curvebench.curves import Curve, Point, reference
from curvebench.device import Counters, Device, Outcome
from curvebench.errors import CurveBenchError
from curvebench.programs import ProgramChoice
from curvebench.progress import Progress

_FEWEST_JOBS = 4
_FEWEST_JOBS_FOR_A_MEAN = 8


@dataclass(frozen=True)
class Job:
    """A verified job."""

    engine: str
    cycles: int
    phases: dict[str, int]


@dataclass(frozen=True)
class Run:
    programs: Mapping[str, Microprogram]
    """By the name of the engine."""
    jobs: list[Job]
    counters: Counters
    seconds: float


def operands(curve: Curve, rng: random.Random) -> tuple[int, Point]:
    """A scalar from 1 to n - 1, and a point of order n."""
    k, point = rng.randrange(1, curve.n), None
    while point is None:
        point = reference.multiply(curve, rng.randrange(curve.n), curve.generator)
    return k, point


def run(
    device: Device, engines: Sequence[str], curve: Curve, choice: ProgramChoice, seed: int, progress: Progress
) -> Run:
    """Keeps `engines` busy for one batch. One wrong result is an error."""
    progress("Compiling", None)
    compiled = {
        engine.name: programs.multiplication(curve, choice, engine)
        for engine in device.engines
        if engine.name in engines
    }
    rng = random.Random(seed)
    sample = rng.randrange(1, curve.n)
    order = batch.plan(
        [compiled[name].cycles(compiled[name].digits(sample)) for name in engines],
        _FEWEST_JOBS if choice.constant_time else _FEWEST_JOBS_FOR_A_MEAN,
    )
    inputs = [operands(curve, rng) for _ in order]
    tasks = [
        programs.multiply(curve, choice, k, *point).on(engines[index])
        for index, (k, point) in zip(order, inputs, strict=True)
    ]
    for task in {task.engine: task for task in tasks}.values():
        device.prepare(task)
    device.counters()  # Reading clears them, so loading the programs is not counted.
    started = time.perf_counter()
    outcomes = device.run(tasks, progress=progress)
    seconds = time.perf_counter() - started

    jobs = []
    for (k, point), outcome in zip(inputs, outcomes, strict=True):
        if isinstance(outcome, CurveBenchError):
            raise outcome
        verify(outcome, reference.multiply(curve, k, point), curve)
        program = compiled[outcome.engine]
        jobs.append(Job(outcome.engine, outcome.cycles, program.phases(program.digits(k))))
    counters = device.counters()
    _verify_counters(counters, jobs)
    return Run(compiled, jobs, counters, seconds)


def verify(outcome: Outcome, expected: Point | None, curve: Curve) -> None:
    """The device has already held the job's cycles to the compiler's prediction."""
    if outcome.status or outcome.values != expected:
        what = f"status {', '.join(sorted(outcome.status))}" if outcome.status else "a wrong point"
        raise CurveBenchError(
            "mismatch", f"{outcome.engine} disagrees with the reference on {curve.name}: it gave {what}"
        )


def _verify_counters(counters: Counters, jobs: Sequence[Job]) -> None:
    """Throughput rests on the cluster's counters, so they must cover what the engines counted."""
    busy = [engine.busy_cycles for engine in counters.engines]
    if (
        sum(engine.jobs for engine in counters.engines) != len(jobs)
        or sum(busy) < sum(job.cycles for job in jobs)
        or counters.cycles < max(busy)
    ):
        raise CurveBenchError("mismatch", "the cluster's counters disagree with the jobs that it ran")
