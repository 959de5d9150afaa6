"""A routed design as pins and the delays between them. Whatever has no known delay is refused."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from curvebench.flows.graph import untimed
from curvebench.flows.routed.timing import nets
from curvebench.flows.routed.timing.cells import Cell
from curvebench.flows.routed.timing.nets import Net, Pin, Span
from curvebench.flows.routed.xray.fabric import Fabric
from curvebench.flows.routed.xray.sdf import NO_DELAY, Corners, Entry

_CLOCK_BUFFER = "BUFGCTRL"
_NO_PATH = ("PSEUDO_", "PAD", "IBUF", "OBUF", "PLL", _CLOCK_BUFFER)
"""Constants, the pins of the top module, and the source of its clock."""
_CLOCK_PORTS = ("CK", "CLK", "CLKARDCLK", "CLKBWRCLK", "REGCLKARDRCLK", "REGCLKB")
_INSTANT = Span(0, 0)


class Connection(NamedTuple):
    """A net's way to one input."""

    net: Net
    node: str
    delay: Span


class Check(NamedTuple):
    setup: int
    hold: int


class Circuit:
    """A LUT's inputs go by the pins that they were routed to."""

    def __init__(self, cells: Mapping[str, Cell], routed: Iterable[Net], fabric: Fabric) -> None:
        self.cells, self.nets, self.fabric = cells, list(routed), fabric
        self.connections: dict[Pin, Connection] = {}
        self.arcs: dict[Pin, list[tuple[Pin, Span]]] = {}
        """To each output, from inside its cell. One that has neither these nor a launch is constant."""
        self.launches: dict[Pin, Span] = {}
        self.checks: dict[Pin, Check] = {}
        self._bypassed: defaultdict[str, set[str]] = defaultdict(set)

        self._clocked = self._find_clock()
        ports: defaultdict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for net in self.nets:
            if self._is_timed(net.driver) and any(self._is_timed(pin) for pin, _ in net.sinks):
                ports[net.driver.cell][1].append(net.driver.port)
                self.connections |= self.time(net)
        for pin in self.connections:
            ports[pin.cell][0].append(pin.port)
        for name, (inputs, outputs) in ports.items():
            timing = cells[name].timing(name, fabric, frozenset(self._bypassed.get(name, ())))
            self._add_cell(name, timing, inputs, outputs)

    def time(self, net: Net) -> dict[Pin, Connection]:
        """Its connections, as it is routed now."""
        delays, found = nets.delays(net, self.fabric), {}
        start = net.root.partition(".")[2]
        for pin, node in net.sinks:
            if not self._is_timed(pin):
                continue
            steps = (net.steps[each] for each in net.way_to(node))
            if crossing := [step for step in steps if ("." in step.source) != ("." in step.sink)]:
                into, out = crossing[0], crossing[-1]
                source = self.fabric.at(into.x, into.y).pins[into.source].name
                inside = self._hop(net.driver, start, out.source.partition(".")[2])
            else:
                source, inside = start, NO_DELAY
            place = self.cells[pin.cell].place
            inside = inside.plus(self._hop(pin, source, place))
            if place.endswith("LUT") and pin.port.startswith("A"):
                pin = Pin(pin.cell, f"A{source[1]}")
            elif place == "CARRY4" and crossing and pin.port.startswith("DI"):
                self._bypassed[pin.cell].add(pin.port)
            delay = Span(
                round(delays[node].least + inside.fast_min), round(delays[node].most + inside.slow_max)
            )
            found[pin] = Connection(net, node, delay)
        return found

    def _is_timed(self, pin: Pin) -> bool:
        return is_timed(self.cells[pin.cell])

    def _hop(self, pin: Pin, source: str, sink: str) -> Corners:
        """Inside the site of `pin`. A block's own timing reaches to its site's pins."""
        own = self.cells[pin.cell].slice(self.fabric)
        if (delay := own.hop(source, sink) if own else NO_DELAY) is None:
            raise untimed(f"the way from {source} to {sink} in the slice of {pin.cell} has no known delay")
        return delay

    def _find_clock(self) -> set[str]:
        """The cells that it reaches."""
        clocks = [net for net in self.nets if self.cells[net.driver.cell].kind == _CLOCK_BUFFER]
        pins = [pin for net in clocks for pin, _ in net.sinks]
        if len(clocks) > 1 or any(pin.port not in _CLOCK_PORTS for pin in pins):
            raise untimed("the design must have one clock, which only clocks")
        for cell, port in pins:
            names = (f"IS_{each}_INVERTED" for each in (port, "CLK", "C"))
            if any("1" in self.cells[cell].parameters.get(name, "") for name in names):
                raise untimed(f"{self.cells[cell].kind} {cell} takes the clock's falling edge")
        # The allowances for skew are those of the clock tree.
        for step in (step for net in clocks for step in net.steps.values()):
            if self.fabric.is_interconnect(step.x, step.y) and not step.source.startswith("GCLK"):
                raise untimed(f"the clock leaves its own network in {self.fabric.tiles[step.x, step.y].name}")
        return {pin.cell for pin in pins}

    def _add_cell(self, name: str, timing: Entry, inputs: list[str], outputs: list[str]) -> None:
        kind, clocked = self.cells[name].kind, name in self._clocked
        if any(port in _CLOCK_PORTS for port in inputs):
            raise untimed("the design must have one clock, straight from an input")
        known = {port for ends in timing.paths for port in ends} | timing.setups.keys()
        buses = {port: port if port in known else port.rstrip("0123456789") for port in (*inputs, *outputs)}
        for port, bus in buses.items():
            if bus not in known or (bus in timing.setups and not clocked):
                raise untimed(f"port {port} of {kind} {name} has no known delay")
            if bus in timing.setups:
                self.checks[Pin(name, port)] = Check(timing.setups[bus], timing.holds[bus])
        for port in outputs:
            # All the bits of a bus have one delay, so their paths meet in a pin that stands for the bus.
            sink = Pin(name, buses[port])
            if sink.port != port:
                self.arcs[Pin(name, port)] = [(sink, _INSTANT)]
            if sink not in self.arcs:
                paths = ((each, timing.paths.get((buses[each], sink.port))) for each in inputs)
                self.arcs[sink] = [(Pin(name, each), _span(delay)) for each, delay in paths if delay]
                if clocked and (delay := timing.paths.get(("CLK", sink.port))):
                    self.launches[sink] = _span(delay)


def is_timed(cell: Cell) -> bool:
    return not cell.kind.startswith(_NO_PATH)


def _span(delay: Corners) -> Span:
    return Span(delay.fast_min, delay.slow_max)
