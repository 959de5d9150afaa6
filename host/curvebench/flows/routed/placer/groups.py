"""The cells that must stay together, and the parts of a site that they take.

A slice has four letters. Each has a LUT, a flip-flop, a bypass input X, and a multiplexed output, which a
second flip-flop needs. A carry chain, a wide multiplexer or a memory joins several letters. Two LUTs share a
letter only in a carry chain or a memory: elsewhere that would cost each its choice of pins.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from curvebench.flows.routed.placer import packed
from curvebench.flows.routed.placer.packed import Packed
from curvebench.flows.routed.placer.sites import Kind

LETTERS = "ABCD"
_MEMORY_PORT = re.compile(r"(.*)/DPR(\d)(_0)?(_1)?")
"""nextpnr's name for a LUT of a RAM32M or a RAM64M."""


class Part(IntEnum):
    """Of letter A, as a bit. Those of the next letters follow it."""

    LUT = 1 << 0
    FLIP_FLOP = 1 << 4
    BYPASS = 1 << 8
    OUTPUT = 1 << 12


class Pose(NamedTuple):
    shift: int = 0
    """By so many letters."""
    second: bool = False
    """A lone flip-flop is its letter's second."""


class Member(NamedTuple):
    cell: str
    letter: int
    bel: str
    """With {} for its letter."""


@dataclass
class Piece:
    """A group's share of one site."""

    members: list[Member] = field(default_factory=list)
    parts: int = 0
    control: Hashable = None

    def add(self, cell: str, letter: int, bel: str, parts: int) -> None:
        self.members.append(Member(cell, letter, bel))
        self.parts |= parts << letter

    def uses(self, pose: Pose) -> int:
        return (Part.BYPASS | Part.OUTPUT if pose.second else self.parts) << pose.shift

    def bels(self, pose: Pose) -> Iterator[tuple[str, str]]:
        """Each cell with its place in the site."""
        for cell, letter, bel in self.members:
            at = letter + pose.shift
            yield cell, bel.format(LETTERS[at] + "5" * pose.second, pair=LETTERS[at // 2])


class Group(NamedTuple):
    kind: Kind
    pieces: list[Piece]
    """From the bottom up."""
    poses: tuple[Pose, ...] = (Pose(),)


_ANY_LETTER = tuple(Pose(shift) for shift in range(len(LETTERS)))


class Grouping:
    def __init__(self, design: Packed) -> None:
        self._design = design
        self._homes: dict[str, tuple[Piece, int]] = {}
        self.groups = [*self._chains(packed.DSP, "PCIN0", "ACIN0", "BCIN0"), *self._chains(packed.RAM)]
        self.groups += self._chains(packed.CARRY, "CIN")
        self.groups += self._multiplexers()
        self.groups += self._memories()
        self.groups += map(self._lone_lut, self._left(packed.LUT))
        self.groups += self._flip_flops()

    def _left(self, kind: str) -> Iterator[str]:
        """The cells of that kind that have no group when their turn comes."""
        cells = self._design.cells.items()
        return (name for name, cell in cells if cell.kind == kind and name not in self._homes)

    def _add(self, piece: Piece, cell: str, letter: int, bel: str, parts: int) -> Piece:
        piece.add(cell, letter, bel, parts)
        self._homes[cell] = piece, letter
        return piece

    def _add_driver(self, piece: Piece, cell: str, port: str, letter: int, bel: str = "{}6LUT") -> None:
        if driver := self._design.driver(cell, port):
            self._add(piece, driver.cell, letter, bel, Part.LUT)

    def _chains(self, kind: str, *links: str) -> Iterator[Group]:
        names = list(self._left(kind))
        above = {
            pin.cell: name for name in names for port in links if (pin := self._design.driver(name, port))
        }
        for name in sorted({*names} - {*above.values()}):
            chain = [name]
            while chain[-1] in above:
                chain.append(above[chain[-1]])
            if kind == packed.CARRY:
                yield Group(Kind.SLICE, [self._carry(each) for each in chain])
            else:
                pieces = [self._add(Piece(), each, 0, kind.partition("_")[0], Part.LUT) for each in chain]
                yield Group(Kind.DSP if kind == packed.DSP else Kind.RAM, pieces)

    def _carry(self, name: str) -> Piece:
        starts = "CYINIT" in self._design.cells[name].inputs
        piece = self._add(
            Piece(), name, 0, "CARRY4", Part.BYPASS * starts | 0b1111 * (Part.OUTPUT | Part.LUT)
        )
        for letter in range(len(LETTERS)):
            self._add_driver(piece, name, f"S{letter}", letter)
            self._add_driver(piece, name, f"DI{letter}", letter, "{}5LUT")
        return piece

    def _multiplexers(self) -> Iterator[Group]:
        """Those of four LUTs first."""
        for name in sorted(
            self._left(packed.MUX), key=lambda each: self._design.cells[each].origin != "MUXF8"
        ):
            if name not in self._homes:
                piece = self._multiplexer(Piece(), name, 0)
                whole = self._design.cells[name].origin == "MUXF8"
                yield Group(Kind.SLICE, [piece], (Pose(),) if whole else (Pose(), Pose(2)))

    def _multiplexer(self, piece: Piece, name: str, letter: int) -> Piece:
        wide = self._design.cells[name].origin == "MUXF8"
        for side, port in enumerate(("1", "0")):
            if not wide:
                self._add_driver(piece, name, port, letter + side)
            elif driver := self._design.driver(name, port):
                self._multiplexer(piece, driver.cell, 2 * side)
        bel = "F8MUX" if wide else "F7{pair}MUX"
        return self._add(piece, name, letter + wide, bel, Part.BYPASS | Part.OUTPUT)

    def _memories(self) -> Iterator[Group]:
        pieces: dict[str, Piece] = {}
        for name in self._left(packed.LUT):
            if self._design.cells[name].remembers and (found := _MEMORY_PORT.fullmatch(name)):
                bel = "{}5LUT" if found[3] else "{}6LUT"
                self._add(pieces.setdefault(found[1], Piece()), name, int(found[2]), bel, sum(Part))
        return (Group(Kind.MEMORY_SLICE, [piece]) for piece in pieces.values())

    def _lone_lut(self, name: str) -> Group:
        cell = self._design.cells[name]
        if not cell.remembers:
            return Group(Kind.SLICE, [self._add(Piece(), name, 0, "{}6LUT", Part.LUT)], _ANY_LETTER)
        control = "shifts", cell.inputs["WE"]  # The shift registers of a slice have one enable.
        piece = self._add(Piece(control=control), name, 0, "{}6LUT", Part.LUT | Part.BYPASS)
        return Group(Kind.MEMORY_SLICE, [piece], _ANY_LETTER)

    def _flip_flops(self) -> Iterator[Group]:
        """One joins the cell that drives it, unless that drives others: copies belong among their loads."""
        names = list(self._left(packed.FLIP_FLOP))
        drivers = {name: self._design.driver(name, "D") for name in names}
        fed = Counter(drivers.values())
        for name, driver in drivers.items():
            cell = self._design.cells[name]
            control = (
                "SR" in cell.inputs and cell.origin[:4] in ("FDRE", "FDSE"),
                *map(cell.inputs.get, ("CK", "CE", "SR")),
            )
            if driver and fed[driver] == 1 and (home := self._beside(driver)):
                piece, letter = home
                if piece.control in (None, control) and not piece.parts & Part.FLIP_FLOP << letter:
                    self._add(piece, name, letter, "{}FF", Part.FLIP_FLOP).control = control
                    continue
            piece = self._add(Piece(control=control), name, 0, "{}FF", Part.FLIP_FLOP | Part.BYPASS)
            yield Group(
                Kind.SLICE, [piece], (*_ANY_LETTER, *(Pose(each.shift, True) for each in _ANY_LETTER))
            )

    def _beside(self, driver: packed.Pin) -> tuple[Piece, int] | None:
        """The letter whose flip-flop that output reaches with no wire."""
        kind = self._design.cells[driver.cell].kind
        if kind == packed.CARRY and driver.port.startswith("O"):
            return self._homes[driver.cell][0], int(driver.port[1])
        return self._homes[driver.cell] if kind in (packed.LUT, packed.MUX) else None
