"""Shortcuts for set-up and detours for hold, on a real route and in its FASM."""

import re
from collections import Counter

import pytest

from curvebench import flows
from curvebench.errors import CurveBenchError
from curvebench.flows.routed import flat, rerouting, series7
from curvebench.flows.routed.rerouting import buffers, wiring
from curvebench.flows.routed.timing import hold, setup
from curvebench.flows.routed.timing.circuit import Circuit
from curvebench.flows.routed.timing.nets import Step
from curvebench.progress import silent
from support import router
from support.fasm import lut_functions
from support.router import EVERY_KIND, SMALLEST_DEVICE, needs_router

pytestmark = needs_router


@pytest.fixture(scope="module")
def routed(tmp_path_factory):
    source, where = (
        router.circuit(tmp_path_factory.mktemp("circuit"), EVERY_KIND),
        flows.Target(SMALLEST_DEVICE),
    )
    mapped, pins = flat.netlist(source, silent), series7._constraints(where)
    return series7.place_and_route(source, mapped, pins, where, silent, ("-o", "fasm=design.fasm"))


@pytest.fixture
def circuit(routed):
    return series7.circuit(routed[1], SMALLEST_DEVICE)


def assert_whole_and_apart(circuit):
    fabric, owners = circuit.fabric, Counter()
    for net in {id(each.net): each.net for each in circuit.connections.values()}.values():
        outside = [step for step in net.steps.values() if "." not in step.sink]
        owners.update(min(fabric.node((step.x, step.y, step.sink))) for step in outside)
        for step in (each for each in net.steps.values() if "." not in each.source):
            x, y, _, wire, _ = net.steps[step.after]
            assert (step.x, step.y, step.source) in fabric.node((x, y, wire))
    assert set(owners.values()) == {1}


@pytest.mark.full
def test_shortcuts_lower_the_period_which_is_that_of_the_finished_route(routed, circuit):
    before = setup.critical_path(circuit)[-1].time
    finished = rerouting.finish(circuit)
    afresh = Circuit(circuit.cells, circuit.nets, circuit.fabric)
    figures = routed[0].figures
    assert round(1000 * figures.period_ns) == setup.critical_path(afresh)[-1].time < before
    assert round(1000 * figures.hold_slack_ns) == hold.check(afresh).slack >= 0
    assert finished.changes == routed[0].changes
    assert_whole_and_apart(afresh)


def test_in_the_fasm_every_lut_computes_what_it_did_of_the_same_signals(routed, circuit):
    changes, fasm = routed[0].changes, (routed[1] / "design.fasm").read_text()
    assert changes.pins and changes.removed
    before = lut_functions(fasm, circuit.fabric)
    assert lut_functions(changes.applied_to(fasm), circuit.fabric) == before
    for partly in ({"pins": {}}, {"added": []}):
        assert lut_functions(changes.model_copy(update=partly).applied_to(fasm), circuit.fabric) != before
    with pytest.raises(CurveBenchError, match="FASM lacks INT_"):
        changes.model_copy(update={"pins": {}}).applied_to("")


def direct(circuit):
    """An input that comes straight from a flip-flop, and its hold slack within one clock region."""
    for pin, each in circuit.connections.items():
        if pin.port == "D" and circuit.cells[each.net.driver.cell].kind == "FDRE" and each.delay.least < 300:
            return pin, circuit.launches[each.net.driver].least + each.delay.least - circuit.checks[
                pin
            ].hold - 80
    raise AssertionError("the shift registers around the design have such inputs")


def lacking(circuit, picoseconds):
    """An input whose hold time is made to miss by so much."""
    pin, slack = direct(circuit)
    circuit.checks[pin] = circuit.checks[pin]._replace(hold=circuit.checks[pin].hold + slack + picoseconds)
    return pin


def test_hold_allows_for_more_skew_between_clock_regions(circuit, monkeypatch):
    for place, tile in circuit.fabric.tiles.items():
        monkeypatch.setitem(circuit.fabric.tiles, place, tile._replace(clock_region="one"))
    pin = lacking(circuit, 400)
    found = hold.check(circuit)
    assert (found.slack, found.lacking[pin]) == (-400, 400)

    circuit.cells[pin.cell] = circuit.cells[pin.cell]._replace(tile=(0, 0))
    monkeypatch.setitem(
        circuit.fabric.tiles, (0, 0), circuit.fabric.tiles[0, 0]._replace(clock_region="other")
    )
    assert hold.check(circuit).lacking[pin] == 400 + 310 - 80


def test_a_detour_repairs_hold(circuit):
    pin = lacking(circuit, 200)
    before = circuit.connections[pin].delay
    assert rerouting.detours.take(circuit, wiring.Wiring(circuit.nets, circuit.fabric))
    afresh = Circuit(circuit.cells, circuit.nets, circuit.fabric)
    assert hold.check(circuit).slack >= 0 and afresh.connections[pin].delay.least >= before.least + 200
    assert_whole_and_apart(afresh)


def test_where_no_wire_is_free_nothing_changes_and_the_slack_stays_below_zero(circuit, monkeypatch):
    monkeypatch.setattr(wiring, "_GENERAL", re.compile("NONE"))
    net = circuit.connections[lacking(circuit, 2000)].net
    before = dict(net.steps)
    rerouting.detours.take(circuit, wiring.Wiring(circuit.nets, circuit.fabric))
    assert hold.check(circuit).slack <= -2000 and net.steps == before


def through_a_clock_buffer(circuit):
    """An input, and its net, which now reaches it by the switches that nextpnr has been seen to take."""
    pin, _ = direct(circuit)
    net, node, _ = circuit.connections[pin]
    target = wiring.Wiring(circuit.nets, circuit.fabric).last_choice(net, node)
    buffer, row = (
        next(place for place, tile in circuit.fabric.tiles.items() if tile.kind.startswith(kind))
        for kind in ("CLK_BUFG_BOT", "CLK_HROW")
    )
    net.steps |= {
        "buffer": Step(*buffer, "CLK_BUFG_BUFGCTRL6_I0", "CLK_BUFG_BUFGCTRL6_O", net.steps[target].after),
        "row": Step(*row, "CLK_HROW_CK_MUX_OUT_R6", "CLK_HROW_CK_HCLK_OUT_R6", "buffer"),
        target: net.steps[target]._replace(source="GFAN0", after="row"),
    }
    net.first_steps = tuple(net.steps.values())
    return pin, net


def test_data_leaves_the_clock_tree_in_the_timing_and_in_the_fasm(circuit):
    pin, net = through_a_clock_buffer(circuit)
    parts = circuit.cells, circuit.nets, circuit.fabric
    with pytest.raises(CurveBenchError, match="has no known delay"):
        Circuit(*parts)
    others = [dict(each.steps) for each in circuit.nets if each is not net]
    buffers.bypass(*parts)
    assert [each.steps for each in circuit.nets if each is not net] == others
    afresh = Circuit(*parts)
    assert afresh.connections[pin].net is net and not {"buffer", "row"} & net.steps.keys()
    assert_whole_and_apart(afresh)
    assert any(switch.endswith(".GFAN0") for switch in rerouting.finish(afresh).changes.removed)


def test_data_that_cannot_leave_the_clock_tree_gets_no_clock(circuit, monkeypatch):
    through_a_clock_buffer(circuit)
    monkeypatch.setattr(buffers, "_MOST_TRIED", 0)
    buffers.bypass(circuit.cells, circuit.nets, circuit.fabric)
    with pytest.raises(CurveBenchError, match="has no known delay"):
        Circuit(circuit.cells, circuit.nets, circuit.fabric)
