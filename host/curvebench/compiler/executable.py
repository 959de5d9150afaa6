"""All that a host needs to run a program. It is plain data, which an image stores: see docs/image.md."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from curvebench import cache
from curvebench.compiler.engine import EngineInfo
from curvebench.compiler.isa import Shape
from curvebench.compiler.recoding import Recoding
from curvebench.errors import Code, CurveBenchError


class Report(NamedTuple):
    """The job's status holds `name` if the flag ends up as `when`."""

    name: str
    flag: int
    when: bool


class Timing(NamedTuple):
    """A job takes `base` cycles, and more only if its program branches."""

    base: int
    branch: int = 0
    """If the flag on which a program can jump is set."""
    cases: tuple[int, ...] = (0, 0, 0)
    """For each digit of a variable run, by its bits 7 and 6."""


class Segment(NamedTuple):
    """Constants that stand together. The host may move them as one, and programs share equal ones."""

    elements: tuple[int, ...]
    alignment: int


def stacked(segments: Sequence[Segment], shape: Shape) -> list[int]:
    """The first register of each, as a program's words name it: each stands below the one before."""
    places, floor = [], shape.registers
    for elements, alignment in segments:
        places.append(floor := (floor - len(elements)) // alignment * alignment)
    return places


@dataclass(frozen=True, eq=False)
class Executable:
    labels: dict[str, str]
    """For a scalar multiplication: its "coords", "method" and "variant"."""
    engine: EngineInfo
    encoded: tuple[int, ...]
    """For a program that stands at address 0."""
    segments: tuple[Segment, ...]
    resident: int
    """How many of their elements are the entries of tables."""
    last_secret: int
    """The highest register that a job writes."""
    inputs: int
    outputs: int
    """Both count the elements of a message."""
    shift: int
    """How far up its element a number stands."""
    checked: bool
    reports: tuple[Report, ...]
    recoding: Recoding
    timing: Timing

    @cached_property
    def digest(self) -> str:
        return cache.digest(repr((self.encoded, self.constants, self.inputs, self.outputs)))

    @cached_property
    def places(self) -> list[int]:
        return stacked(self.segments, self.engine.shape)

    @property
    def constants(self) -> dict[int, int]:
        """The element of each register that holds one."""
        columns = zip(self.places, self.segments, strict=True)
        return dict(sorted(row for first, segment in columns for row in enumerate(segment.elements, first)))

    @property
    def wide(self) -> bool:
        """Whether a job takes the registers of two contexts."""
        return self.last_secret >= self.engine.shape.window

    @property
    def contexts(self) -> int:
        """How many of its jobs the engine runs at once."""
        return self.engine.shape.contexts // (1 + self.wide)

    def digits(self, scalar: int | tuple[int, ...], rng: random.Random | None = None) -> list[int]:
        """A protected program draws its blinding and its masks from `rng`."""
        return self.recoding.digits(scalar if isinstance(scalar, tuple) else (scalar,), rng)

    def pack(self, number: int) -> int:
        return number << self.shift

    def status(self, flags: int) -> frozenset[str]:
        return frozenset(name for name, flag, when in self.reports if flags >> flag & 1 == when)

    def values(self, elements: Sequence[int]) -> tuple[int, ...]:
        """From a job's outputs, which come twice."""
        own, again = elements[: self.outputs // 2], elements[self.outputs // 2 :]
        if self.checked and own != again:
            raise CurveBenchError(Code.FAULT, "the engine's result was withheld, as its two copies differ")
        return tuple(element >> self.shift for element in own)

    def cycles(self, digits: Sequence[int] = (), flags: int = 0) -> int:
        """What the hardware counter will read. Only a variable-time program needs the digits or flags."""
        base, branch, cases = self.timing
        varying = sum((*cases, 0)[digit >> 6 & 3] for digit in digits[self.recoding.variable])
        return base + branch * (flags >> self.engine.shape.branch_flag & 1) + varying

    def cycle_limit(self, digits: Sequence[int] = ()) -> int:
        """The engine may give a job up after this many."""
        return 2 * self.cycles(digits, 1 << self.engine.shape.branch_flag)

    def phases(self, digits: Sequence[int] = (), flags: int = 0) -> dict[str, int]:
        """The cycles of a job, by phase."""
        return {"job": self.cycles(digits, flags)}
