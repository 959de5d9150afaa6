"""Repairs hold, which nextpnr does not: a connection that is too short takes the long way round."""

import heapq
from typing import NamedTuple

from curvebench.flows.routed.rerouting.wiring import Wiring, driven, name
from curvebench.flows.routed.timing import hold, nets
from curvebench.flows.routed.timing.circuit import Circuit, Connection
from curvebench.flows.routed.timing.nets import Net, Step
from curvebench.flows.routed.xray.fabric import Wire

_PASSES = 8
_OVERSHOOTS = (40, 250, 700)
"""How much longer than needed a detour may be, in each search in turn. Times are the fast corner's."""
_MOST_TRIED = 20_000
_PER_COLUMN, _PER_ROW = 10, 25
"""About what a wire takes to cross a tile."""


class _Goal(NamedTuple):
    time: float
    tree: dict[Wire, tuple[str, float]]
    """The net's nodes by their keys, each with its time."""
    fork: tuple[int, int, float]
    """Where and when the old branch left the tree."""


def take(circuit: Circuit, wiring: Wiring) -> int:
    """How many connections it lengthened. Where it finds no detour, the path stays too short."""
    lengthened = set()
    for _ in range(_PASSES):
        # A detour also delays the inputs that share its last wire, so each goal is fixed beforehand.
        lacking = hold.check(circuit).lacking
        goals = {pin: circuit.connections[pin].delay.least + more for pin, more in lacking.items()}
        changed = False
        for pin, goal in goals.items():
            connection = circuit.connections[pin]
            if goal > connection.delay.least and _lengthen(wiring, connection, goal - connection.delay.least):
                circuit.connections.update(circuit.time(connection.net))
                lengthened.add(pin)
                changed = True
        if not changed:
            break
    return len(lengthened)


def _lengthen(wiring: Wiring, connection: Connection, more: float) -> bool:
    """As near its end as there are free wires. False, with nothing changed, if there is no way."""
    choices = list(wiring.choices(connection.net, connection.node))
    return any(_lengthen_before(wiring, connection.net, target, more) for target in choices)


def _lengthen_before(wiring: Wiring, net: Net, target: str, more: float) -> bool:
    saved, times, moved = dict(net.steps), nets.delays(net, wiring.fabric), set(net.below(target))
    last = wiring.cut(net, target)
    fork = wiring.trim(net, last.after) or last
    tree = {key: (node, times[node].least) for key, node in wiring.tree(net, moved).items()}
    goal = _Goal(times[target].least + more, tree, (fork.x, fork.y, times[fork.after].least))
    for overshoot in _OVERSHOOTS:
        if way := _search(wiring, driven(last), goal, overshoot):
            wiring.join(net, target, way)
            return True
    wiring.restore([(net, saved)])
    return False


def _search(wiring: Wiring, start: Wire, goal: _Goal, overshoot: int) -> list[Step] | None:
    """Back to the net's tree. Of the ways that could still be on time, it follows the longest."""
    queue: list[tuple[float, int, Wire, list[Step]]] = [(0, 0, start, [])]
    column, row, early = goal.fork
    seen = set()
    for _ in range(_MOST_TRIED):
        if not queue:
            break
        _, behind, (x, y, sink), way = heapq.heappop(queue)
        used = {(x, y, sink), *map(driven, way)}
        for source, switch in wiring.fabric.at(x, y).into[sink].items():
            spent, (key, ends, general) = switch.delay.fast_min - behind, wiring.node((x, y, source))
            if joint := goal.tree.get(key):
                if goal.time <= joint[1] + spent <= goal.time + overshoot:
                    return [*way, Step(x, y, source, sink, joint[0])]
            elif general and len(ends) == 1 and key not in wiring.taken and key not in used:
                soonest = spent + early + _PER_COLUMN * abs(key[0] - column) + _PER_ROW * abs(key[1] - row)
                if soonest <= goal.time + overshoot and (key, spent // 20) not in seen:
                    seen.add((key, spent // 20))
                    longer = [*way, Step(x, y, source, sink, name(key))]
                    heapq.heappush(queue, (max(soonest, goal.time - overshoot), -spent, key, longer))
    return None
