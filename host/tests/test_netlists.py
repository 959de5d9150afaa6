"""No figure is stored for a netlist that computes something else than its source."""

import copy
import itertools
import json

import pytest

from curvebench import bench, flows, rtl
from curvebench.bench import netlists
from curvebench.bench.netlists import Netlist, lanes
from curvebench.errors import CurveBenchError
from curvebench.export.board import xray
from curvebench.flows import yosys
from curvebench.flows.routed import flat
from curvebench.progress import silent
from curvebench.reference import plan, staleness
from curvebench.sim.checking import operands
from curvebench.store import Store
from support import plugged
from support.command import curvebench
from support.facts import route
from support.records import made_up_route
from support.router import stand_in_router

PRODUCTS = 384
full = pytest.mark.full


def cells(source, mapped, kind):
    return [cell for cell in mapped["modules"][source.top]["cells"].values() if cell["type"] == kind]


def verified(source, mapped):
    return netlists.verified(
        source, Netlist(flows.ROUTED, mapped["modules"][source.top], yosys.cell_library())
    )


def invert(lut, rows=slice(None)):
    table = list(lut["parameters"]["INIT"])
    table[rows] = ["10"[int(bit)] for bit in table[rows]]
    lut["parameters"]["INIT"] = "".join(table)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("CURVEBENCH_HOME", str(tmp_path / "home"))


@pytest.fixture
def lane():
    source = rtl.lane_rtl("mmm", 256)
    return source, flat.netlist(source, silent)


def test_a_route_comes_with_the_count_of_its_netlist_which_is_cached(lane, tmp_path, monkeypatch):
    stand_in_router(tmp_path, monkeypatch)
    monkeypatch.setattr(flows, "measure", lambda *_: route())
    assert bench.build(plan.smallest_route(), lane[0]).netlist_verified == PRODUCTS
    monkeypatch.delattr(lanes, "run")
    assert bench.build(plan.smallest_route(), lane[0]).netlist_verified == PRODUCTS
    assert bench.build(plan.lane("mmm", 256, "xc7"), lane[0]).netlist_verified is None


def test_a_netlist_with_one_lut_altered_is_neither_routed_nor_stored(lane, tmp_path, monkeypatch):
    source, mapped = lane
    assert verified(source, mapped) == PRODUCTS  # Its verdict must not serve the other.
    invert(cells(source, mapped, "LUT3")[100], slice(3, 4))
    stand_in_router(tmp_path, monkeypatch, f"touch {tmp_path}/routed")
    monkeypatch.setattr(flat, "netlist", lambda *_: mapped)
    ran = curvebench("bench", "--multiplier", "mmm", "--bits", 256, "--flow", "xc7-routed")
    assert (ran.status, "[wrong-netlist]" in ran.err, (tmp_path / "routed").exists()) == (2, True, False)
    with Store.open() as store:
        assert not [row for row in store.rows() if row.origin == "measured"]


def test_a_board_gets_no_bitstream_of_a_wrong_netlist(tmp_path, monkeypatch):
    def refuse(source, device, _progress):
        raise CurveBenchError("wrong-netlist", f"{source.top} on the {device}")

    monkeypatch.setattr(xray, "program", lambda: None)
    monkeypatch.setattr(netlists, "check_routed", refuse)
    ran = curvebench(
        "export", "--engine", "qpipe-x1-256", "--board", "arty-a7-100t", "--out", tmp_path / "out"
    )
    assert (ran.status, (tmp_path / "out").exists()) == (2, False)
    assert "mkCluster_qpipe_x1_256 on the XC7A100T [wrong-netlist]" in ran.err


@pytest.fixture(scope="module")
def with_dsps():
    source = rtl.lane_rtl("redundant3", 256)
    return source, flat.netlist(source, silent)


@pytest.mark.full
def test_a_lane_whose_quotient_wraps_around_is_mapped_rightly(with_dsps):
    assert verified(*with_dsps) == PRODUCTS


@pytest.mark.parametrize(
    ("part", "name", "value"),
    [
        ("connections", "ALUMODE", list("1100")),
        ("connections", "OPMODE", list("1100000")),
        ("connections", "INMODE", list("01000")),
        ("parameters", "MREG", "1"),
    ],
)
def test_a_netlist_with_one_dsp_mode_altered_fails(with_dsps, part, name, value):
    source, mapped = with_dsps[0], copy.deepcopy(with_dsps[1])
    cells(source, mapped, "DSP48E1")[5][part][name] = value
    with pytest.raises(CurveBenchError, match=r"is wrong, so it has no figures.* wrong product"):
        verified(source, mapped)


@full
def test_every_engine_of_a_cluster_is_tried():
    source = rtl.design_rtl(rtl.cluster("2*qpipe-x1-256"))
    sound = flat.netlist(source, silent)
    assert verified(source, sound) >= 2 * 84
    for engine in ("engine0", "engine1"):
        mapped = copy.deepcopy(sound)
        own = (cell for name, cell in mapped["modules"][source.top]["cells"].items() if engine in name)
        next(cell for cell in own if cell["type"] == "DSP48E1")["connections"]["ALUMODE"] = list("1100")
        with pytest.raises(CurveBenchError, match="is wrong"):
            verified(source, mapped)


@full
@pytest.mark.parametrize(("idle", "cause"), [("0", "stopped answering"), ("1", "idle without an answer")])
def test_an_engine_that_never_answers_is_not_waited_for(idle, cause):
    source = rtl.design_rtl(rtl.engine("redundant3-x1-256"))
    mapped = flat.netlist(source, silent)
    outputs = mapped["modules"][source.top]["ports"]
    outputs["RDY_link_response_get"]["bits"], outputs["idle"]["bits"] = ["0"], [idle]
    with pytest.raises(CurveBenchError, match=cause):
        verified(source, mapped)


def test_a_recorded_route_without_the_check_is_stale():
    request = plan.smallest_route()
    checked = made_up_route(request)
    assert staleness.reason(request, checked, thorough=False) is None
    unchecked = checked.model_copy(update={"netlist_verified": None})
    assert staleness.reason(request, unchecked, thorough=False) == "its netlist was not simulated"


HIDINGS = {
    "translate_off": "// synthesis translate_off\n{}\n// synthesis translate_on\n",
    "ifndef": "`ifndef SYNTHESIS\n{}\n`endif\n",
}
LANE = ("--multiplier", "mine", "--bits", 256)


@pytest.fixture
def hide(tmp_path, monkeypatch):
    """The starter's lane, with one line that only a simulator reads."""
    stand_in_router(tmp_path, monkeypatch)
    file, line = plugged.copy("starter", tmp_path / "mine", monkeypatch) / "lane.v", "sum <= 0;"
    return lambda how: plugged.edit(file, line, "\n" + HIDINGS[how].format(line))


@pytest.mark.parametrize("how", ["translate_off", "ifndef"])
@pytest.mark.full
def test_check_refuses_a_lane_that_only_simulates(hide, how):
    hide(how)
    ran = curvebench("check", "mine")
    assert (ran.status, ran.out) == (1, "")
    assert "the multiplier mine fails its check: as Yosys maps it in the flow xc7, " in ran.err


@pytest.mark.parametrize(
    ("flow", "mapped_in"),
    [
        *((flow, "xc7") for flow in ("xc7", "none", "vivado")),
        *(pytest.param(flow, flow, marks=full) for flow in ("xc7-routed", "ecp5")),
    ],
)
def test_no_flow_measures_it(hide, flow, mapped_in):
    hide("translate_off")
    request = plan.lane("mine", 256, flow)
    with pytest.raises(
        CurveBenchError, match=f"mine fails its check: as Yosys maps it in the flow {mapped_in},"
    ):
        bench.build(request, bench.verilog(request))


@pytest.mark.full
def test_nor_an_engine_or_a_cluster_that_holds_it(hide):
    hide("translate_off")
    for design in (rtl.engine("mine-x4-256"), rtl.cluster("2*mine-x1-256")):
        with pytest.raises(CurveBenchError, match="mine fails its check"):
            netlists.check("xc7", rtl.design_rtl(design), None)


@pytest.mark.full
def test_a_sound_plug_in_is_counted_only_where_the_netlist_is_the_flows_own(hide):
    mapped, unmapped = (
        json.loads(curvebench("bench", *LANE, "--flow", f, "--json").out) for f in ("xc7", "none")
    )
    products = sum(map(len, operands.groups(bench.verilog(plan.lane("mine", 256, "xc7")).plugin.declared)))
    assert (mapped["netlist_verified"], unmapped["netlist_verified"]) == (2 * products, None)
    assert f"{mapped['netlist_verified']:,}" in curvebench("bench", *LANE).out


@full
def test_a_sound_plug_in_passes_behind_the_port_registers_of_ecp5(hide):
    source = rtl.lane_rtl("mine", 256)
    assert netlists.check("ecp5", source, None) == netlists.check("xc7", source, None)


@full
def test_an_engine_runs_behind_port_registers():
    source = rtl.design_rtl(rtl.engine("redundant3-x1-256"))
    core = flat.netlist(source, silent)["modules"][source.top]
    clock, fresh = core["ports"]["CLK"]["bits"], itertools.count(10**7)
    for port in (port for name, port in core["ports"].items() if name != "CLK"):
        for index, inner in enumerate(port["bits"]):
            port["bits"][index] = outer = next(fresh)
            data, output = (outer, inner) if port["direction"] == "input" else (inner, outer)
            core["cells"][f"port{outer}"] = {
                "type": "FDRE",
                "parameters": {},
                "port_directions": {"C": "input", "D": "input", "Q": "output"},
                "connections": {"C": clock, "D": [data], "Q": [output]},
            }
    assert netlists.verified(source, Netlist("ecp5", core, yosys.cell_library(), registered=True)) >= 84
