"""Which nodes of the interconnect are free, and the edits that move a branch of a net onto them."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from curvebench.flows.routed.timing.nets import Net, Step
from curvebench.flows.routed.xray.fabric import Fabric, Wire

_GENERAL = re.compile(r"[NSEW][NSEWLR][1246]BEG|L[HV]")
_BOUNCE = ("BYP_ALT", "BYP_BOUNCE", "FAN_ALT", "FAN_BOUNCE")
"""These also feed site pins. A slice ignores such a pin unless it is set to use it, but a block may not."""


class Node(NamedTuple):
    key: Wire
    """The same for each of its wires."""
    ends: tuple[Wire, ...]
    """Where a switch of the interconnect can drive it."""
    general: bool
    """Whether any net may pass through it."""


class Wiring:
    def __init__(self, nets: Iterable[Net], fabric: Fabric) -> None:
        self.fabric = fabric
        self._nodes: dict[Wire, Node] = {}
        self.taken = {key for net in nets for key in self._keys(net.steps.values())}

    def node(self, wire: Wire) -> Node:
        if wire not in self._nodes:
            wires = self.fabric.node(wire)
            inside = [each for each in wires if self.fabric.is_interconnect(*each[:2])]
            self._nodes |= dict.fromkeys((wire, *inside), self._describe(inside or wires))
        return self._nodes[wire]

    def choices(self, net: Net, node: str) -> Iterator[str]:
        """The nodes on the way to `node` that could have another driver, the last first."""
        for each in net.way_to(node):
            x, y, _, sink, _ = net.steps[each]
            if self.fabric.is_interconnect(x, y) and len(self.fabric.at(x, y).into[sink]) > 1:
                yield each

    def last_choice(self, net: Net, node: str) -> str | None:
        """None on a dedicated way."""
        return next(self.choices(net, node), None)

    def tree(self, net: Net, but: Container[str]) -> dict[Wire, str]:
        """The net's nodes outside sites, by their keys."""
        outside = ((node, step) for node, step in net.steps.items() if "." not in step.sink)
        return {self._key(step): node for node, step in outside if node not in but}

    def cut(self, net: Net, node: str) -> Step:
        """Takes away the switch that drives it."""
        step = net.steps.pop(node)
        self.taken.difference_update(self._keys([step]))
        return step

    def trim(self, net: Net, node: str) -> Step | None:
        """Frees that node and those before it, if they lead nowhere. Returns the last switch so freed."""
        uses = Counter(step.after for step in net.steps.values())
        fabric, last = self.fabric, None
        while not uses[node] and any(
            fabric.is_interconnect(*net.steps[each][:2]) for each in net.way_to(node)
        ):
            last = self.cut(net, node)
            node = last.after
            uses[node] -= 1
        return last

    def join(self, net: Net, node: str, way: Sequence[Step]) -> None:
        """`way` runs backwards, from the switch that drives `node`."""
        net.steps |= {node: way[0]} | {name(driven(step)): step for step in way[1:]}
        self.taken.update(self._keys(way))

    def restore(self, saved: Sequence[tuple[Net, dict[str, Step]]]) -> None:
        for net, _ in saved:
            self.taken.difference_update(self._keys(net.steps.values()))
        for net, steps in saved:
            net.steps = dict(steps)
            self.taken.update(self._keys(steps.values()))

    def _keys(self, steps: Iterable[Step]) -> list[Wire]:
        return [self._key(step) for step in steps if self.fabric.is_interconnect(step.x, step.y)]

    def _key(self, step: Step) -> Wire:
        one_end = self.fabric.is_interconnect(step.x, step.y) and not step.sink.startswith("L")
        return driven(step) if one_end else self.node(driven(step)).key

    def _describe(self, wires: list[Wire]) -> Node:
        fabric = self.fabric
        ends = sorted(
            (x, y, each)
            for x, y, each in wires
            if fabric.is_interconnect(x, y) and each in fabric.at(x, y).into
        )
        if not ends:
            return Node(min(wires), (), False)
        x, y, first = ends[0]
        if first.startswith(_BOUNCE):
            beside = fabric.tiles[x - 1 if fabric.tiles[x, y].kind == "INT_L" else x + 1, y]
            return Node(ends[0], tuple(ends), beside.kind.startswith("CLB"))
        return Node(ends[0], tuple(ends), bool(_GENERAL.match(first)) and (len(ends) == 1 or first[0] == "L"))


def driven(step: Step) -> Wire:
    return step.x, step.y, step.sink


def name(wire: Wire) -> str:
    """For a node that a net gains. It is unlike nextpnr's, which may name a node by another of its wires."""
    return "new/X{}Y{}/{}".format(*wire)
