"""Takes data off the clock tree. nextpnr may pass it through a clock buffer, as if that took no time."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from curvebench.flows.routed.rerouting import search
from curvebench.flows.routed.rerouting.luts import Input
from curvebench.flows.routed.rerouting.wiring import Wiring, driven
from curvebench.flows.routed.timing import nets
from curvebench.flows.routed.timing.cells import Cell
from curvebench.flows.routed.timing.circuit import is_timed
from curvebench.flows.routed.timing.nets import Net
from curvebench.flows.routed.xray.fabric import Fabric

_BUFFER_TILE = "CLK_BUFG"
_MOST_TRIED = 100_000


def bypass(cells: Mapping[str, Cell], routed: Sequence[Net], fabric: Fabric) -> None:
    """nextpnr does that where wires are scarce, so another input of the same tile may have to make room.

    A connection that still finds no way stays as it is, and then cannot be timed.
    """
    timed = [net for net in routed if is_timed(cells[net.driver.cell])]
    if not (buffered := [net for net in timed if _behind_a_buffer(net, fabric)]):
        return
    wiring = Wiring(routed, fabric)
    inputs: defaultdict[tuple[int, int], list[Input]] = defaultdict(list)
    for net in timed:
        for pin, node in (sink for sink in net.sinks if is_timed(cells[sink[0].cell])):
            inputs[cells[pin.cell].tile].append(Input(net, node))
    for net in buffered:
        for pin, node in net.sinks:
            if is_timed(cells[pin.cell]) and node in _behind_a_buffer(net, fabric):
                beside = inputs[cells[pin.cell].tile]
                others = [[each] for each in beside if each.net is not net and wiring.last_choice(*each)]
                for moved in ([], *others):
                    if _route_again(wiring, cells, [Input(net, node), *moved]):
                        break


def _behind_a_buffer(net: Net, fabric: Fabric) -> set[str]:
    tiles = ((node, fabric.tiles[step.x, step.y]) for node, step in net.steps.items())
    return {each for node, tile in tiles if tile.kind.startswith(_BUFFER_TILE) for each in net.below(node)}


def _route_again(wiring: Wiring, cells: Mapping[str, Cell], inputs: Sequence[Input]) -> bool:
    """Frees the wires of all, each of another net, and routes them in turn. If False, nothing changed."""
    saved, freed = [(net, dict(net.steps)) for net, _ in inputs], []
    for net, node in inputs:
        target = wiring.last_choice(net, node)
        assert target is not None
        last = wiring.cut(net, target)
        wiring.trim(net, last.after)
        freed.append((net, target, driven(last)))
    for net, target, wire in freed:
        behind = _behind_a_buffer(net, wiring.fabric)
        rest = replace(net, steps={node: step for node, step in net.steps.items() if node not in behind})
        times = nets.delays(rest, wiring.fabric)
        tree = {key: (node, times[node].most) for key, node in wiring.tree(rest, ()).items() if node in times}
        origin = cells[net.driver.cell].tile
        way = search.way(wiring, origin, {wire: 0}, tree, math.inf, urgent=True, most_tried=_MOST_TRIED)
        if way is None:
            wiring.restore(saved)
            return False
        wiring.join(net, target, way)
    return True
