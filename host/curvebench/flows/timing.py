"""The longest path of a mapped netlist, with no wire delay.

This is the sum that Yosys's `sta` makes, over the same delays. Unlike `sta` it times LUT RAMs
and the inside of DSPs, and it stops at whatever it cannot time instead of skipping it.

The gaps in `sta`, each of which has a small circuit of known delay among the tests:

- RAM32M has no timing. We use the figures that `cells_sim.v` states for it.
- Paths between two registers of one DSP are not seen, so a registered multiply-add can show 0.3 ns. We
  follow each input through the registers in use.
- A DSP's C register hides the slower path from its A or B register to the output. We take the slowest.
- Some enables and resets have no set-up. We borrow the cell's longest.
- No cell has a top speed. The period is at least 2.154 ns with a registered DSP and 2.576 ns with a block
  RAM, which are their limits at speed grade -1.

The design's inputs are charged a flip-flop's clock-to-output. `sta` still runs on every module. Where it
knows every cell the two sums must be equal, and elsewhere ours must not be smaller.
"""

from collections.abc import Iterator
from typing import NamedTuple

from curvebench.flows.delays import Delays, Pin, library
from curvebench.flows.dsp import dsp
from curvebench.flows.graph import Graph, untimed
from curvebench.flows.models import PathStep
from curvebench.flows.netlist import CONSTANT, Cell, Netlist, Pins


class Path(NamedTuple):
    """The path that sets the period."""

    picoseconds: int
    steps: list[PathStep]


def critical_path(netlist: Netlist, input_delay: int) -> Path:
    """The longest path, where the inputs settle `input_delay` after the clock's edge."""
    graph = Graph()
    for port, nets in netlist.inputs.items():
        for bit, net in enumerate(nets):
            graph.launch(net, input_delay, f"{port}[{bit}]", "input")
    for port in netlist.outputs:
        for net in _nets(netlist.outputs, (port, None)):
            graph.need(net)
    clocks: set[int] = set()
    for cell in netlist.cells:
        clocks |= _add(graph, cell, dsp(cell.parameters) if cell.kind == "DSP48E1" else library(cell.kind))
    if len(clocks) > 1 or clocks.difference(*netlist.inputs.values()):
        raise untimed("the design must have one clock, straight from an input")
    # As in `sta`, every net ends a path, even the spare outputs of a carry chain.
    events = graph.longest(open_ends=True)
    # A cell with no name of its own is left with that of its module, and a dot.
    steps = [
        PathStep(cell=each.cell.rstrip("."), kind=each.kind, arrival_ns=each.time / 1000) for each in events
    ]
    return Path(events[-1].time if events else 0, steps)


def _add(graph: Graph, cell: Cell, delays: Delays) -> set[int]:
    """Returns the nets that clock the cell."""
    for source, sink, time in delays.through:
        for end in _nets(cell.outputs, sink):
            graph.driven(end)
            for start in _nets(cell.inputs, source):
                graph.arc(start, end, time, cell.name, cell.kind)
    for pin, time in delays.launch.items():
        for net in _nets(cell.outputs, pin):
            graph.launch(net, time, cell.name, f"{cell.kind} clock to {pin[0]}")
    if delays.floor:
        graph.floor(delays.floor, cell.name, f"inside {cell.kind}")
    setups, clocks = dict(delays.setup), set[int]()
    for port in sorted(cell.inputs.keys() - delays.data_ports):
        nets = list(_nets(cell.inputs, (port, None)))
        if port in delays.clocks:
            clocks.update(nets)
            if "1" in cell.parameters.get(f"IS_{port}_INVERTED", ""):
                raise untimed(f"{cell.kind} {cell.name} takes the clock's falling edge")
        elif delays.other_setup is not None:
            setups[port, None] = delays.other_setup
        elif nets:
            raise untimed(f"input {port} of {cell.kind} {cell.name} has no known delay")
    for pin, time in setups.items():
        for net in _nets(cell.inputs, pin):
            graph.capture(net, time, cell.name, f"{cell.kind} set-up of {pin[0]}")
    return clocks


def _nets(pins: Pins, pin: Pin) -> Iterator[int]:
    port, bit = pin
    nets = pins.get(port, [])
    return (net for net in (nets if bit is None else nets[bit : bit + 1]) if net != CONSTANT)
