"""Routed nets, and the delay of their interconnect by X-Ray's model.

Each switch has a delay of its own. The load adds the Elmore delay of the tree of resistances and
capacitances between one buffer and the next.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from curvebench.flows.graph import untimed
from curvebench.flows.routed.xray import slices
from curvebench.flows.routed.xray.fabric import Fabric, Switch
from curvebench.flows.routed.xray.sdf import NO_DELAY

_WITHIN_SITE = Switch(NO_DELAY, 0, 0)
_TO_A_PAD = "_OQ"
"""The output of a pad's logic, behind which nothing is timed."""


class Pin(NamedTuple):
    cell: str
    port: str


class Span(NamedTuple):
    """In picoseconds: the least at the fast corner, and the most at the slow one."""

    least: float
    most: float


class Step(NamedTuple):
    """A switch that a net takes, between two of a tile's wires. A wire inside a site is SITE.NAME."""

    x: int
    y: int
    source: str
    sink: str
    after: str
    """The net's node that it takes."""


@dataclass
class Net:
    driver: Pin
    root: str
    sinks: list[tuple[Pin, str]]
    """Each with its node."""
    steps: dict[str, Step]
    """By the node that each drives."""
    first_steps: tuple[Step, ...]
    """Those that nextpnr gave it."""

    @classmethod
    def parse(cls, written: dict[str, Any]) -> "Net":
        """As `route_hook.py` writes it."""
        steps = {}
        for node, (pip, after) in written["wires"].items():
            tile, sink, source = pip.split("/")[:3]
            x, _, y = tile[1:].partition("Y")
            steps[node] = Step(int(x), int(y), source, sink, after)
        cell, port, root = written["driver"]
        sinks = [(Pin(*sink[:2]), sink[2]) for sink in written["sinks"]]
        return cls(Pin(cell, port), root, sinks, steps, tuple(steps.values()))

    def below(self, top: str) -> list[str]:
        """That node and all that it drives, each after its own driver."""
        children: dict[str, list[str]] = {}
        for node, step in self.steps.items():
            children.setdefault(step.after, []).append(node)
        found = [top]
        for node in found:
            found += children.get(node, ())
        return found

    def way_to(self, node: str) -> list[str]:
        """The nodes from there back to the root, which is left out."""
        way = []
        while node != self.root:
            way.append(node)
            node = self.steps[node].after
        return way


def delays(net: Net, fabric: Fabric) -> dict[str, Span]:
    """At each node, from the driver's site pin. Site pins count, and the insides of sites do not."""
    nodes = net.below(net.root)[1:]
    load = dict.fromkeys((net.root, *nodes), 0.0)
    own: dict[str, Span] = {}
    for node in reversed(nodes):
        step = net.steps[node]
        switch = _switch(step, fabric)
        resistance, capacitance = (0, 0) if "." in step.sink else fabric.metal((step.x, step.y, step.sink))
        driven = capacitance + load[node]
        elmore = switch.resistance * driven + resistance * (driven - capacitance / 2)
        own[node] = Span(switch.delay.fast_min + elmore, switch.delay.slow_max + elmore)
        load[step.after] += switch.capacitance if switch.buffered else driven
    found = {net.root: Span(0, 0)}
    for node in nodes:
        before, more = found[net.steps[node].after], own[node]
        found[node] = Span(before.least + more.least, before.most + more.most)
    return found


def _switch(step: Step, fabric: Fabric) -> Switch:
    tile = fabric.at(step.x, step.y)
    if ("." in step.source and "." in step.sink) or step.sink.endswith(_TO_A_PAD):
        return _WITHIN_SITE
    if switch := tile.into.get(step.sink, {}).get(step.source):
        return switch
    into, out = tile.pins.get(step.source), tile.pins.get(step.sink)
    if pin := into if "." in step.sink else out if "." in step.source else None:
        return pin.switch
    if into and out and into.name[:-1] == out.name and fabric.tiles[step.x, step.y].kind.startswith("CLB"):
        through = into.switch.delay.plus(slices.route_through(fabric.family, into.name))
        return Switch(through.plus(out.switch.delay), out.switch.resistance, into.switch.capacitance)
    tile_name = fabric.tiles[step.x, step.y].name
    raise untimed(f"the switch from {step.source} to {step.sink} in {tile_name} has no known delay")
