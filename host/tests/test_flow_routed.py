"""The flow xc7-routed, around the router and with it."""

import itertools
import re

import pytest

from curvebench import bench, doctor, flows
from curvebench.errors import CurveBenchError
from curvebench.flows.routed import carries, router, runner
from curvebench.reference import plan
from curvebench.sweep.models import SweepSpec
from curvebench.sweep.planning import plan as plan_sweep
from support.command import ENGINE, curvebench
from support.router import hide_router, needs_router, route, stand_in_router

MEMORIES = """
  reg [15:0] few [0:31], many [0:2047], word, sum;
  reg [7:0] line;
  always @(posedge CLK) begin
    few[a[4:0]] <= b; many[a[10:0]] <= b; word <= many[b[10:0]]; line <= {line, a[0] ^ b[1]};
    sum <= (word ^ few[b[4:0]]) + sum + line[7];
  end
  assign y = sum;
"""


def lacks_only_the_load(reports):
    """Whether nextpnr's clock is as near to ours as it should be. The load is up to a fifth of a path."""
    theirs, ours = map(float, re.findall(r"([\d.]+) MHz", reports["nextpnr-summary.txt"]))
    return ours < theirs < ours / 0.8


@needs_router
def test_a_routed_result_has_its_clock_its_path_and_its_floorplan(monkeypatch):
    request = plan.smallest_route()
    result = bench.measure(request)
    assert lacks_only_the_load(result.detail.reports)
    assert result.hold_slack_ns >= 0 and not result.old_delays
    assert (result.dsps, result.flow_label, result.device, result.speed_grade) == (
        0,
        "routed",
        "XC7Z020",
        "-1",
    )
    assert result.fmax_mhz < result.logic_fmax_mhz
    assert result.provenance.tools[router.PROGRAM] == router.version()

    path, floorplan = result.detail.critical_path, result.detail.floorplan
    assert path[-1].arrival_ns == pytest.approx(1000 / result.fmax_mhz)
    assert 0 < sum(step.wire_ns for step in path) < path[-1].arrival_ns
    (region,) = floorplan.regions
    assert region.module == "mkLane_mmm_256"
    assert {step.tile for step in path[1:-2]} <= set(region.tiles)
    assert all(0 <= x < floorplan.width and 0 <= y < floorplan.height for x, y in region.tiles)

    monkeypatch.delattr(runner, "run")  # It is cached.
    ran = curvebench("bench", "--multiplier", request.design, "--bits", 256, "--flow", "xc7-routed")
    assert "XC7Z020-1, route seed 1" in ran.out
    assert re.search(r"ns of logic, [\d.]+ ns of wire", ran.out)


@needs_router
@pytest.mark.full
def test_a_chain_of_dsps_is_slower_with_each_link(tmp_path):
    periods = []
    for links in (1, 2, 3):
        products = "".join(f"wire [15:0] p{n + 1} = p{n} * b;" for n in range(links))
        found = route(tmp_path, f"wire [15:0] p0 = a; {products} assign y = p{links};")[0].figures
        assert found.dsps == links
        periods.append(found.period_ns)
    assert all(later > earlier + 3 for earlier, later in itertools.pairwise(periods))


@needs_router
@pytest.mark.full
def test_dsps_and_block_rams_are_placed_side_by_side(tmp_path):
    body = MEMORIES.replace("+ sum + line[7]", "* sum + line[7]")
    found = route(tmp_path, body)[0].figures
    assert (found.brams, found.dsps) == (1, 1)
    assert lacks_only_the_load(found.reports)
    rows = {step.kind.split()[0]: step.tile[1] for step in found.critical_path[:-1]}
    assert abs(rows["RAMB18E1"] - rows["DSP48E1"]) <= 6


@needs_router
@pytest.mark.full
@pytest.mark.parametrize("device", flows.ROUTABLE)
def test_every_kind_of_memory_is_routed_and_timed_on_every_device(tmp_path, device):
    found = route(tmp_path, MEMORIES, device)[0].figures
    assert (found.brams, found.dsps) == (1, 0)
    assert 16 <= found.ffs <= 24  # The registers around the design are not its own.
    assert lacks_only_the_load(found.reports)
    assert found.period_ns > 2.454


def test_without_the_router_the_flow_is_refused_at_once_and_says_what_to_do(tmp_path, monkeypatch):
    hide_router(tmp_path, monkeypatch)
    monkeypatch.delattr(bench.cluster, "count")
    ran = curvebench("bench", "--engine", ENGINE, "--flow", "xc7-routed")
    assert (ran.status, "make router" in ran.err, "[no-router]" in ran.err) == (2, True, True)
    (finding,) = (each for each in doctor.examine() if each.name == router.PROGRAM)
    assert (finding.required, "make router" in finding.problem) == (False, True)


def test_a_design_that_does_not_fit_never_reaches_the_router(tmp_path, monkeypatch):
    stand_in_router(tmp_path, monkeypatch, f"touch {tmp_path}/routed")
    monkeypatch.setitem(flows.DEVICES["XC7Z020"], "luts", 1000)
    ran = curvebench("bench", "--multiplier", "ssmm", "--bits", 256, "--flow", "xc7-routed")
    assert re.search(r"does not fit the XC7Z020: it needs 1,\d{3} LUTs of 1,000. The XC7Z010 would", ran.err)
    assert (ran.status, (tmp_path / "routed").exists()) == (2, False)


@pytest.mark.parametrize(
    ("used", "said"),
    [
        (
            {"dsps": 288, "luts": 58_301},
            "58,301 LUTs of 53,200 and 288 DSPs of 220. The XC7A200T would hold it$",
        ),
        ({"brams": 140.5}, "140.5 block RAMs of 140"),
        ({"dsps": 800}, "The XC7Z045 would hold it, but only the flow vivado"),
        ({"ffs": 2_000_000}, "2,000,000 flip-flops of 106,400. No device"),
    ],
)
def test_a_misfit_names_the_resource_the_counts_and_a_device(used, said):
    with pytest.raises(CurveBenchError, match=said):
        flows.check_holds("XC7Z020", dict.fromkeys(("luts", "ffs", "dsps", "brams"), 0) | used)


def test_a_sweep_takes_devices_and_seeds_in_the_routed_flow_alone(tmp_path, monkeypatch):
    stand_in_router(tmp_path, monkeypatch)
    axes = {"engines": [ENGINE], "devices": ["xc7a200t", "XC7Z045"], "route_seeds": [1, 2]}
    planned = plan_sweep(SweepSpec(flows=["xc7", "xc7-routed"], **axes))
    assert [(job.device, job.route_seed) for job in planned.jobs] == [
        (None, None),
        ("XC7A200T", 1),
        ("XC7A200T", 2),
    ]
    assert [each.reason.code for each in planned.impossible] == ["unknown-device"] * 2
    with pytest.raises(CurveBenchError, match="not among the flows"):
        plan_sweep(SweepSpec(**axes))


def test_a_carry_chain_gets_luts_of_its_own_that_compute_the_same():
    def cell(kind, outputs, table=None, **connections):
        directions = {port: "output" if port in outputs else "input" for port in connections}
        return {
            "type": kind,
            "parameters": {"INIT": table},
            "port_directions": directions,
            "connections": connections,
        }

    five = {f"I{pin}": [2 + pin] for pin in range(5)}
    cells = {
        "shared": cell("LUT2", "O", "0110", I0=[2], I1=[3], O=[10]),
        "wide": cell("LUT5", "O", "01" * 16, **five, O=[11]),
        "wide too": cell("LUT5", "O", "0011" * 8, **five, O=[12]),
        "own": cell("LUT2", "O", "1000", I0=[2], I1=[3], O=[13]),
        "chain": cell("CARRY4", "", S=[10, 11, 12, 13], DI=[2, 4, "1", 2]),
    }
    carries.give_own_luts({"cells": cells, "ports": {"out": {"bits": [10]}}, "netnames": {}})
    luts = {each["connections"].get("O", [0])[0]: each for each in cells.values()}
    (select, *selects), data = (cells["chain"]["connections"][port] for port in ("S", "DI"))
    assert (select != 10, selects, data[0], data[3]) == (True, [11, 12, 13], 2, 2)
    assert (luts[select]["parameters"], luts[select]["connections"]["I1"]) == ({"INIT": "0110"}, [3])
    assert [(luts[net]["parameters"]["INIT"], luts[net]["connections"]["I0"]) for net in data[1:3]] == [
        ("10", [4]),
        ("11", [2]),
    ]
