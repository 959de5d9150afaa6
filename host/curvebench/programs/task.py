"""A job for some engine, and the choice of the fastest program for it."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from curvebench.compiler import Builder, EngineInfo, Microprogram, assemble, lower_bound
from curvebench.errors import CurveBenchError


@dataclass(frozen=True)
class Candidate:
    """One way to write a program."""

    labels: dict[str, str]
    write: Callable[[Builder], None]


@dataclass(frozen=True)
class Kernel:
    """A computation modulo `modulus`, which `candidates(engine, *arguments)` lists ways to write."""

    modulus: int
    subject: str
    """What the modulus belongs to, for messages."""
    candidates: Callable[..., Iterable[Candidate]]
    arguments: tuple[Hashable, ...]

    @classmethod
    def of(cls, modulus: int, subject: str, write: Callable[..., None], *arguments: Hashable) -> "Kernel":
        """A computation with just one way to write it: `write(builder, *arguments)`."""
        return cls(modulus, subject, _only, (write, *arguments))

    def compile(self, engine: EngineInfo) -> Microprogram:
        """The candidate that takes the fewest cycles on this engine."""
        return _fastest(self, engine)


@dataclass(frozen=True)
class Task:
    """Inputs may be secret, so they stay out of its repr."""

    kernel: Kernel
    inputs: tuple[int, ...] = field(repr=False)
    scalar: int = field(default=0, repr=False)
    engine: str | None = None

    def on(self, engine: str) -> "Task":
        """The same task, for the engines of that name only."""
        return replace(self, engine=engine)


def _only(_engine: EngineInfo, write: Callable[..., None], *arguments: Hashable) -> list[Candidate]:
    return [Candidate({}, lambda builder: write(builder, *arguments))]


@lru_cache(maxsize=256)
def _fastest(kernel: Kernel, engine: EngineInfo) -> Microprogram:
    bits = kernel.modulus.bit_length()
    if bits > engine.bits:
        raise CurveBenchError(
            "too-wide",
            f"{kernel.subject} needs {bits} bits, too wide for {engine.name}, which has {engine.bits}",
        )
    recorded = []
    for candidate in kernel.candidates(engine, *kernel.arguments):
        builder = Builder(engine, kernel.modulus)
        candidate.write(builder)
        recorded.append((lower_bound(builder), builder, candidate.labels))

    # Scheduling is the slow step, so a candidate that cannot win is never scheduled.
    best: tuple[int, Microprogram] | None = None
    for bound, builder, labels in sorted(recorded, key=lambda each: each[0]):
        if best and bound >= best[0]:
            break
        try:
            program = assemble(builder, labels)
        except CurveBenchError as error:
            failure = error
            continue
        cycles = program.cycles(program.digits(1))
        if not best or cycles < best[0]:
            best = cycles, program
    if not best:
        raise failure
    return best[1]
