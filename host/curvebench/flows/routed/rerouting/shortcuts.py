"""Routes the connections of the longest paths again, each by its fastest free way and to a fast pin.

nextpnr routes a connection once, unless it is in another's way, by a guess of what is critical. It knows no
load, and never moves an input to or from A6, a LUT's fastest pin.
"""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from curvebench.flows.routed.rerouting import luts, search
from curvebench.flows.routed.rerouting.luts import Input
from curvebench.flows.routed.rerouting.slack import Slack
from curvebench.flows.routed.rerouting.wiring import Wiring, driven, name
from curvebench.flows.routed.timing import nets
from curvebench.flows.routed.timing.circuit import Circuit
from curvebench.flows.routed.timing.nets import Net, Step
from curvebench.flows.routed.xray.fabric import Wire

# Times are in picoseconds. The limits are counts, so that a busy machine changes no outcome.
_MOST_ATTEMPTS, _BATCH, _MOST_TRIED = 4000, 12, 4000
_CRITICAL = 60
"""A connection with less slack is attempted, and again once the period has fallen by `_RETRY`."""
_RETRY = 250
_FELT = 1500
"""Below this slack a delay has a cost, which rises steeply toward none."""


def take(circuit: Circuit, wiring: Wiring) -> int:
    """How many it took. It ends when the longest paths have no connection left to try."""
    optimiser = _Optimiser(circuit, wiring)
    slack = optimiser.slack
    tried_at = np.where(optimiser.switched, 2**40, 0)
    taken = 0
    for _ in range(_MOST_ATTEMPTS // _BATCH):
        due = np.flatnonzero((slack.slacks < _CRITICAL) & (tried_at > slack.longest + _RETRY))
        batch = due[np.lexsort((-slack.delays[due], slack.slacks[due]))][:_BATCH]
        if not batch.size:
            break
        tried_at[batch] = slack.longest
        taken += sum(optimiser.attempt(int(number)) for number in batch)
        slack.update()
    return taken


class _Optimiser:
    def __init__(self, circuit: Circuit, wiring: Wiring) -> None:
        self._circuit, self._wiring, self._fabric = circuit, wiring, circuit.fabric
        self.slack = Slack(circuit)
        self._connections = list(circuit.connections.items())
        self._luts = {each.node: pins for pins in luts.movable(circuit).values() for each in pins.inputs}
        self._numbers: defaultdict[int, dict[tuple[str, str], int]] = defaultdict(dict)
        for number, (pin, connection) in enumerate(self._connections):
            self._numbers[id(connection.net)][pin.cell, connection.node] = number
        self.switched = [wiring.last_choice(each.net, each.node) is not None for _, each in self._connections]

    def attempt(self, number: int) -> bool:
        net, node, _ = self._connections[number][1]
        if node not in self._luts:
            saved = [(net, dict(net.steps))]
            return self._settle(saved, self._to_same_pin(net, node))
        # First with the pins of the inputs that have more time, and then with only the free ones.
        others = [each for each in self._luts[node].inputs if each.node != node]
        idle = [each for each in others if self._slack_of(each) > self.slack.slacks[number] + 2 * _CRITICAL]
        return any(self._to_any_pin(Input(net, node), each) for each in ([idle, []] if idle else [[]]))

    def _slack_of(self, given: Input) -> int:
        """0 for a constant, which keeps its pin."""
        own = self._numbers.get(id(given.net), {})
        return min(
            (int(self.slack.slacks[n]) for (_, node), n in own.items() if node == given.node), default=0
        )

    def _to_same_pin(self, net: Net, node: str) -> bool:
        wiring = self._wiring
        target = wiring.last_choice(net, node)
        assert target is not None
        times, moved = nets.delays(net, self._fabric), set(net.below(target))
        last = wiring.cut(net, target)
        wiring.trim(net, last.after)
        tree = {key: (each, times[each].most) for key, each in wiring.tree(net, moved).items()}
        if way := self._search(net, {driven(last): 0}, tree, times[target].most, urgent=True):
            wiring.join(net, target, way)
        return bool(way)

    def _to_any_pin(self, given: Input, idle: list[Input]) -> bool:
        holders = {each.pin: each for each in idle}
        saved = [(given.net, dict(given.net.steps))]
        if (pin := self._route_input(given, holders, 0, saved)) in holders:
            holder = holders[pin]
            pin = self._route_input(holder, {}, self._slack_of(holder), saved)
        return self._settle(saved, pin is not None)

    def _route_input(
        self, given: Input, holders: Mapping[int, Input], spare: int, saved: list[tuple[Net, dict[str, Step]]]
    ) -> int | None:
        """The pin that it now takes: a free one or a holder's. With time to `spare`, any way will do."""
        wiring, net, entrance = self._wiring, given.net, given.entrance
        tile = self._fabric.at(entrance.x, entrance.y)
        times = nets.delays(net, self._fabric)
        mux = net.steps[entrance.after].after
        del net.steps[given.node], net.steps[entrance.after]
        # A holder's multiplexer is another net's by now.
        last = net.steps.pop(mux) if spare else wiring.cut(net, mux)
        if not spare:
            wiring.trim(net, last.after)
        feeds, starts = {}, {}
        for pin in self._luts[given.node].usable:
            wire = f"{entrance.source[:-1]}{pin}"
            (source,) = tile.into[wire]
            key = wiring.node((entrance.x, entrance.y, source)).key
            if key not in wiring.taken or pin in holders:
                feeds[key], starts[key] = (pin, wire, source), tile.pins[wire].switch.delay.slow_max
        tree = {key: (each, times[each].most) for key, each in wiring.tree(net, ()).items()}
        way = self._search(net, starts, tree, times[given.node].most + spare, urgent=not spare)
        if way is None:
            return None
        pin, wire, source = feeds[driven(way[0])]
        if pin in holders:
            saved.append((holders[pin].net, dict(holders[pin].net.steps)))
        mux, at_pin = name(driven(way[0])), name((entrance.x, entrance.y, wire))
        wiring.join(net, mux, way)
        net.steps[at_pin] = Step(entrance.x, entrance.y, source, wire, mux)
        net.steps[given.node] = entrance._replace(source=wire, after=at_pin)
        if spare:
            wiring.trim(net, last.after)
        return pin

    def _settle(self, saved: list[tuple[Net, dict[str, Step]]], routed: bool) -> bool:
        """Keeps the change if its nets' connections, the critical ones above all, gain by it."""
        slack = self.slack
        later = {
            (number := self._numbers[id(net)][pin.cell, each.node]): int(
                each.delay.most - slack.delays[number]
            )
            for net, _ in (saved if routed else ())
            for pin, each in self._circuit.time(net).items()
        }
        before = {number: int(slack.slacks[number]) for number in later}
        if sum(_cost(before[number] - time) - _cost(before[number]) for number, time in later.items()) >= 0:
            self._wiring.restore(saved)
            return False
        for number, time in later.items():
            slack.delays[number] += time
            slack.slacks[number] -= time
        return True

    def _search(
        self,
        net: Net,
        starts: Mapping[Wire, int],
        tree: Mapping[Wire, tuple[str, float]],
        limit: float,
        *,
        urgent: bool,
    ) -> list[Step] | None:
        origin = self._circuit.cells[net.driver.cell].tile
        return search.way(self._wiring, origin, starts, tree, limit, urgent=urgent, most_tried=_MOST_TRIED)


def _cost(slack: int) -> int:
    return max(0, _FELT - slack) ** 4
