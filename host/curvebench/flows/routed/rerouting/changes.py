"""How a finished route differs from nextpnr's, and the same change to its FASM, for a bitstream."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pydantic import BaseModel

from curvebench.errors import Code, CurveBenchError
from curvebench.flows.routed.rerouting import luts
from curvebench.flows.routed.timing.circuit import Circuit
from curvebench.flows.routed.timing.nets import Step

_TABLE = re.compile(r"(.+LUT)\.INIT\[63:0\] = 64'b([01]{64})")
_PINS = range(1, 7)


class Changes(BaseModel):
    """Switches and LUTs go by their names in FASM."""

    removed: list[str]
    added: list[str]
    pins: dict[str, dict[int, int]]
    """For a LUT whose inputs have moved, the new pin of each by its old one."""

    def applied_to(self, fasm: str) -> str:
        lines, removed = fasm.splitlines(), set(self.removed)
        tables = {found[1] for line in lines if (found := _TABLE.fullmatch(line))}
        if absent := sorted(removed.difference(lines) | (self.pins.keys() - tables)):
            raise CurveBenchError(
                Code.CANNOT_ENCODE, f"nextpnr's FASM lacks {absent[0]}, which its route has"
            )
        return "\n".join([*(self._rewritten(line) for line in lines if line not in removed), *self.added, ""])

    def _rewritten(self, line: str) -> str:
        found = _TABLE.fullmatch(line)
        if not found or found[1] not in self.pins:
            return line
        moves, table = self.pins[found[1]], int(found[2], 2)
        # The table ignores the pins without an input, so those may go in any order.
        unused = (pin for pin in _PINS if pin not in moves.values())
        moves = {pin: moves.get(pin) or next(unused) for pin in _PINS}
        rows = (sum((row >> new - 1 & 1) << old - 1 for old, new in moves.items()) for row in range(64))
        moved = sum((table >> old & 1) << new for new, old in enumerate(rows))
        return f"{found[1]}.INIT[63:0] = 64'b{moved:064b}"


class Switches(NamedTuple):
    """All of a route that rerouting may change."""

    used: set[str]
    pins: dict[str, list[int]]

    @classmethod
    def of(cls, circuit: Circuit, steps: Iterable[Step]) -> "Switches":
        fabric = circuit.fabric
        used = {
            f"{fabric.tiles[x, y].name}.{sink}.{source}"
            for x, y, source, sink, _ in steps
            if fabric.is_interconnect(x, y)
        }
        pins = {}
        for (x, y, site, row), own in luts.movable(circuit).items():
            slice_name = f"{fabric.at(x, y).sites[site]}_{site.removeprefix('SLICE_').removesuffix('Y0')}"
            pins[f"{fabric.tiles[x, y].name}.{slice_name}.{row}LUT"] = [each.pin for each in own.inputs]
        return cls(used, pins)

    def changes_to(self, later: "Switches") -> Changes:
        moved = {
            lut: zip(old, new, strict=True)
            for lut, old in self.pins.items()
            if (new := later.pins[lut]) != old
        }
        return Changes(
            removed=sorted(self.used - later.used),
            added=sorted(later.used - self.used),
            pins={lut: dict(pairs) for lut, pairs in moved.items()},
        )
