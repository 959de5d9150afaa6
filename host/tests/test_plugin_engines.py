"""Engines around a plug-in's lane, without bsc."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from curvebench import curves, rtl
from curvebench.attacks.probe import Probe, build
from curvebench.curves import reference
from curvebench.store import Store
from support import plugged
from support.bluespec import hide_bsc
from support.command import curvebench, run

P256 = curves.named("P-256")
SPECIAL = "p256-x1-256"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    hide_bsc(monkeypatch)
    monkeypatch.setenv("CURVEBENCH_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


def test_the_documented_steps_store_a_result(tmp_path, monkeypatch):
    """At 384 bits alone. test_package.py runs them as they are, from a wheel."""
    new, *steps, bench, _ = (step.replace("256", "384") for step in plugged.documented_steps())
    steps = [new, "sed -i 's/^widths = .*/widths = [384]/' mine/multiplier.toml", *steps]
    monkeypatch.setenv("PATH", os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]))
    subprocess.run(["sh", "-ec", "\n".join([*steps, f"{bench} --flow none"])], check=True)
    monkeypatch.setenv("CURVEBENCH_PLUGINS", str(tmp_path / "mine"))
    with Store.open() as store:
        (result,) = store.results()
    verilog = rtl.design_rtl(rtl.engine("mine-x1-384"))
    assert (result.lane_hash, result.provenance.verilog_hash) == (verilog.plugin.digest, verilog.digest)
    assert result.verified > 0 and not result.special_prime


@pytest.mark.parametrize("engine", [SPECIAL, "p256-x4-256"])
@pytest.mark.full
def test_the_special_prime_engine_is_right_on_its_curve(engine):
    scalars = [1, 2, P256.n - 1, random.Random(1).randrange(P256.n)]
    assert run("mul", [{"k": k} for k in scalars], on=engine).answers == [
        reference.multiply(P256, k, P256.generator) for k in scalars
    ]
    assert run("keygen", [{"d": 2}], on=engine).answers == [reference.multiply(P256, 2, P256.generator)]
    x, y = P256.generator
    sums = [{"px": x, "py": y, "qx": x, "qy": qy} for qy in (y, P256.p - y, y + 1)]
    assert run("add", sums, on=engine).answers == [reference.multiply(P256, 2, (x, y)), None, "off-curve"]
    pairs = [(0, 5), (P256.p - 1, P256.p - 1), (x, y)]
    rows = [{"a": a, "b": b} for a, b in pairs]
    assert run("field-mul", rows, on=engine).answers == [a * b % P256.p for a, b in pairs]
    assert run("field-div", rows, on=engine).answers == [a * pow(b, -1, P256.p) % P256.p for a, b in pairs]


@pytest.mark.parametrize(
    ("op", "row", "needed"),
    [
        ("mul", {"k": 2, "curve": "brainpoolP256r1"}, "brainpoolP256r1 needs the p of brainpoolP256r1"),
        ("validate", {"px": 1, "py": 2, "curve": "secp256k1"}, "the p of secp256k1"),
        ("field-mul", {"a": 2, "b": 3, "m": P256.n}, "the n of P-256"),
        ("field-add", {"a": 2, "b": 3, "m": 97}, "needs 0x61"),
        ("sign", {"d": 5, "hash": "sha256", "msg": "00"}, "the n of P-256"),
        ("verify", {"digest": "00" * 32, "qx": P256.gx, "qy": P256.gy, "r": 1, "s": 1}, "the n of P-256"),
        ("x25519", {"k": "11" * 32, "u": "09" + "00" * 31}, "the p of Curve25519"),
    ],
)
def test_it_refuses_every_other_modulus_by_name(op, row, needed):
    ran = run(op, [row], on=SPECIAL)
    assert (ran.status, ran.answers) == (1, ["unsupported-modulus"])
    assert needed in ran.rows[0]["error"]["message"]


@pytest.mark.full
def test_a_lane_that_lists_n_signs(tmp_path, monkeypatch):
    folder = plugged.copy("starter", tmp_path / "mine", monkeypatch)
    plugged.edit(folder / "multiplier.toml", '# moduli = ["P-256"]', 'moduli = ["secp256r1", "p256:N"]')
    rows = [
        {"d": 5, "hash": "sha256", "msg": "00"},
        {"d": 5, "hash": "sha256", "msg": "00", "curve": "P-224"},
    ]
    assert run("sign", rows, on="mine-x4-256").answers == [
        run("sign", rows[:1]).answers[0],
        "unsupported-modulus",
    ]


@pytest.mark.full
def test_a_sweep_reuses_a_result_until_the_lane_is_edited(tmp_path, monkeypatch):
    folder = plugged.copy("p256", tmp_path / "mine", monkeypatch)
    spec = tmp_path / "spec.toml"
    spec.write_text('engines = ["mine-x1-256"]\ncurves = ["P-256", "secp256k1"]\nflows = ["none"]')
    first, again = (curvebench("sweep", spec, "--json") for _ in range(2))
    plugged.edit(folder / "lane.v", "age[4:1] == 0", "~|age[4:1]")
    (one,), (same,), (other,) = first.rows, again.rows, curvebench("sweep", spec, "--json").rows
    assert "skipping mine-x1-256 secp256k1" in first.err
    assert [row["reused"] for row in (one, same, other)] == [False, True, False]
    assert one["result"]["lane_hash"] != other["result"]["lane_hash"]


def in_systemverilog(folder):
    """The starter with a package, which a file that sorts before it uses, and with an active-high reset."""
    text = (folder / "lane.v").read_text().replace("always @(", "always_ff @(").replace("reg ", "logic ")
    text = text.replace("rst_n", "rst").replace("!rst)", "rst)").replace("rst &&", "!rst &&")
    (folder / "lane.sv").write_text(text.replace("left <= left - 1", "left <= steps::fewer(left)"))
    (folder / "steps.sv").write_text(
        "package steps;\n  function automatic logic [9:0] fewer(input logic [9:0] n);\n"
        "    fewer = n - 1;\n  endfunction\nendpackage\n"
    )
    plugged.edit(folder / "multiplier.toml", '["lane.v"]', '["steps.sv", "lane.sv"]')
    plugged.edit(folder / "multiplier.toml", 'reset_n = "rst_n"', 'reset = "rst"')


@pytest.mark.full
def test_a_lane_in_systemverilog_is_checked_mapped_and_exported(tmp_path, monkeypatch):
    in_systemverilog(plugged.copy("starter", tmp_path / "mine", monkeypatch))
    assert "as Yosys maps it" in curvebench("check", "mine").out
    assert curvebench("export", "--engine", "mine-x4-256", "--bus", "axi", "--out", "core").status == 0
    assert "lane.sv: {file_type: systemVerilogSource}" in (tmp_path / "core/curvebench.core").read_text()
    subprocess.run(["make", "-s", "-C", "core", "build/board.o"], check=True)


@pytest.mark.full
def test_an_engine_that_cannot_sign_exports_its_other_operations(tmp_path):
    assert curvebench("export", "--engine", SPECIAL, "--bus", "axi", "--out", "core").status == 0
    images = {file.stem for file in (tmp_path / "core/images").glob("*.cbi")}
    assert images >= {"keygen", "ecdh"} and not images & {"sign", "verify"}
    made = subprocess.run(["make", "-s", "-C", "core", "test"], check=True, capture_output=True, text=True)
    assert "ECDH" in made.stdout and made.stdout.endswith("Key is valid\n")


@pytest.mark.full
def test_faults_and_leakage_reach_a_plug_ins_registers():
    with Probe(build(rtl.engine(SPECIAL))) as probe:
        assert sum(store.bits for store in probe.stores if ".lane.lane_" in store.name) > 1000
    (faults,) = curvebench("faults", "--engine", SPECIAL, "--op", "keygen", "--trials", 60, "--json").rows
    assert faults["wrong"] == 0 < faults["refused"]
    options = ("--no-protect", "--traces", 200, "--window", "0:4000", "--json")
    assert curvebench("leakage", "--engine", SPECIAL, *options).rows[0]["leaking_cycles"] > 0
