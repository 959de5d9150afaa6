"""Welch's fixed-against-random test on the secrets of an operation, with toggling state bits for power."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from curvebench import operations, rtl
from curvebench.attacks import chosen, keyed
from curvebench.attacks.probe import Probe, build
from curvebench.attacks.welch import THRESHOLD, Welch
from curvebench.curves import Curve
from curvebench.device.dispatch import Dispatcher
from curvebench.device.link import tag
from curvebench.errors import Code, CurveBenchError
from curvebench.progress import Progress, silent
from curvebench.store.leakage import Leakage, Peak, Span

FEWEST_TRACES = 8
"""Two of each class in each half."""
_ARRIVAL = "request"
_WITH_OUTPUTS = ("check the point", "check and output", "wipe")
"""The phases that handle a result, which differs between the classes however well the key is hidden."""
_AFTERWARDS = "response"
_DRAIN = 2
"""A timeline counts these cycles in its first phase, but they follow the last instruction."""
_PLOTTED = 1500


@dataclass(frozen=True)
class Experiment:
    """Cycle 0 takes the first word of the first job's request. Any further jobs follow on the same axis."""

    design: rtl.Design
    op: str
    curve: Curve
    traces: int
    protect: bool | None = None
    fixed_blinding: bool = False
    """Blinding alone makes both classes' digits random. This keeps the fixed class's, to test the masks."""
    random_nonce: bool = False
    """Only ECDSA's key is fixed. Then r and s are random in both classes, and no phase is left out."""
    seed: int = 0

    def __post_init__(self) -> None:
        if self.fixed_blinding and self.protect is False:
            raise CurveBenchError(Code.USAGE, "only a protected job is blinded, so it has no blinding to fix")
        if self.random_nonce and operations.measured(self.op) is not operations.SIGN:
            raise CurveBenchError(Code.USAGE, "only sign has a nonce that can be drawn at random")
        if self.traces < FEWEST_TRACES:
            raise CurveBenchError(Code.USAGE, f"the test needs at least {FEWEST_TRACES} traces")


def measure(
    experiment: Experiment, window: tuple[int, int] | None = None, progress: Progress = silent
) -> Leakage:
    """`window` is the first and last cycle to trace."""
    with Probe(build(experiment.design, progress), rng=random.Random(experiment.seed)) as probe:
        run = _Run(experiment, probe, progress)
        first, last = _within(window, run.tested[-1].last)
        t, leaking = np.zeros(last + 1), np.zeros(last + 1, bool)
        for job, (start, end) in enumerate(run.extents):
            low, high = max(first, start), min(last + 1, end)
            if low < high:
                both, other = run.halves(job, high - low, "trace", low - start, high - start)
                leaking[low:high] = (abs(both.t()) > THRESHOLD) & (abs(other.t()) > THRESHOLD)
                both += other
                t[low:high] = abs(both.t())
    spans = [np.arange(max(first, span.first), min(last, span.last) + 1) for span in run.tested]
    cycles = np.concatenate(spans)
    if not cycles.size:
        raise CurveBenchError(Code.USAGE, "the window holds only cycles that are left out")
    step = -(-cycles.size // _PLOTTED)
    return Leakage(
        design=experiment.design.name,
        op=operations.measured(experiment.op).name,
        curve=operations.measured(experiment.op).curve or experiment.curve.name,
        protect=run.protect,
        traces=experiment.traces,
        seed=experiment.seed,
        max_t=round(float(t[cycles].max()), 2),
        leaking_cycles=int(leaking[cycles].sum()),
        window=Span(name="traced", first=first, last=last),
        phases=run.tested,
        left_out=[*run.left_out, _AFTERWARDS],
        peaks=[peak for span in spans for peak in _peaks(t, span, step)],
        measured_at=datetime.now(UTC),
    )


def blame(experiment: Experiment, cycle: int, progress: Progress = silent) -> dict[str, float]:
    """The |t| of each register and memory by itself in one cycle, the highest first."""
    with Probe(build(experiment.design, progress), rng=random.Random(experiment.seed)) as probe:
        run = _Run(experiment, probe, progress)
        _within((cycle, cycle), run.tested[-1].last)
        job, start = max((i, start) for i, (start, _) in enumerate(run.extents) if start <= cycle)
        both, other = run.halves(job, len(probe.stores), "blame", cycle - start)
        both += other
        found = {store.name: round(abs(float(t)), 2) for store, t in zip(probe.stores, both.t(), strict=True)}
    return dict(sorted(found.items(), key=lambda each: -each[1]))


class _Draws(random.Random):
    """A job's masks, which are bytes, from one source, and its blinding from another."""

    def __init__(self, source: random.Random) -> None:
        super().__init__(0)
        self._masks = self.blinding = source

    def getrandbits(self, bits: int, /) -> int:
        return self.blinding.getrandbits(bits)

    def randbytes(self, n: int) -> bytes:
        return self._masks.randbytes(n)


class _Extent(NamedTuple):
    """A job's cycles, up to the last that is tested."""

    start: int
    end: int


class _Run:
    """It starts by running the fixed class's jobs to their ends, for their results and their phases."""

    def __init__(self, experiment: Experiment, probe: Probe, progress: Progress) -> None:
        self._experiment, self._probe, self._progress = experiment, probe, progress
        self._rng = rng = random.Random(experiment.seed)
        choice = chosen.choice(experiment.op, experiment.curve, experiment.protect, rng)
        self.protect = bool(choice.protect)
        self._maker = keyed.maker(experiment.op, experiment.curve, choice, rng)
        self._fixed = rng.getrandbits(64)
        self.tested: list[Span] = []
        self.left_out: list[str] = []
        self.extents: list[_Extent] = []
        progress("Running the whole operation", None)
        at = 0
        for job in self._jobs(fixed=True):
            start = at
            for phase, cycles in self._timeline(job):
                name = f"{job.name}: {phase}" if job.name else phase
                if experiment.random_nonce or phase not in _WITH_OUTPUTS:
                    self.tested.append(Span(name=name, first=at, last=at + cycles - 1))
                elif name not in self.left_out:
                    self.left_out.append(name)
                at += cycles
            self.extents.append(_Extent(start, self.tested[-1].last + 1))

    def halves(self, job: int, size: int, verb: str, *numbers: int) -> tuple[Welch, Welch]:
        """The sums of the probe's answers to an order, which is followed by a request for that job."""
        probe, rng, traces = self._probe, self._rng, self._experiment.traces
        task, draws = self._jobs(fixed=True)[job].task, _Draws(rng)
        probe.restart()
        probe.device.prepare(task)
        probe.order("save")
        dispatcher = Dispatcher(probe.device.engines, draws)
        dispatcher.prepare(task)
        halves = Welch(size), Welch(size)
        for number, (half, group) in enumerate(_turns(traces, rng)):
            self._progress("Tracing", (job + number / traces) / len(self.extents))
            keeps = self._experiment.fixed_blinding and not group
            draws.blinding = random.Random(self._fixed + 1) if keeps else rng
            ((request, _),), _ = dispatcher.plan([self._jobs(fixed=not group)[job].task])
            answer = probe.order(verb, *numbers, *request.words(tag(0)))
            halves[half].add(group, np.frombuffer(answer, "<u4"))
        return halves

    def _jobs(self, *, fixed: bool) -> list[keyed.Job]:
        keys = random.Random(self._fixed) if fixed else self._rng
        return self._maker(keys, self._rng if self._experiment.random_nonce else keys)

    def _timeline(self, job: keyed.Job) -> Sequence[tuple[str, int]]:
        probe = self._probe
        probe.device.prepare(job.task)
        probe.begin()
        probe.order("record")
        (outcome,) = probe.device.run([job.task])
        if isinstance(outcome, CurveBenchError):
            raise outcome
        if outcome.status or not job.expected(outcome.values):
            raise CurveBenchError(
                Code.MISMATCH, f"{self._experiment.design.name} disagrees with the reference"
            )
        program = job.task.kernel.compile(probe.device.engines[0])
        (first, cycles), *later = program.timeline()
        return [(_ARRIVAL, probe.first_work().start), (first, cycles - _DRAIN), *later]


def _within(window: tuple[int, int] | None, end: int) -> tuple[int, int]:
    first, last = window or (0, end)
    if not 0 <= first <= min(last, end):
        raise CurveBenchError(
            Code.USAGE, f"the window must start in the cycles 0 to {end}, and not end before that"
        )
    return first, min(last, end)


def _turns(traces: int, rng: random.Random) -> Iterator[tuple[int, int]]:
    """Each trace's half and class. A half has as many of each class, in a random order."""
    for half, size in enumerate((traces // 2, traces - traces // 2)):
        groups = [number % 2 for number in range(size)]
        rng.shuffle(groups)
        yield from ((half, group) for group in groups)


def _peaks(t: NDArray[np.float64], cycles: NDArray[np.int_], step: int) -> Iterator[Peak]:
    """The highest of each stretch of cycles, so that thinning the curve hides no leak."""
    for start in range(0, cycles.size, step):
        stretch = cycles[start : start + step]
        top = int(stretch[t[stretch].argmax()])
        yield Peak(cycle=top, t=round(float(t[top]), 2))
