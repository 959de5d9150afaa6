"""The longest path of a mapped netlist, with no wire delay.

This is the sum that Yosys's `sta` makes, over the same delays. Unlike `sta` it times LUT RAMs
and the inside of DSPs, and it stops at whatever it cannot time instead of skipping it.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from curvebench.errors import CurveBenchError
from curvebench.flows.delays import Delays, Pin, library
from curvebench.flows.dsp import dsp
from curvebench.flows.models import PathStep
from curvebench.flows.netlist import CONSTANT, Cell, Netlist, Pins


class Path(NamedTuple):
    """The path that sets the period."""

    picoseconds: int
    steps: list[PathStep]


class _Arrival(NamedTuple):
    time: int
    name: str
    kind: str
    source: int | None


def critical_path(netlist: Netlist, input_delay: int) -> Path:
    """The longest path, where the inputs settle `input_delay` after the clock's edge."""
    graph = _Graph(netlist, input_delay)
    arrivals = graph.settle()
    # As in `sta`, every net ends a path, even the spare outputs of a carry chain.
    captures = [
        _Arrival(arrivals[net].time + setup, cell.name, f"{cell.kind} set-up of {port}", net)
        for net, setup, cell, port in graph.setups
        if net in arrivals
    ]
    ends = [*captures, *graph.floors, *arrivals.values()]
    last = max(ends, key=lambda end: end.time, default=None)
    if last is None:
        return Path(0, [])
    path = [last]
    while (source := path[-1].source) is not None:
        path.append(arrivals[source])
    # A cell with no name of its own is left with that of its module, and a dot.
    steps = [
        PathStep(cell=step.name.rstrip("."), kind=step.kind, arrival_ns=step.time / 1000)
        for step in path[::-1]
    ]
    return Path(last.time, steps)


class _Graph:
    """Nets, joined by the delays of the cells between them."""

    def __init__(self, netlist: Netlist, input_delay: int) -> None:
        self.arrivals = {
            net: _Arrival(input_delay, f"{port}[{bit}]", "input", None)
            for port, nets in netlist.inputs.items()
            for bit, net in enumerate(nets)
        }
        self.fanout: defaultdict[int, list[tuple[int, int, Cell]]] = defaultdict(list)
        self.waiting: defaultdict[int, int] = defaultdict(int)
        self.setups: list[tuple[int, int, Cell, str]] = []
        self.floors: list[_Arrival] = []
        self.ports = {net for nets in netlist.outputs.values() for net in nets} - {CONSTANT}
        self.clocks: set[int] = set()
        inputs = set(self.arrivals)
        for cell in netlist.cells:
            self._add(cell, dsp(cell.parameters) if cell.kind == "DSP48E1" else library(cell.kind))
        if len(self.clocks) > 1 or self.clocks - inputs:
            raise _untimed("the design must have one clock, straight from an input")

    def _add(self, cell: Cell, delays: Delays) -> None:
        for source, sink, time in delays.through:
            for end in _nets(cell.outputs, sink):
                self.waiting.setdefault(end, 0)
                for start in _nets(cell.inputs, source):
                    self.fanout[start].append((end, time, cell))
                    self.waiting[end] += 1
        for pin, time in delays.launch.items():
            for net in _nets(cell.outputs, pin):
                self.arrivals[net] = _Arrival(time, cell.name, f"{cell.kind} clock to {pin[0]}", None)
        for pin, time in delays.setup.items():
            self.setups += [(net, time, cell, pin[0]) for net in _nets(cell.inputs, pin)]
        if delays.floor:
            self.floors.append(_Arrival(delays.floor, cell.name, f"inside {cell.kind}", None))
        for port in sorted(cell.inputs.keys() - delays.data_ports):
            nets = list(_nets(cell.inputs, (port, None)))
            if port in delays.clocks:
                self.clocks.update(nets)
                if "1" in cell.parameters.get(f"IS_{port}_INVERTED", ""):
                    raise _untimed(f"{cell.kind} {cell.name} takes the clock's falling edge")
            elif delays.other_setup is not None:
                self.setups += [(net, delays.other_setup, cell, port) for net in nets]
            elif nets:
                raise _untimed(f"input {port} of {cell.kind} {cell.name} has no known delay")

    def settle(self) -> dict[int, _Arrival]:
        """The latest arrival on each net. A net that depends only on constants has none."""
        ready = [net for net in {**self.arrivals, **self.waiting} if not self.waiting[net]]
        for net in ready:
            start = self.arrivals.get(net)
            for end, time, cell in self.fanout.get(net, ()):
                known = self.arrivals.get(end)
                if start and (known is None or known.time < start.time + time):
                    self.arrivals[end] = _Arrival(start.time + time, cell.name, cell.kind, net)
                self.waiting[end] -= 1
                if not self.waiting[end]:
                    ready.append(end)
        stuck = (self.fanout.keys() | {setup[0] for setup in self.setups} | self.ports) - set(ready)
        if stuck:
            raise _untimed(
                f"{len(stuck)} signals have no arrival time: they follow a combinational loop, "
                "an undriven wire or an output of unknown delay"
            )
        return self.arrivals


def _nets(pins: Pins, pin: Pin) -> Iterator[int]:
    port, bit = pin
    nets = pins.get(port, [])
    return (net for net in (nets if bit is None else nets[bit : bit + 1]) if net != CONSTANT)


def _untimed(cause: str) -> CurveBenchError:
    return CurveBenchError("untimed-path", f"no clock can be stated: {cause}")
