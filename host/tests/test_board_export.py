"""`export --board`: the clock, the bitstream and its encoding, and the refusals."""

import re
from types import SimpleNamespace

import pytest

from curvebench.errors import CurveBenchError
from curvebench.export.board import frames, repairs, routing, serial, top, xray
from curvebench.export.board.boards import BOARDS
from curvebench.export.board.clock import CLOCKS, MARGIN, no_faster_than
from curvebench.flows.routed import router, series7
from curvebench.flows.routed.rerouting.changes import Changes
from curvebench.flows.routed.xray import database
from curvebench.progress import silent
from support.boards import SQUARER
from support.command import ENGINE, curvebench
from support.router import hide_router, stand_in_router

needs_xray = pytest.mark.skipif(not xray.find(), reason="Project X-Ray is not installed (make router)")
SMALLEST = BOARDS["nexys-a7-50t"]
SYNC_WORD = bytes.fromhex("aa995566")


def family():
    return database.family(SMALLEST.device)


def assembled(*lines):
    """The frame, word and bit of each 1."""
    rows = (line.split() for line in frames.assemble(lines, family(), SMALLEST.device).splitlines())
    words = [
        (int(frame, 16), at, int(word, 16)) for frame, row in rows for at, word in enumerate(row.split(","))
    ]
    return {(frame, at, bit) for frame, at, word in words for bit in range(32) if word >> bit & 1}


@needs_xray
@pytest.mark.parametrize("asked", [10, CLOCKS[0].period_ns])
@pytest.mark.full
def test_the_bitstream_is_whole_and_at_a_clock_that_its_route_meets(asked):
    files = serial.files("squarer", SQUARER, SMALLEST, asked, silent)
    period, routed, hold = map(float, re.findall(r"\| (-?[\d.]+) ns", files["README.md"]))
    assert hold >= 0
    assert CLOCKS[0].period_ns < MARGIN * routed <= period
    clock = no_faster_than(period)
    assert f".CLKOUT0_DIVIDE({clock.divide})" in files["verilog/board_top.v"]
    assert "No board has run it" in files["README.md"]

    fasm = routing.route(SQUARER, SMALLEST, clock, silent).fasm
    halves = re.findall(r"CLKOUT0_CLKOUT1_(?:HIGH|LOW)_TIME\S+ = 6'b(\d+)", fasm)
    assert sum(int(half, 2) for half in halves) == clock.divide
    assert len(re.findall(r"RAMB18_Y\d\.IN_USE", fasm)) == 1
    assert len(re.findall(r"_(?:INMODE\d|ALUMODE[23]|OPMODE6)\.DSP_GND", fasm)) == 2 * 8

    head, sync, body = files["design.bit"].partition(SYNC_WORD)
    assert b"xc7a50tcsg324-1" in head and sync
    for row in frames.assemble(fasm.splitlines(), family(), SMALLEST.device).splitlines()[::20]:
        before_the_ecc = row.split()[1].split(",")[:50]
        assert b"".join(int(word, 16).to_bytes(4) for word in before_the_ecc) in body


def routed_at(periods, folder, monkeypatch, slacks=(0, 0, 0)):
    """What is made from 10 ns on, if the routes need these in turn; and the seeds that were tried."""
    (folder / "design.fasm").write_text("BRAM_L_X6Y5.RAMB18_Y0.IN_USE\nSHORT\n")
    routes, seeds = zip(periods, slacks, strict=False), []

    def place_and_route(_cluster, _mapped, _constraints, where, *_):
        seeds.append(where.seed)
        period, slack = next(routes)
        figures = SimpleNamespace(period_ns=period, hold_slack_ns=slack, dsps=0, brams=0)
        return SimpleNamespace(
            figures=figures, changes=Changes(removed=["SHORT"], added=["DETOUR"], pins={})
        ), folder

    monkeypatch.setattr(top, "netlist", lambda *_: {})
    monkeypatch.setattr(series7, "place_and_route", place_and_route)
    return routing.route(SQUARER, SMALLEST, no_faster_than(10), silent), seeds


def test_a_missed_clock_is_stepped_down_and_at_last_refused(tmp_path, monkeypatch):
    assert routed_at([9.5], tmp_path, monkeypatch)[0].clock.period_ns == 10
    assert routed_at([9.6, 9.6], tmp_path, monkeypatch)[0].clock.period_ns == 11.25
    with pytest.raises(CurveBenchError, match=r"3 routes missed their timing\. The last needed 31\.5 ns"):
        routed_at([12, 20, 30], tmp_path, monkeypatch)


def test_a_bitstream_has_its_detours_and_a_missed_hold_is_routed_again(tmp_path, monkeypatch):
    made, seeds = routed_at([5, 5], tmp_path, monkeypatch, [-0.001, 0])
    assert (made.clock.period_ns, seeds, made.fasm.split()[1:]) == (10, [1, 2], ["DETOUR"])
    with pytest.raises(CurveBenchError, match="no clock would work") as raised:
        routed_at([5] * 3, tmp_path, monkeypatch, [-0.1] * 3)
    assert raised.value.code == "hold-violation"


@needs_xray
@pytest.mark.full
@pytest.mark.parametrize("board", BOARDS)
def test_every_board_has_its_pins(board):
    assert SYNC_WORD in serial.files("squarer", SQUARER, BOARDS[board], 10, silent)["design.bit"]


@needs_xray
def test_features_become_the_bits_that_project_x_rays_own_assembler_sets():
    assert assembled("CLBLL_L_X2Y1.SLICEL_X0.ALUT.INIT[1:0] = 2'b10  # a comment", "") == {(0x400121, 2, 15)}
    assert assembled("BRAM_L_X6Y5.RAMB18_Y0.INIT_00[2]", "INT_L_X2Y1.BYP_ALT0.VCC_WIRE") == {
        (0xC00000, 11, 0)
    }
    assert assembled("LIOB33_SING_X0Y0.IOB_Y0.PULLTYPE.NONE") == {(0x400026, 0, 30)}


@needs_xray
@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["CLBLL_L_X2Y1.SLICEL_X0.ALUT.INIT[64]"], "does not know its bits"),
        (["NOWHERE_X0Y0.IN_USE"], "names no feature"),
        ([f"BRAM_L_X6Y5.RAMB18_Y0.READ_WIDTH_A_{width}" for width in (2, 4)], "the other way"),
    ],
)
def test_what_cannot_be_encoded_is_refused(lines, cause):
    with pytest.raises(CurveBenchError, match=cause):
        assembled(*lines)


def test_a_dsps_unrouted_inputs_are_tied_once_and_a_block_left_out_is_refused():
    dsp = "DSP_L_X9Y5.DSP48.DSP_1"
    fasm = repairs.completed(f"{dsp}.ZIS_OPMODE_INVERTED[6]\n", 1, 0)
    lines = set(fasm.split())
    assert {"DSP_L_X9Y5.DSP_1_OPMODE6.DSP_VCC_L", "DSP_L_X9Y5.DSP_1_INMODE1.DSP_GND_L"} <= lines
    assert f"{dsp}.ZIS_INMODE_INVERTED[1]" in lines and len(lines) == 16
    assert repairs.completed(fasm, 1, 0).split() == fasm.split()
    with pytest.raises(CurveBenchError, match="1 of 1 DSPs, and 0 of 3 block RAMs"):
        repairs.completed(fasm, 1, 3)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--board", "basys"), "choose from arty-a7-100t"),
        (("--board", "zedboard"), "choose zedboard_ubuntu"),
        (("--board", "arty-a7-100t", "--curve", "P-256"), "takes no curve"),
        (("--board", "arty-a7-100t", "--bus", "axi"), "takes none of"),
        (("--board", "arty-a7-100t", "--period", "nan"), "above 0"),
        (("--board", "arty-a7-100t", "--period", "200"), "longest period is 125 ns"),
        (("--board", "zedboard_ubuntu", "--period", "65"), "longest period is 64 ns"),
        (("--board", "zedboard_ubuntu", "--period", "8", "--curve", "P-384"), "too-wide"),
    ],
)
def test_refusals_write_nothing(tmp_path, options, said):
    ran = curvebench("export", "--engine", ENGINE, *options, "--out", tmp_path / "out")
    assert (ran.status, list(tmp_path.iterdir())) == (2, []) and said in ran.err


def test_missing_tools_are_named_before_any_work(tmp_path, monkeypatch):
    command = ("export", "--engine", ENGINE, "--board", "arty-a7-100t", "--out", tmp_path / "out")
    hide_router(tmp_path, monkeypatch)
    assert router.PROGRAM in curvebench(*command).err
    stand_in_router(tmp_path, monkeypatch)
    assert f"needs {xray.PROGRAM}" in curvebench(*command).err


@needs_xray
@pytest.mark.full
def test_a_design_that_does_not_fit_is_refused(tmp_path):
    ran = curvebench("export", "--engine", "redundant1-x4-256", "--board", "nexys-a7-50t", "--out", tmp_path)
    assert ran.status == 2 and "does not fit the XC7A50T" in ran.err
