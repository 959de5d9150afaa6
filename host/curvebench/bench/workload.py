"""A seeded batch of one operation, and the programs that it takes on each engine."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from curvebench import cache
from curvebench.bench import batch
from curvebench.compiler import EngineInfo, Microprogram
from curvebench.curves import Curve, Point, reference
from curvebench.device import Outcome
from curvebench.errors import Code, CurveBenchError
from curvebench.ops.batch import Steps
from curvebench.programs import Task

_FEWEST_OPS = 4
_FEWEST_OPS_FOR_A_MEAN = 8
_FEWEST_LONG_OPS, _LONG_OP = 2, 250_000
"""Of so many cycles, beside which the start and end of a batch no longer count."""
_ROUNDS, _LONG_ROUNDS = 4, 2
"""Times the square of the contexts: more of them take longer to fill at a batch's start, and to drain."""
_FULL = 0.9
"""One op that keeps the unit this busy leaves little to fill."""


@dataclass(frozen=True)
class Case:
    """One op on given operands."""

    modulus: int
    operands: tuple[object, ...]
    """All that determines it, its curve's numbers too."""
    steps: Callable[[], Steps[object]]
    oracle: Callable[[], object]
    later: Sequence[Task] = ()
    """A job of each program that follows its first ones. Only their kernels and scalars are looked at."""
    later_in_parts: Sequence[Task] = ()
    """Those that it takes as well, if it falls back."""
    invalid: bool = False
    """Its operands are meant to be rejected, which takes a second run."""


@dataclass(frozen=True)
class Fit:
    """An op as one engine runs it."""

    engine: EngineInfo
    tasks: Sequence[Task]

    @property
    def programs(self) -> list[Microprogram]:
        """Each once, in the order of first use."""
        return list(dict.fromkeys(task.kernel.compile(self.engine) for task in self.tasks))

    @property
    def main(self) -> Microprogram:
        """The first that multiplies a point, if any does."""
        return next((each for each in self.programs if "method" in each.labels), self.programs[0])

    @property
    def contexts(self) -> int:
        return max(program.contexts for program in self.programs)

    @property
    def cycles(self) -> int:
        """Predicted, for an op alone."""
        return sum(cycles for _, cycles in self._jobs)

    @property
    def interval(self) -> int:
        """A guess, for an op in a batch."""
        return sum(program.interval(cycles) for program, cycles in self._jobs)

    @property
    def _jobs(self) -> Iterator[tuple[Microprogram, int]]:
        for task in self.tasks:
            program = task.kernel.compile(self.engine)
            yield program, program.cycles(_digits(program, task))


@dataclass(frozen=True)
class Workload:
    fits: Mapping[str, Fit]
    """By the name of the engine."""
    ops: list[tuple[str, Case]]
    """In order, each with its engine."""
    rejections: Sequence[tuple[str, Case]] = ()
    """For each kind of engine, if the op gives a verdict. They are judged, and not timed."""

    @property
    def program_hash(self) -> str:
        every = (program for fit in self.fits.values() for program in fit.programs)
        digests = list(dict.fromkeys(program.digest for program in every))
        return digests[0] if len(digests) == 1 else cache.digest(*digests)

    @property
    def digest(self) -> str:
        """Of each op's operands, and of the digits that it sends."""
        sent: list[object] = []
        for name, case in (*self.ops, *self.rejections):
            engine = self.fits[name].engine
            digits = [_digits(task.kernel.compile(engine), task) for task in _tasks(case, engine)]
            sent.append((name, case.operands, digits))
        return cache.digest(repr(sent))


def operands(curve: Curve, rng: random.Random) -> tuple[int, Point]:
    """A scalar from 1 to n - 1, and a point of order n."""
    k, point = rng.randrange(1, curve.n), None
    while point is None:
        point = reference.multiply(curve, rng.randrange(curve.n), curve.generator)
    return k, point


def plan(engines: Sequence[EngineInfo], cases: Iterator[Case]) -> Workload:
    """One batch that keeps `engines` busy."""
    invalid: list[Case] = []

    def sound() -> Case:
        while (case := next(cases)).invalid:
            invalid.append(case)
        return case

    sample = sound()
    fits = {engine.name: fitted(sample, engine) for engine in dict.fromkeys(engines)}
    own = [fits[engine.name] for engine in engines]
    long = min(fit.cycles for fit in own) > _LONG_OP
    fewest = _FEWEST_LONG_OPS if long else _FEWEST_OPS
    if not all(fit.main.constant_time for fit in own):
        fewest = _FEWEST_OPS_FOR_A_MEAN
    slowest = max(own, key=lambda fit: fit.interval)
    if any(fit.contexts > 1 for fit in own):
        rounds = _LONG_ROUNDS if slowest.cycles > _LONG_OP else _ROUNDS
        rounds = rounds if any(fit.interval < _FULL * fit.cycles for fit in own) else 1
        fewest = max(fewest, rounds * slowest.contexts**2 * len(own))
    order = batch.plan([fit.interval for fit in own], [fit.contexts for fit in own], fewest)
    ops = [(engines[i].name, sound()) for i in order]
    return Workload(fits, ops, list(zip(fits, invalid, strict=False)))


def verify(outcome: Outcome, expected: Point | None, curve: Curve) -> None:
    """A multiplication's. The device has already held the job's cycles to the compiler's prediction."""
    if outcome.status or outcome.values != expected:
        what = f"status {', '.join(sorted(outcome.status))}" if outcome.status else "a wrong point"
        raise CurveBenchError(
            Code.MISMATCH, f"{outcome.engine} disagrees with the reference on {curve.name}: it gave {what}"
        )


def fitted(case: Case, engine: EngineInfo) -> Fit:
    return Fit(engine, _tasks(case, engine))


def _tasks(case: Case, engine: EngineInfo) -> list[Task]:
    """An op whose first program is optional and does not fit gets no outcome, as in a batch."""
    steps = case.steps()
    first = next(steps)
    if any(task.optional and not task.kernel.fits(engine) for task in first):
        return [*steps.send(()), *case.later_in_parts, *case.later]
    return [*first, *case.later]


def _digits(program: Microprogram, task: Task) -> list[int]:
    """With blinding and masks that are the same each time."""
    return program.digits(task.scalar, random.Random(0))
