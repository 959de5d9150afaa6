"""Finding a plug-in multiplier, and reading its declaration. Nothing is simulated."""

import json
import os
import re

import pytest

from curvebench import bench, plugins, rtl
from curvebench.bench.models import BenchRequest
from curvebench.errors import CurveBenchError
from curvebench.plugins.declaration import Declaration
from curvebench.rtl import manifest
from support import plugged
from support.bluespec import hide_bsc
from support.command import curvebench


@pytest.fixture
def mine(tmp_path, monkeypatch):
    hide_bsc(monkeypatch)
    return plugged.copy("starter", tmp_path / "my plug-ins" / "mine", monkeypatch)


def verilog(name="mine-x1-256"):
    return rtl.design_rtl(rtl.cluster(name))


def test_new_overwrites_nothing_and_takes_no_name_of_ours(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert curvebench("new", "multiplier", "mine").status == 0
    (tmp_path / "mine" / "lane.v").write_text("my work")
    (tmp_path / "mine" / plugins.MULTIPLIER).unlink()
    for name, cause in (
        ("mine", "so as to keep"),
        ("qpipe", "own"),
        ("p256", "own"),
        ("../up", "cannot name"),
    ):
        ran = curvebench("new", "multiplier", name)
        assert (ran.status, cause in ran.err) == (2, True)
    assert [file.read_text() for file in tmp_path.glob("*/*")] == ["my work"]


@pytest.mark.parametrize("name", ["mine-x1-256", "mine-x4-256", "3*mine-x4-256", "p256-x4-256"])
def test_all_logic_around_the_lane_is_bsc_output(mine, name):
    def anonymous(text):
        return re.sub(r"\bmk(Cluster|Engine|Lane)_\w+", r"\1", text)

    generated = {anonymous(file.read_text()) for file in manifest.folder().glob("*.v")}
    files = verilog(name).files
    others = {file.name for file in files if anonymous(file.read_text()) not in generated}
    assert {name for name in others if not name.startswith("plugin.")} == {
        "cb_ram.v",
        "cb_lane.v",
        "cb_description.v",
    }


def test_its_engines_are_listed_as_declared(mine):
    listed = {engine["name"]: engine for engine in json.loads(curvebench("engines", "--json").out)}
    assert [listed["mine-x4-256"][key] for key in ("lanes", "mul_latency", "mul_interval")] == [4, 258, 257]


@pytest.mark.parametrize(
    ("file", "old", "new", "same"),
    [
        ("lane.v", "sum <= 0", "sum <= 257'd0", False),
        (plugins.MULTIPLIER, "latency = 258", "latency = 259", False),
        (plugins.MULTIPLIER, "Montgomery multiplication", "Mine", True),
    ],
)
def test_an_edit_makes_a_new_design(mine, file, old, new, same):
    def identity():
        requests = (
            {"kind": "engine", "design": "mine-x1-256"},
            {"kind": "multiplier", "design": "mine", "bits": 256},
        )
        return [verilog().plugin.digest, *(bench.verilog(BenchRequest(**each)).digest for each in requests)]

    before = identity()
    plugged.edit(mine / file, old, new)
    assert [one == other for one, other in zip(before, identity(), strict=True)] == [same] * 3


def test_each_width_is_a_design_of_its_own(mine):
    alone = verilog().plugin.digest
    plugged.set_widths(mine, [521, 256, 384])
    listed = {engine["name"]: engine for engine in json.loads(curvebench("engines", "--json").out)}
    assert [listed[f"mine-x1-{bits}"]["mul_latency"] for bits in (256, 384, 521)] == [258, 386, 523]
    assert verilog().plugin.digest == alone != verilog("mine-x1-384").plugin.digest


@pytest.mark.parametrize("number", ["9" * 5000, "-" + "9" * 5000, "0x" + "f" * 5000, "9" * 4000], ids=len)
def test_a_huge_number_for_any_key_is_refused_in_a_line(mine, number):
    path = mine / plugins.MULTIPLIER
    text = path.read_text()
    for key in Declaration.model_fields.keys() - {"ports"}:
        for value in (number, f"[{number}]"):
            path.write_text(f"{key} = {value}\n" + re.sub(rf"(?m)^{key} =.*", "", text))
            ran = curvebench("bench", "--engine", "mine-x1-256")
            assert (ran.status, ran.err.endswith("[bad-plugin]\n"), len(ran.err) < 400) == (2, True, True), (
                key
            )


def test_windows_may_save_the_files(mine):
    before = verilog().digest
    for file in mine.iterdir():
        file.write_text(file.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert verilog().digest == before
    (mine / "lane.v").write_text("module lane; endmodule", encoding="utf-16")
    with pytest.raises(CurveBenchError, match=r"lane\.v: it is not UTF-8"):
        verilog()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("latency =", "latncy =", "unknown key 'latncy'; the keys are .* latency"),
        ("latency = 258", "", "it lacks latency"),
        ("latency = 258", "latency = 0", "latency: it should be greater"),
        ("latency = 258", "latency = 99999", "latency: .* 2048"),
        ("latency = 258", 'latency = "258"', "latency: .* integer"),
        ("latency = 258", "latency 258", "not TOML: .* line"),
        ("headroom = 0", "headroom = 2", "headroom must be 0 or 23"),
        ("product_bound = 1", "product_bound = 2", "without headroom"),
        ("radix_bits = 256", "radix_bits = 256\nscale_bits = 8", "must fit its port"),
        ("widths = [256]", "widths = [255]", "widths must list one or more of 256, 384, 521"),
        ("widths = [256]", "widths = [256, 256]", "each once"),
        ("384 = {", "385 = {", r"\[bits\] holds a table for any of"),
        ("latency = 386", "headroom = 23", r"\[bits.384\] may give only"),
        ("BITS = 256", "BITS = 2.5", "parameters: each is a whole number"),
        ("BITS = 256", """BITS = 'x"), .y("'""", "parameters: each is a whole number"),
        ("BITS = 256", "'x(1), .BITS' = 256", "parameters: .* plain Verilog name"),
        ('["lane.v"]', '["../lane.v"]', "in this folder"),
        ('["lane.v"]', '["gone.v"]', "gone.v: there is no such file"),
        ('["lane.v"]', '"lane.v"', "files: .* list"),
        ('"clk"', '"clk), .x(y"', "ports.clock: .* plain Verilog name"),
        ('done = "done"', "", "it lacks ports.done"),
        ('done = "done"', 'done = "done"\nstride = 2', r"stride must stand above \[ports\]"),
        ('b = "b"', 'b = "a"', "same name"),
        ('load = "load"\nconstant = "modulus"', "", "must list its one modulus"),
        ('# moduli = ["P-256"]', 'moduli = ["P-257"]', "'P-257' is not a curve"),
        ('# moduli = ["P-256"]', 'moduli = ["P-384"]', "at most 256 bits, and P-384 is not"),
        ('# moduli = ["P-256"]', 'moduli = ["0x10"]', "is odd"),
    ],
)
def test_a_slip_in_the_declaration_is_named(mine, old, new, cause):
    plugged.edit(mine / plugins.MULTIPLIER, old, new)
    with pytest.raises(CurveBenchError, match=cause) as refusal:
        verilog()
    assert refusal.value.code == "bad-plugin"


def test_a_module_may_not_have_a_name_of_ours(mine):
    plugged.edit(mine / "lane.v", "endmodule", "endmodule\nmodule mkControl_standard; endmodule")
    with pytest.raises(CurveBenchError, match="has a module mkControl_standard too"):
        verilog()


def test_a_broken_plug_in_stops_no_other_engine(mine, monkeypatch):
    (mine / plugins.MULTIPLIER).write_text("?")
    monkeypatch.setenv(plugins.VARIABLE, os.pathsep.join([str(mine), "", str(mine / "gone")]))
    ran = curvebench("engines")
    assert (ran.status, "p256-x1-256" in ran.out, "mine" in ran.out) == (0, True, False)
    assert "not TOML" in ran.err and "gone is not a folder" in ran.err


@pytest.mark.parametrize(
    ("name", "cause"),
    [("mine-x2-256", "mine-x1-256 and mine-x4-256 do not"), ("mine-x1-384", "has 256 bits, not 384")],
)
def test_what_a_plug_in_does_not_offer(mine, name, cause):
    with pytest.raises(CurveBenchError, match=cause):
        rtl.engine(name)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"curve": "secp256k1"}, "secp256k1 needs the p of secp256k1"),
        ({"op": "x25519"}, "the p of Curve25519"),
        ({"op": "sign"}, "sign needs the n of P-256"),
    ],
)
def test_a_request_for_another_modulus_is_impossible(options, cause):
    with pytest.raises(
        CurveBenchError, match=f"p256-x1-256 multiplies only modulo the p of P-256, .*{cause}"
    ):
        bench.check(BenchRequest(kind="engine", design="p256-x1-256", **options))
