"""`curvebench check` names what is wrong with a lane, and nothing measures such a lane."""

import re

import pytest

from curvebench import plugins, rtl
from curvebench.compiler import EngineInfo
from curvebench.lanes import LaneSpec
from curvebench.plugins import multiplier
from curvebench.sim import checking
from curvebench.sim.checking import script
from curvebench.store import Store
from support import plugged
from support.bluespec import hide_bsc, needs_bsc
from support.command import curvebench

TOML = plugins.MULTIPLIER
OPERANDS = "a = 0x[0-9a-f]+, b = 0x[0-9a-f]+, modulo "
full = pytest.mark.full


@pytest.fixture
def start(tmp_path, monkeypatch):
    hide_bsc(monkeypatch)
    monkeypatch.setenv("CURVEBENCH_HOME", str(tmp_path / "home"))
    return lambda example: plugged.copy(example, tmp_path / "mine", monkeypatch)


def case(file, old, new, cause, example="starter", marks=()):
    return pytest.param(example, file, old, new, cause, marks=marks, id=new[:30] or "gone")


@pytest.mark.parametrize(
    ("example", "file", "old", "new", "cause"),
    [
        case(TOML, "latency = 258", "latency = 257", f"latency = 257, .* after 258 cycles, for {OPERANDS}"),
        case(
            TOML,
            "interval = 257",
            "interval = 200",
            f"interval = 200, .* interval of 257, for {OPERANDS}",
            marks=full,
        ),
        case(TOML, "interval = 257", "interval = 300", "interval = 300, .* interval of 257", marks=full),
        case(
            TOML,
            "interval = 257",
            "interval = 257\nload_latency = 9",
            "= 9, .* 1 cycle after `load`",
            marks=full,
        ),
        case(TOML, "radix_bits = 256", "radix_bits = 0", f"wrong product for {OPERANDS}.* radix_bits = 256"),
        case(TOML, "headroom = 0", "headroom = 23", "of 279 bits: .* expects 256 bits"),
        case(TOML, '"clk"', '"clock"', "Pin not found: 'clock'"),
        case(TOML, 'reset_n = "rst_n"', "", "missing pin: 'rst_n'"),
        case(TOML, 'module = "lane"', 'module = "lame"', "module: 'lame'"),
        case("lane.v", "reg finishing;", "reg finishing", r"lane\.v:\d+:\d+: syntax error"),
        case("lane.v", "if (load)", '$display("%d", sum); if (load)', r"lane\.v calls \$display"),
        case("lane.v", "module lane", '`include "more.vh"\nmodule lane', "has an `include"),
        case("lane.v", "less[BITS] ?", "1 ?", f"product_bound = 1, .* not below .*{OPERANDS}", marks=full),
        case(
            "lane.v", "left <= STEPS", "left <= b == 0 ? 2 : STEPS", "after 4 cycles, .* b = 0x0,", marks=full
        ),
        case(
            "lane.v", "sum <= 0;", "if (!finishing) sum <= 0;", "257 cycles after another start", marks=full
        ),
        case(TOML, "product_bound = 2", "product_bound = 1", f"not below .*{OPERANDS}the p of", "p256", full),
        case(TOML, '["P-256"]', '["secp256k1"]', f"wrong product for {OPERANDS}the p of secp", "p256", full),
        case("reduction.v", "j < 7 && &words", "j < 5 && &words", "wrong product", "p256", full),
    ],
)
def test_a_slip_is_named(start, example, file, old, new, cause):
    plugged.edit(start(example) / file, old, new)
    ran = curvebench("check", "mine")
    assert (ran.status, ran.out) == (1, "")
    assert re.search(cause, ran.err), ran.err


@pytest.mark.full
def test_with_one_constant_broken_nothing_runs_and_no_figure_is_stored(start, tmp_path):
    plugged.edit(start("starter") / "lane.v", "sum <= 0;", "sum <= 1;")
    assert curvebench("check", "mine").status == 1
    for command in (
        ("bench", "--engine", "mine-x1-256"),
        ("bench", "--cluster", "2*mine-x4-256", "--flow", "none"),
        ("bench", "--multiplier", "mine", "--bits", 256),
        ("run", "-", "--engine", "mine-x1-256"),
        ("export", "--engine", "mine-x1-256", "--out", tmp_path / "out"),
    ):
        ran = curvebench(*command, stdin='{"k": "2a"}')
        assert (ran.status, ran.out) == (2, "")
        assert re.search(f"wrong product for {OPERANDS}", ran.err)
    with Store.open() as store:
        assert store.rows() == []
    assert not (tmp_path / "out").exists()


@full
@pytest.mark.parametrize(
    ("multiplier", "lanes"), [pytest.param("redundant3", 4, marks=needs_bsc), ("ssmm-csa", 1)]
)
def test_a_catalogue_lane_as_a_plug_in_takes_the_same_cycles(multiplier, lanes, tmp_path, monkeypatch):
    """`redundant3-x1-256` is not a socket's like: it has a register behind its lane."""
    own = rtl.lane_rtl(multiplier, 256)
    spec, folder = LaneSpec.of(own), plugged.copy("starter", tmp_path / "mine", monkeypatch)
    (folder / "lane.v").write_text(own.files[-1].read_text().replace(own.top, "lane"))
    keys = ("latency", "stride", "headroom", "radix_bits", "scale_bits", "constant_shift")
    (folder / TOML).write_text(
        "".join(f"{key} = {getattr(spec, key)}\n" for key in keys)
        + f"interval = {spec.busy}\nproduct_bound = {'montgomery' if spec.headroom else 1!r}\n"
        + "files = ['lane.v']\nmodule = 'lane'\n"
        + "ports = {clock = 'CLK', reset_n = 'RST_N', load = 'EN_load', constant = 'load_constant', "
        + "ready = 'ready', start = 'EN_start', a = 'start_a', b = 'start_b', "
        + "done = 'done', product = 'product'}"
    )
    names = (f"mine-x{lanes}-256", f"{multiplier}-x{lanes}-256")
    ours, theirs = (EngineInfo.parse(rtl.design_rtl(rtl.engine(name)).descriptions[0]) for name in names)
    assert (ours.ops, ours.parameters) == (theirs.ops, theirs.parameters)
    job = '{"k": "2a", "curve": "brainpoolP256r1"}'
    (ours,), (theirs,) = (
        curvebench("run", "-", "--engine", name, "--json", stdin=job).rows for name in names
    )
    assert ours | {"engine": names[1]} == theirs


def test_a_lane_that_loops_is_stopped_by_name(start, monkeypatch):
    endless = "if (start) for (i = 0; i < 4; i = i + {31'd0, !start}) m = m + a; if (load)"
    lane = start("starter") / "lane.v"
    plugged.edit(lane, "if (load)", endless)
    plugged.edit(lane, "reg finishing;", "reg finishing; integer i;")
    plugged.edit(lane, "m <= modulus", "m = modulus")
    monkeypatch.setattr(script, "STEP_SECONDS", 1)
    ran = curvebench("check", "mine")
    assert (ran.status, "[lane-loops]" in ran.err) == (1, True), ran.err


def test_an_active_high_reset_is_suggested_and_then_accepted(start):
    folder = start("starter")
    lane = folder / "lane.v"
    plugged.edit(lane, "input rst_n,", "input rst,")
    plugged.edit(lane, "reg finishing;", "reg finishing; wire rst_n = !rst;")
    plugged.edit(folder / TOML, 'reset_n = "rst_n"', 'reset_n = "rst"')
    assert "if rst is active high, declare it as `reset`" in curvebench("check", "mine").err
    plugged.edit(folder / TOML, 'reset_n = "rst"', 'reset = "rst"')
    assert "is as declared" in checking.check(multiplier.read(plugins.Plugin.at(folder))[256])
    plugged.edit(folder / TOML, 'reset = "rst"', 'reset = "rst"\nreset_n = "other"')
    assert "not both" in curvebench("check", "mine").err
