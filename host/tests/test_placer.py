"""The placer, on small made-up devices and designs. The routed tests show that nextpnr accepts its work."""

import itertools
import re
from collections import defaultdict

from curvebench.flows.routed import placer
from curvebench.flows.routed.placer import packed, sites
from curvebench.flows.routed.placer.sites import Kind, Site
from curvebench.flows.routed.xray import fabric
from support.router import needs_router

REGISTERED = dict.fromkeys(("AREG", "BREG", "MREG", "PREG"), "1")
OUTPUTS = re.compile(r"Q|O\d|OUT|CO3|P0|PCOUT0")


def device(columns="LMLDLMLL", rows=20):
    """A letter for each column: slices, slices of which one may remember, or DSPs."""
    found = []
    for x, column in enumerate(columns):
        for y in range(0, rows, 5 if column == "D" else 1):
            for half in (0, 1):
                at = len(found)
                if column == "D":
                    above = at + 1 if not half or y + 5 < rows else -1
                    found.append(Site(Kind.DSP, x, y + 1 + 2 * half, above, f"{x} {y + 1 + 2 * half} 0"))
                else:
                    kind = Kind.MEMORY_SLICE if column == "M" and not half else Kind.SLICE
                    found.append(Site(kind, x, y, at + 2 if y + 1 < rows else -1, f"{x} {y} {half}"))
    return found


class Design:
    def __init__(self):
        self.cells, self.nets = {}, defaultdict(itertools.count(2).__next__)

    def add(self, name, kind, origin, **nets):
        self.cells[name] = {
            "type": kind,
            "attributes": {"X_ORIG_TYPE": origin},
            "parameters": REGISTERED,
            "connections": {port: [self.nets[net]] for port, net in nets.items()},
            "port_directions": {port: "output" if OUTPUTS.fullmatch(port) else "input" for port in nets},
        }

    def lut(self, name, *inputs):
        self.add(name, packed.LUT, "LUT6", O6=name, **{f"A{pin}": net for pin, net in enumerate(inputs, 1)})

    def flip_flop(self, name, data, enable="1"):
        self.add(name, packed.FLIP_FLOP, "FDRE", Q=name, D=data, CE=enable, CK="clock", SR="0")

    def place(self, on=None, seed=1):
        """Each cell's column, row, side and place in the site."""
        design = packed.Packed({"modules": {"top": {"cells": self.cells}}})
        bels = placer.place(design, on or device(), seed)
        if bels is None:
            return None
        assert bels.keys() == self.cells.keys() and len({*bels.values()}) == len(bels)
        found = {name: bel.partition(".") for name, bel in bels.items()}
        return {name: (*map(int, site.split()), place) for name, (site, _, place) in found.items()}


def registers(count, enables):
    """A ring, in which every other flip-flop has a LUT before it."""
    design = Design()
    for i in range(count):
        before = f"r{(i - 1) % count}"
        if i % 2:
            design.lut(f"l{i}", before)
        design.flip_flop(f"r{i}", f"l{i}" if i % 2 else before, f"enable{i % enables}")
    return design


def test_a_slice_has_one_enable_and_a_flip_flop_stands_beside_its_lut():
    at = registers(300, enables=7).place(device(rows=10))
    enables = defaultdict(set)
    for i in range(300):
        enables[at[f"r{i}"][:3]].add(i % 7)
    assert {len(each) for each in enables.values()} == {1}
    for i in range(1, 300, 2):
        assert (*at[f"l{i}"][:3], at[f"l{i}"][3][0] + "FF") == at[f"r{i}"]


def test_shift_registers_share_a_slice_only_if_they_share_their_enable():
    design = Design()
    design.flip_flop("enable", "s0")
    for i in range(8):
        design.add(
            f"s{i}", packed.LUT, "SRL16E", DI2=f"s{(i + 1) % 8}", WE=("1", "enable")[i % 2], O6=f"s{i}"
        )
    at = design.place()
    always, sometimes = ({at[f"s{i}"][:3] for i in range(first, 8, 2)} for first in (0, 1))
    assert not always & sometimes


def test_a_seed_fixes_the_placement():
    design = registers(40, enables=2)
    assert design.place(seed=1) == design.place(seed=1) != design.place(seed=2)


def test_a_design_with_more_enables_than_slices_finds_no_room():
    assert registers(8, enables=8).place(device("L", rows=4))
    assert registers(10, enables=10).place(device("L", rows=4)) is None


def test_carries_multiplexers_and_memories_keep_their_shapes():
    design = Design()
    for i in range(3):
        design.lut(f"s{i}", "r")
        design.lut(f"d{i}", "r")
        design.add(
            f"c{i}", packed.CARRY, "CARRY4", CIN=f"c{i - 1}", S2=f"s{i}", DI2=f"d{i}", CO3=f"c{i}", O2=f"o{i}"
        )
    design.flip_flop("r", "o2")
    design.lut("zero", "r")
    design.lut("one", "r")
    design.add("mux", packed.MUX, "MUXF7", OUT="mux", S0="r", **{"0": "zero", "1": "one"})
    design.add("shift", packed.LUT, "SRL16E", DI2="mux", WE="r", O6="shift")
    design.add("ram/DPR3_0", packed.LUT, "RAMD32", DI1="shift")
    at = design.place()

    x, y, side, _ = at["c0"]
    for i in range(3):
        assert [at[f"{name}{i}"] for name in "csd"] == [
            (x, y + i, side, bel) for bel in ("CARRY4", "C6LUT", "C5LUT")
        ]
    assert at["r"] == (x, y + 2, side, "CFF")
    assert len({at[name][:3] for name in ("mux", "zero", "one")}) == 1
    shapes = (["F7AMUX", "A6LUT", "B6LUT"], ["F7BMUX", "C6LUT", "D6LUT"])
    assert [at[name][3] for name in ("mux", "one", "zero")] in shapes
    assert all(at[name][0] in (1, 5) and at[name][2] == 0 for name in ("shift", "ram/DPR3_0"))
    assert at["ram/DPR3_0"][3] == "D5LUT"


def test_cascades_that_fill_their_column_lie_in_the_order_of_their_wires():
    design = Design()
    for i, stage in itertools.product((3, 0, 2, 1), range(3)):
        fed = {"PCIN0": f"cascade{i}.{stage - 1}"} if stage else {"A0": f"p{i - 1}.2"}
        design.add(
            f"{i}.{stage}", packed.DSP, "DSP48E1", P0=f"p{i}.{stage}", PCOUT0=f"cascade{i}.{stage}", **fed
        )
    at = design.place(device(rows=30))
    assert sorted(at, key=at.get) == sorted(at)


def test_the_long_wire_goes_where_there_is_time_for_it():
    """The blocks are at the device's two ends. For wire alone, the flip-flops would be at the far one."""
    design = Design()
    design.add("first", packed.DSP, "DSP48E1", P0="first")
    for i in range(5):
        design.lut(f"l{i}", f"l{i - 1}" if i else "first")
    design.flip_flop("late", "l4")
    design.flip_flop("copy", "l4")
    design.add("last", packed.RAM, "RAMB18E1", DIADI0="late", DIADI1="copy")
    on = device("D" + "L" * 30, rows=5) + [Site(Kind.RAM, 31, y, -1, f"31 {y} 0") for y in (1, 3)]
    at = design.place(on)
    assert at["late"][0] <= 3 and at["copy"][0] <= 3


@needs_router
def test_the_sites_are_those_of_the_data_sheet():
    kinds = [site.kind for site in sites.of(fabric.of("XC7Z020"))]
    assert [kinds.count(kind) for kind in (Kind.DSP, Kind.RAM)] == [220, 280]
    assert kinds.count(Kind.SLICE) + kinds.count(Kind.MEMORY_SLICE) == 13_300
