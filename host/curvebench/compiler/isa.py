"""The microinstruction, as bsv/engine/Isa.bsv lays it out: see docs/instructions.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from curvebench.errors import Code, MisfitError
from curvebench.layouts import FLAG_BITS, INSTRUCTION, enum

CODES = {name.lower(): code for name, code in enum("FieldOp").items()}
FIRST_DIGIT_BIT = FLAG_BITS
"""Conditions are the flags, and from this one up the bits of the two current digits."""
TABLE_ROWS = 32
POSITIONS = 128
"""The windows that a loop's count can tell apart. A Window's lane names the page of so many."""
_AS_THEY_ARE = ("control", "advance", "destination", "source", "op", "lane", "a", "b")


class Source(IntEnum):
    DIRECT = 0
    LOW_ENTRY = 1
    HIGH_ENTRY = 2
    SELECTED = 3

    @property
    def indexed(self) -> bool:
        return self in (Source.LOW_ENTRY, Source.HIGH_ENTRY)


class Control(IntEnum):
    NEXT = 0
    SET_COUNT = 1
    LOOP = 2
    JUMP = 3
    RETURN = 4
    HALT = 5
    JUMP_IF_BIT6 = 6
    JUMP_IF_BIT7 = 7
    JUMP_IF_LAST_FLAG = 8

    @property
    def on_data(self) -> bool:
        return self >= Control.JUMP_IF_BIT6

    @property
    def targets(self) -> bool:
        """Whether its amount is an address."""
        return self in (Control.LOOP, Control.JUMP) or self.on_data


@dataclass
class Instruction:
    pause: int = 0
    target: int = 0
    control: Control = Control.NEXT
    advance: bool = False
    write: bool = False
    index: int = 0
    """The digit whose index is ORed into the destination: 0 for none, 1 for the low one, 2 for the high."""
    destination: int = 0
    source: Source = Source.DIRECT
    op: int = 0
    lane: int = 0
    a: int = 0
    b: int = 0


class Sequencing(NamedTuple):
    """The cycles that a job spends without a word."""

    overhead: int
    """To fetch the first, and to drain the last."""
    taken: int
    """After a word that jumps."""
    passed: int
    """After one that might have."""


@dataclass(frozen=True)
class Shape:
    """What an engine has room for: see bsv/engine/Shape.bsv."""

    words: int
    registers: int
    window: int
    """The registers that each context has to itself."""
    digits: int
    flags: int
    inputs: int
    """They arrive in the lowest registers, and the outputs leave from the next."""
    outputs: int
    contexts: int

    @property
    def shared(self) -> bool:
        """Jobs can be held up, so a word names its own result's register, and one word loads a modulus."""
        return self.contexts > 1

    @property
    def sequencing(self) -> Sequencing:
        return Sequencing(6, 3, 3) if self.shared else Sequencing(4, 2, 0)

    @property
    def writable(self) -> int:
        """The most registers that a job can write. Beyond one window, it takes two contexts."""
        return self.window * min(2, self.contexts)

    def first_shared(self, last_secret: int) -> int:
        """The lowest register that can hold a constant."""
        return self.window * self.contexts if self.shared else last_secret + 1

    @property
    def branch_flag(self) -> int:
        return self.flags - 1


class TooLargeError(MisfitError):
    """It rules out one way to write a program. The search goes on to the others."""


def too_large(what: str) -> TooLargeError:
    return TooLargeError(Code.PROGRAM_TOO_LARGE, f"the program needs {what}")


def encode(w: Instruction) -> int:
    if w.pause and w.control is not Control.NEXT:
        raise ValueError("a word cannot both pause and control")
    word = INSTRUCTION.pack(
        pauses=w.pause > 0,
        amount=w.pause or w.target,
        store=w.write * (1 + w.index),
        **{name: getattr(w, name) for name in _AS_THEY_ARE},
    )
    return word | INSTRUCTION.pack(parity=~word.bit_count() & 1)


def relocate(word: int, entry: int, registers: Mapping[int, int]) -> int:
    """For a program that starts at `entry`, and whose constants have moved. A wrong parity stays wrong."""
    fields = INSTRUCTION.unpack(word)
    if fields["control"] in _TARGETING:
        fields["amount"] = fields["amount"] + entry & INSTRUCTION.fields["amount"].mask
    if fields["op"]:
        fields |= {operand: registers.get(fields[operand], fields[operand]) for operand in "ab"}
    moved = INSTRUCTION.pack(**fields)
    return moved ^ INSTRUCTION.pack(parity=(moved ^ word).bit_count() & 1)


_TARGETING = {control for control in Control if control.targets}
