"""Finds a way over free wires from a net's tree to a pin. Times are in picoseconds."""

import heapq
import itertools
from collections.abc import Mapping

from curvebench.flows.routed.rerouting.wiring import Wiring, name
from curvebench.flows.routed.timing.nets import Step
from curvebench.flows.routed.xray.fabric import Wire

_PER_COLUMN, _PER_ROW = 28, 40
"""About what a good route takes to cross a tile. With less, the search would be exact and far longer."""
_LOAD = 9
"""Of the next switch, in femtofarads."""


def way(
    wiring: Wiring,
    origin: tuple[int, int],
    starts: Mapping[Wire, int],
    tree: Mapping[Wire, tuple[str, float]],
    limit: float,
    *,
    urgent: bool,
    most_tried: int,
) -> list[Step] | None:
    """A*, back from the starts to the tree, for a way faster than `limit`: the fastest if `urgent`."""
    fabric, (column, row) = wiring.fabric, origin
    order = itertools.count()
    queue: list[tuple[float, int, float, Wire, list[Step]]] = [
        (0, next(order), time, wire, []) for wire, time in starts.items()
    ]
    soonest: dict[Wire, float] = dict.fromkeys(starts, 0)
    best = None
    for _ in range(most_tried):
        if not queue or (best and (not urgent or queue[0][0] >= limit)):
            break
        _, _, behind, wire, way = heapq.heappop(queue)
        x, y, sink = wire
        resistance, capacitance = fabric.metal(wire)
        behind += resistance * (capacitance / 2 + _LOAD)
        for source, switch in fabric.at(x, y).into[sink].items():
            spent = behind + switch.delay.slow_max + switch.resistance * (capacitance + _LOAD)
            key, ends, general = wiring.node((x, y, source))
            if joint := tree.get(key):
                if joint[1] + spent < limit:
                    limit, best = joint[1] + spent, [*way, Step(x, y, source, sink, joint[0])]
            elif general and key not in wiring.taken and spent < soonest.get(key, limit):
                soonest[key] = spent
                for end in ends:
                    rest = _PER_COLUMN * abs(end[0] - column) + _PER_ROW * abs(end[1] - row)
                    longer = [*way, Step(x, y, source, sink, name(end))]
                    heapq.heappush(queue, (spent + rest * urgent, next(order), spent, end, longer))
    return best
