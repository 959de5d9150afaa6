"""A compiled program: what an engine loads, and what the compiler predicts of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from curvebench import cache
from curvebench.compiler import isa
from curvebench.compiler.builder import Recoding
from curvebench.compiler.isa import Control, Instruction
from curvebench.compiler.systems.base import NumberSystem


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
    operations: tuple[Placed, ...]


@dataclass(frozen=True, eq=False)
class Microprogram:
    labels: dict[str, str]
    """For a scalar multiplication: its "coords", "method" and "variant"."""
    system: NumberSystem
    words: tuple[Instruction, ...]
    constants: tuple[int, ...]
    """The elements of the topmost registers."""
    inputs: int
    outputs: int
    flags: dict[str, tuple[int, bool]]
    recodings: tuple[Recoding, ...]
    blocks: tuple[ScheduledBlock, ...]

    @cached_property
    def encoded(self) -> tuple[int, ...]:
        return tuple(word.encode() for word in self.words)

    @cached_property
    def digest(self) -> str:
        return cache.digest(repr((self.encoded, self.constants, self.system.tables)))

    @cached_property
    def constant_time(self) -> bool:
        """No instruction branches on a digit, and nothing else can change the cycle count."""
        return all(word.control not in (Control.JUMP_IF_BIT6, Control.JUMP_IF_BIT7) for word in self.words)

    def digits(self, scalar: int) -> list[int]:
        return [digit for recoding in self.recodings for digit in recoding(scalar)]

    def status(self, flags: int) -> frozenset[str]:
        return frozenset(name for name, (flag, when) in self.flags.items() if flags >> flag & 1 == when)

    def cycles(self, digits: Sequence[int] = ()) -> int:
        """What the hardware counter will read. Only a variable-time program needs the digits."""
        return sum(self.phases(digits).values())

    def phases(self, digits: Sequence[int] = ()) -> dict[str, int]:
        """The cycles of a job, by phase."""
        return self._fixed_phases if self.constant_time else self._walk(digits)

    @cached_property
    def _fixed_phases(self) -> dict[str, int]:
        return self._walk(())

    def _walk(self, digits: Sequence[int]) -> dict[str, int]:
        """Follows the encoded words as the sequencer does."""
        phase_of = [block.phase for block in self.blocks for _ in block.words]
        spent = Counter({phase_of[0]: isa.OVERHEAD})
        pc = count = link = digit = 0
        while True:
            word = self.words[pc]
            spent[phase_of[pc]] += 1 + word.pause
            pc += 1
            match word.control:
                case Control.HALT:
                    return dict(spent)
                case Control.SET_COUNT:
                    count = word.target
                case Control.LOOP if count:
                    pc, count = word.target, count - 1
                case Control.JUMP:
                    pc, link = word.target, pc
                case Control.RETURN:
                    pc = link
                case Control.JUMP_IF_BIT6 if digits[digit] & 0x40:
                    pc = word.target
                case Control.JUMP_IF_BIT7 if digits[digit] & 0x80:
                    pc = word.target
            digit += word.advance
