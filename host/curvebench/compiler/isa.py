"""The microinstruction, as bsv/engine/Isa.bsv lays it out."""

from dataclasses import dataclass
from enum import IntEnum

PROGRAM_WORDS = 2048
FLAGS = 8
MAX_PAUSE = 4095
OUTPUT_BASE = 8
"""Inputs arrive in the registers below this one, and outputs leave from it upward."""
FIRST_FREE = 16
ZERO_REGISTER = 255
OVERHEAD = 4
"""Cycles of a job beyond its words: two to fetch the first, two to drain the last."""


class Source(IntEnum):
    DIRECT = 0
    INDEXED = 1
    SELECTED = 2


class Control(IntEnum):
    NEXT = 0
    SET_COUNT = 1
    LOOP = 2
    JUMP = 3
    RETURN = 4
    HALT = 5
    JUMP_IF_BIT6 = 6
    JUMP_IF_BIT7 = 7

    @property
    def may_jump(self) -> bool:
        """If so, its word must pause for a cycle while the target is fetched."""
        return self not in (Control.NEXT, Control.SET_COUNT, Control.HALT)


_WIDTHS = {
    "pause": 12,
    "target": 12,
    "control": 3,
    "advance": 1,
    "write": 1,
    "write_indexed": 1,
    "destination": 8,
    "source": 2,
    "op": 4,
    "lane": 4,
    "a": 8,
    "b": 8,
}


@dataclass
class Instruction:
    pause: int = 0
    target: int = 0
    control: Control = Control.NEXT
    advance: bool = False
    write: bool = False
    write_indexed: bool = False
    destination: int = 0
    source: Source = Source.DIRECT
    op: int = 0
    lane: int = 0
    a: int = 0
    b: int = 0

    def encode(self) -> int:
        word = 0
        for name, width in _WIDTHS.items():
            value: int = getattr(self, name)
            if value >> width:
                raise ValueError(f"{name} = {value} does not fit an instruction")
            word = word << width | value
        return word
