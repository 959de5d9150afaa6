"""Finishes nextpnr's route with the delays that it cannot be told: shortcuts for set-up, detours for hold.

Only the way between two sites changes, and which of a LUT's pins each of its inputs takes. No cell moves.
"""

from typing import NamedTuple

from curvebench.flows.routed.rerouting import detours, shortcuts
from curvebench.flows.routed.rerouting.changes import Changes, Switches
from curvebench.flows.routed.rerouting.wiring import Wiring
from curvebench.flows.routed.timing.circuit import Circuit


class Finished(NamedTuple):
    circuit: Circuit
    changes: Changes
    shortcuts: int
    detours: int


def finish(circuit: Circuit) -> Finished:
    """`circuit` is used up, since its nets change."""
    wiring = Wiring(circuit.nets, circuit.fabric)
    before = Switches.of(circuit, (step for net in circuit.nets for step in net.first_steps))
    shortened = shortcuts.take(circuit, wiring)
    circuit = Circuit(circuit.cells, circuit.nets, circuit.fabric)  # Its LUTs have other pins.
    lengthened = detours.take(circuit, wiring)
    after = Switches.of(circuit, (step for net in circuit.nets for step in net.steps.values()))
    return Finished(circuit, before.changes_to(after), shortened, lengthened)
