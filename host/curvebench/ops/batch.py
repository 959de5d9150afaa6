"""Runs many operations side by side.

An operation is a generator: it yields the engine jobs of its next phase, is sent their outcomes, and
returns its result. A job's error is raised inside it. An optional job that fits no engine is no error,
and has no outcome. A batch takes all its operations through one phase before the next, so an engine
changes program once per phase and not once per operation.
"""

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar, cast

from curvebench.device import Device, Outcome
from curvebench.errors import Code, CurveBenchError, MisfitError
from curvebench.programs import Task, verdicts
from curvebench.progress import Progress, silent

T = TypeVar("T")
Steps = Generator[Sequence[Task], Sequence[Outcome], T]


@dataclass(frozen=True)
class Request(Generic[T]):
    steps: Steps[T]
    modulus: int
    """The curve's p, or a field operation's m."""
    engine: str | None = None
    """The engine that must run it, if not any that fits."""


@dataclass(frozen=True)
class Done(Generic[T]):
    value: T = field(repr=False)
    cycles: int
    """The sum over its jobs: 0 if a range check decided it."""
    engine: str
    """The engine that spent the most of those cycles."""
    jobs: int = 1
    fallback: bool = False
    """Whether its single program did not fit, so that smaller ones ran."""


def run(
    device: Device, requests: Sequence[Request[T]], progress: Progress = silent, *, interleave: bool = True
) -> list[Done[T] | CurveBenchError]:
    """Each request's result or refusal, in order."""
    states = [_State(request) for request in requests]
    for state in states:
        state.start(device)
    while active := [state for state in states if state.result is None]:
        tasks = [task for state in active for task in state.tasks]
        outcomes = iter(device.run(tasks, progress=progress, interleave=interleave))
        for state in active:
            state.resume([next(outcomes) for _ in state.tasks])
    return [state.result for state in states if state.result is not None]


def if_it_fits(task: Task) -> Steps[Outcome | None]:
    """The task's outcome, or None if no engine has room for its program, moduli or operands."""
    outcomes = yield [replace(task, optional=True)]
    return outcomes[0] if outcomes else None


def confirmed(
    task: Task, outcome: Outcome, objections: Callable[[Outcome], frozenset[str]]
) -> Steps[frozenset[str]]:
    """Why the task's operands are invalid, if they are: what a second run objects to as well."""
    if not (first := objections(outcome)):
        return first
    (again,) = yield [replace(task, reload=True)]
    return verdicts.in_both(first, objections(again))


def reloading(steps: Steps[T]) -> Steps[T]:
    """The same steps, of which each runs on a program that is loaded afresh."""
    try:
        tasks = next(steps)
        while True:
            tasks = steps.send((yield [replace(task, reload=True) for task in tasks]))
    except StopIteration as stop:
        return cast("T", stop.value)


def fault(symptom: str) -> CurveBenchError:
    """The refusal of a result that cannot be right."""
    return CurveBenchError(
        Code.FAULT, f"the engine's result was withheld, as {symptom}: the hardware is faulty"
    )


class _State(Generic[T]):
    """One request on its way through the phases."""

    def __init__(self, request: Request[T]) -> None:
        self.request = request
        self.tasks: Sequence[Task] = ()
        self.result: Done[T] | CurveBenchError | None = None
        self._cycles: Counter[str] = Counter()
        self._jobs = 0
        self._skipped = self._fallback = False

    def start(self, device: Device) -> None:
        try:
            self._cycles[_first_fit(device, self.request)] = 0
        except CurveBenchError as error:
            self.result = error
        else:
            self._advance(next)

    def resume(self, answers: Sequence[Outcome | CurveBenchError]) -> None:
        outcomes = [answer for answer in answers if isinstance(answer, Outcome)]
        for outcome in outcomes:
            self._cycles[outcome.engine] += outcome.cycles
            self._jobs += 1
            self._fallback = self._skipped
        errors = []
        for task, answer in zip(self.tasks, answers, strict=True):
            if task.optional and isinstance(answer, MisfitError):
                self._skipped = True
            elif isinstance(answer, CurveBenchError):
                errors.append(answer)
        if errors:
            # A copy, since one error may answer many jobs, and would gather all their tracebacks.
            self._advance(lambda steps: steps.throw(CurveBenchError(errors[0].code, errors[0].message)))
        else:
            self._advance(lambda steps: steps.send(outcomes))

    def _advance(self, proceed: Callable[[Steps[T]], Sequence[Task]]) -> None:
        pin = self.request.engine
        try:
            self.tasks = [task.on(pin) if pin else task for task in proceed(self.request.steps)]
        except StopIteration as stop:
            engine = self._cycles.most_common(1)[0][0]
            self.result = Done(stop.value, self._cycles.total(), engine, self._jobs, self._fallback)
        except CurveBenchError as error:
            self.result = error


def _first_fit(device: Device, request: Request[T]) -> str:
    """Checked before anything else, so that the refusal does not depend on the operands."""
    engines = [engine for engine in device.serving if request.engine in (None, engine.name)]
    if not engines:
        names = ", ".join(dict.fromkeys(engine.name for engine in device.serving))
        raise CurveBenchError(Code.UNKNOWN_ENGINE, f"engine must be one of this cluster's: {names}")
    bits = request.modulus.bit_length()
    for engine in engines:
        if engine.bits >= bits:
            return engine.name
    widest = max(engines, key=lambda engine: engine.bits)
    raise CurveBenchError(
        Code.TOO_WIDE, f"a modulus of {bits} bits is too wide for {widest.name}, which takes {widest.bits}"
    )
