"""Rough delays of the cells, in picoseconds, by which the placer finds the long paths."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from curvebench.flows.dsp import dsp
from curvebench.flows.routed.placer import packed
from curvebench.flows.routed.placer.packed import Cell, Packed, Pin

_SETUPS = {"D": 100, "CE": 200, "SR": 500}
_INTO_CARRY = {"CIN": 0, "S": 480, "DI": 500, "CYINIT": 450}
_WAY_OUT = {packed.CARRY: 200, packed.MUX: 200, packed.DSP: 250, packed.RAM: 200}
"""What a slice's multiplexed output adds to a wire, or a block's interface."""


class Arc(NamedTuple):
    source: str
    sink: str
    delay: int
    """All but the wire's."""
    launches: bool
    captures: bool
    fanout: int
    """Of its net, or 0 if it needs no wire."""


def of(design: Packed, groups: Mapping[str, int]) -> list[Arc]:
    """Those that lead through a cell come before those that leave it. `groups` has each cell's."""
    arcs = list(_arcs(design, groups))
    leaving: defaultdict[str, list[Arc]] = defaultdict(list)
    for arc in arcs:
        leaving["" if arc.launches else arc.source].append(arc)
    awaited = Counter(arc.sink for arc in arcs if not arc.captures)
    ordered = [arc for name in list(leaving) if not awaited[name] for arc in leaving.pop(name)]
    for arc in ordered:
        if not arc.captures:
            awaited[arc.sink] -= 1
            if not awaited[arc.sink]:
                ordered += leaving.pop(arc.sink, ())
    # What remains lies behind a loop. A carry chain can make one that no signal goes round.
    return ordered + [arc for rest in leaving.values() for arc in rest]


def _arcs(design: Packed, groups: Mapping[str, int]) -> Iterator[Arc]:
    for net, driver in design.drivers.items():
        source = design.cells[driver.cell]
        wired = {sink for sink in design.sinks[net] if not _is_direct(design, groups, driver, sink)}
        for sink in design.sinks[net]:
            fanout = len(wired) if sink in wired else 0
            into, captures = _into(design.cells[sink.cell], sink.port.rstrip("0123456789"))
            detour = _WAY_OUT.get(source.kind, 0) if fanout else 0
            for out, launches in _out_of(source, driver.port.rstrip("0123456789")):
                yield Arc(driver.cell, sink.cell, out + detour + into, launches, captures, fanout)


def _is_direct(design: Packed, groups: Mapping[str, int], driver: Pin, sink: Pin) -> bool:
    inner = {
        packed.FLIP_FLOP: ("D",),
        packed.MUX: ("0", "1"),
        packed.CARRY: ("S", "DI", "CIN"),
        packed.DSP: ("PCIN",),
    }
    ports = inner.get(design.cells[sink.cell].kind, ())
    return groups[driver.cell] == groups[sink.cell] and sink.port.startswith(ports)


def _into(cell: Cell, bus: str) -> tuple[int, bool]:
    """The delay from an input, and whether the path ends in the cell."""
    match cell.kind:
        case packed.FLIP_FLOP:
            return _SETUPS.get(bus, 0), True
        case packed.CARRY:
            return _INTO_CARRY[bus], False
        case packed.RAM:
            return 500, True
        case packed.DSP:
            delays = dsp(cell.parameters)
            through = [time for source, _, time in delays.through if source == (bus, None)]
            return (min(through), False) if through else (delays.setup.get((bus, None), 0), True)
    return (500, True) if cell.remembers else (0, False)


def _out_of(cell: Cell, bus: str) -> list[tuple[int, bool]]:
    """The delays to an output, each with whether it is from the clock."""
    match cell.kind:
        case packed.FLIP_FLOP:
            return [(480, True)]
        case packed.CARRY:
            return [(114 if bus == "CO" else 280, False)]
        case packed.MUX:
            return [(230, False)]
        case packed.RAM:
            return [(2454, True)]
        case packed.DSP:
            delays = dsp(cell.parameters)
            launched = [(time, True) for pin, time in delays.launch.items() if pin == (bus, None)]
            return launched + [(0, False)] * bool(delays.through)
    return [(1400, True) if cell.remembers else (124, False)]
