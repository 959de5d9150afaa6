"""A compiled program: what an engine loads, and what the compiler predicts of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from curvebench.compiler.executable import Executable, Timing
from curvebench.compiler.graph import Loop
from curvebench.compiler.isa import Control, Instruction, Shape
from curvebench.compiler.recoding import Recoding
from curvebench.compiler.systems.base import NumberSystem

_LAST_CASE = 3 << 6
_CONTENTION = 1.05
_TURNAROUND = 700
"""About how long the controller takes to answer a job, wipe its context and fill that again."""


class Placed(NamedTuple):
    """One operation, from its issue until its result can be read."""

    track: str
    op: str
    start: int
    cycles: int


@dataclass(frozen=True)
class ScheduledBlock:
    phase: str
    words: range
    cycles: int
    lower_bound: int
    """Of `turn`. For a loop it holds however the runs overlap."""
    operations: tuple[Placed, ...]
    """An overlapped loop lists its operations once, with its kernel."""
    idle: int = 0
    """The cycles that it takes to jump to itself, if it is a loop."""
    loop: Loop | None = None
    """Only where its runs could overlap."""

    @property
    def turn(self) -> int:
        return self.cycles + self.idle


@dataclass(frozen=True, eq=False)
class Microprogram(Executable):
    system: NumberSystem
    words: tuple[Instruction, ...]
    blocks: tuple[ScheduledBlock, ...]
    work: int
    """About how long a job holds the busiest part of the field unit."""

    def interval(self, cycles: int) -> int:
        """A guess at the cycles between two results, while every context has a job that takes `cycles`."""
        # Each other job holds the busiest part for work / cycles of the time that this one wants it.
        waiting = (self.contexts - 1) * self.work**2 // cycles
        in_turn = (cycles + waiting + _TURNAROUND) // self.contexts
        return min(cycles, max(in_turn, int(self.work * _CONTENTION)))

    @cached_property
    def constant_time(self) -> bool:
        """No instruction branches on a digit or a flag, and nothing else can change the cycle count."""
        return not any(word.control.on_data for word in self.words)

    def phases(self, digits: Sequence[int] = (), flags: int = 0) -> dict[str, int]:
        return self._fixed_phases if self.constant_time else _totals(self.timeline(digits, flags))

    @cached_property
    def _fixed_phases(self) -> dict[str, int]:
        return _totals(self.timeline())

    def timeline(self, digits: Sequence[int] = (), flags: int = 0) -> list[tuple[str, int]]:
        """The phases with their cycles, in the order in which they run."""
        return _walk(self.engine.shape, self.words, self.blocks, digits, flags)


def predicted(
    shape: Shape, words: Sequence[Instruction], blocks: Sequence[ScheduledBlock], recoding: Recoding
) -> Timing:
    """From one walk that takes no branch, and one for each branch that there is."""

    def cycles(*cases: int, flags: int = 0) -> int:
        digits = [*[0] * recoding.variable.start, *cases, _LAST_CASE]
        return sum(spent for _, spent in _walk(shape, words, blocks, digits, flags))

    base = cycles()
    if not any(word.control.on_data for word in words):
        return Timing(base)
    cases = tuple(cycles(case << 6) - base for case in range(3))
    return Timing(base, cycles(flags=1 << shape.branch_flag) - base, cases)


def _walk(
    shape: Shape,
    words: Sequence[Instruction],
    blocks: Sequence[ScheduledBlock],
    digits: Sequence[int],
    flags: int,
) -> list[tuple[str, int]]:
    """As the sequencer does."""
    starts = {block.words.start: block for block in blocks}
    overhead, taken, passed = shape.sequencing
    spent = [(blocks[0].phase, overhead)]
    pc = count = link = digit = 0
    while True:
        block = starts[pc]
        *body, word = words[pc : block.words.stop]
        digit += sum(each.advance for each in body)
        pc, target = block.words.stop, None
        match word.control:
            case Control.SET_COUNT:
                count = word.target
            case Control.LOOP if count:
                target, count = word.target, count - 1
            case Control.JUMP:
                target, link = word.target, pc
            case Control.RETURN:
                target = link
            case Control.JUMP_IF_BIT6 if digits[digit] & 0x40:
                target = word.target
            case Control.JUMP_IF_BIT7 if digits[digit] & 0x80:
                target = word.target
            case Control.JUMP_IF_LAST_FLAG if flags >> shape.branch_flag & 1:
                target = word.target
        cycles = block.cycles + (taken if target is not None else passed * word.control.targets)
        spent.append((block.phase, cycles + (spent.pop()[1] if spent[-1][0] == block.phase else 0)))
        if word.control is Control.HALT:
            return spent
        pc = pc if target is None else target
        digit += word.advance


def _totals(timeline: list[tuple[str, int]]) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for phase, cycles in timeline:
        totals[phase] += cycles
    return dict(totals)
