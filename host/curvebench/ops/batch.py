"""Runs many operations side by side.

An operation is a generator: it yields the engine jobs of its next phase, is sent their outcomes, and
returns its result. A batch takes all its operations through one phase before the next, so an engine
changes modulus once per phase and not once per operation.
"""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from curvebench.device import Device, Outcome
from curvebench.errors import CurveBenchError
from curvebench.programs import Task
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


def run(
    device: Device, requests: Sequence[Request[T]], progress: Progress = silent
) -> list[Done[T] | CurveBenchError]:
    """Each request's result or refusal, in order."""
    states = [_State(request) for request in requests]
    for state in states:
        state.start(device)
    while active := [state for state in states if state.result is None]:
        outcomes = iter(device.run([task for state in active for task in state.tasks], progress=progress))
        for state in active:
            state.resume([next(outcomes) for _ in state.tasks])
    return [state.result for state in states if state.result is not None]


def fault(symptom: str) -> CurveBenchError:
    """The refusal of a result that cannot be right."""
    return CurveBenchError("fault", f"the engine's result was withheld, as {symptom}: the hardware is faulty")


class _State(Generic[T]):
    """One request on its way through the phases."""

    def __init__(self, request: Request[T]) -> None:
        self.request = request
        self.tasks: Sequence[Task] = ()
        self.result: Done[T] | CurveBenchError | None = None
        self._cycles: Counter[str] = Counter()

    def start(self, device: Device) -> None:
        try:
            self._cycles[_first_fit(device, self.request)] = 0
        except CurveBenchError as error:
            self.result = error
        else:
            self._advance(None)

    def resume(self, answers: Sequence[Outcome | CurveBenchError]) -> None:
        outcomes = []
        for answer in answers:
            if isinstance(answer, CurveBenchError):
                self.result = answer
                return
            self._cycles[answer.engine] += answer.cycles
            outcomes.append(answer)
        self._advance(outcomes)

    def _advance(self, outcomes: Sequence[Outcome] | None) -> None:
        steps, pin = self.request.steps, self.request.engine
        try:
            tasks = next(steps) if outcomes is None else steps.send(outcomes)
            self.tasks = [task.on(pin) if pin else task for task in tasks]
        except StopIteration as stop:
            self.result = Done(stop.value, self._cycles.total(), self._cycles.most_common(1)[0][0])
        except CurveBenchError as error:
            self.result = error


def _first_fit(device: Device, request: Request[T]) -> str:
    """Checked before anything else, so that the refusal does not depend on the operands."""
    engines = [engine for engine in device.serving if request.engine in (None, engine.name)]
    if not engines:
        names = ", ".join(dict.fromkeys(engine.name for engine in device.serving))
        raise CurveBenchError("unknown-engine", f"engine must be one of this cluster's: {names}")
    bits = request.modulus.bit_length()
    for engine in engines:
        if engine.bits >= bits:
            return engine.name
    widest = max(engines, key=lambda engine: engine.bits)
    raise CurveBenchError(
        "too-wide", f"a modulus of {bits} bits is too wide for {widest.name}, which takes {widest.bits}"
    )
