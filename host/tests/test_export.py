"""`curvebench export`, judged as its user would: from the files alone."""

import json
import re
import struct
import subprocess
from dataclasses import replace

import pytest

from curvebench import curves, image, rtl, sim
from curvebench.curves import reference
from curvebench.device.device import HARNESS
from curvebench.errors import CurveBenchError
from curvebench.export import labelled
from support import tiny
from support.command import ENGINE, curvebench

LANE = ("--multiplier", "ssmm", "--bits", 256)


def export(folder, *options):
    ran = curvebench("export", "--out", folder, *options)
    assert ran.status == 0, ran.err
    return json.loads((folder / "design.json").read_text())


def words(path):
    return [int(line, 16) for line in path.read_text().split()]


def answer(folder, summary, job, size):
    """The last `size` words with which the exported Verilog answers the load and then `job`."""
    verilog = rtl.Rtl(summary["top"], tuple(folder / name for name in summary["files"]), "", ())
    sent, at, loads = words(folder / "load.hex"), 0, 0
    while at < len(sent):
        at, loads = at + 2 + (sent[at] >> 16 & 0xFFF), loads + 1
    command = [sim.build_model(verilog, HARNESS), "--stall", "5"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as model:
        model.stdin.write(struct.pack(f"<{len(sent) + len(job) + 1}I", len(sent) + len(job), *sent, *job))
        model.stdin.flush()
        # The greeting and each load's response are two words.
        model.stdout.read(8 * (1 + loads))
        return list(struct.unpack(f"<{size}I", model.stdout.read(4 * size)))


ON_ENGINE, K1 = ("--engine", ENGINE), curves.named("secp256k1")


@pytest.mark.parametrize(
    ("options", "curve", "method"),
    [
        ((*ON_ENGINE, "--method", "window"), K1, "window"),
        ((*ON_ENGINE, "--method", "window"), tiny.BY_NAME["zero"], "window"),
        ((*ON_ENGINE, "--method", "double-add"), tiny.COMBED, "double-add"),
        ((*ON_ENGINE, "--coords", "coz"), tiny.COMBED, "ladder"),
        ((*ON_ENGINE, "--no-protect"), tiny.COMBED, "ladder"),
        pytest.param(
            ("--engine", "rns-x1-256", "--coords", "hamburg"), tiny.COMBED, "ladder", marks=pytest.mark.full
        ),
        pytest.param(("--engine", "rns-x1-256", "--protect"), K1, "ladder", marks=pytest.mark.full),
        pytest.param(("--cluster", "mixed-256", "--method", "window"), K1, "window", marks=pytest.mark.full),
    ],
)
def test_the_exported_verilog_answers_the_exported_words_and_the_readme_s(
    tmp_path, monkeypatch, options, curve, method
):
    named = curve.name if curve.name in curves.names() else tiny.write(curve, tmp_path)
    summary = export(tmp_path, *options, "--curve", named)
    export(tmp_path, *options, "--curve", named)  # Nothing differs, so it needs no --force.
    expected = words(tmp_path / "response.hex")
    assert answer(tmp_path, summary, words(tmp_path / "job.hex"), len(expected)) == expected

    program = json.loads((tmp_path / "program.json").read_text())
    k, px, py, x, y = (int(program["job"][name], 16) for name in ("k", "px", "py", "x", "y"))
    assert reference.multiply(curve, k, (px, py)) == (x, y)
    assert expected[3] == program["job"]["cycles"]
    assert {each["method"] for each in program["programs"].values()} == {method}
    protected = method == "ladder" and "--no-protect" not in options
    assert summary["protected"] == {"mul.cbi": protected}
    said = "Protected against" if protected else "**Not protected** against"
    assert f"{said} power analysis: `mul.cbi`" in (tmp_path / "README.md").read_text()

    monkeypatch.chdir(tmp_path)
    by_hand, sending, reading = re.findall(r"```\w*(.*?)```", (tmp_path / "README.md").read_text(), re.DOTALL)
    example = {"response": expected}
    exec(by_hand, example)
    assert example["x"] == x
    exec(sending, example)
    example["response"] = answer(tmp_path, summary, example["words"], len(expected))
    exec(reading, example)
    assert example["point"] == reference.multiply(curve, 0x2A, curve.generator)


def test_each_further_curve_has_a_worked_job_of_its_own(tmp_path):
    files = [tiny.write(curve, tmp_path) for curve in (tiny.COMBED, tiny.BY_NAME["zero"], tiny.COMBED)]
    out = tmp_path / "out"
    summary = export(out, *ON_ENGINE, *(word for file in files for word in ("--curve", file)))
    (further,) = (out / "curves").iterdir()
    assert f"- `curves/{further.name}/`: zero" in (out / "README.md").read_text()
    for folder, curve in ((out, tiny.COMBED), (further, tiny.BY_NAME["zero"])):
        assert image.read(folder / "mul.cbi").group.p == curve.p
        assert f"x={curve.gx:#x}," in (folder / "README.md").read_text()
    expected = words(further / "response.hex")
    within = {**summary, "files": [out / name for name in summary["files"]]}
    assert answer(further, within, words(further / "job.hex"), len(expected)) == expected


def test_curves_are_labelled_once_and_never_alike():
    p256 = curves.named("P-256")
    odd = replace(K1, name='../"größe" */')
    assert labelled([p256, odd, replace(p256, name="mine")]) == {"p256": p256, "gre": odd}
    with pytest.raises(CurveBenchError, match="would both be named p256"):
        labelled([p256, replace(K1, name="p_256")])


def test_the_ports_are_listed(tmp_path):
    summary = export(tmp_path, "--engine", ENGINE)
    ports = {port["name"]: (port["direction"], port["bits"]) for port in summary["ports"]}
    assert (ports["link_request_put"], ports["idle"], len(ports)) == (("input", 32), ("output", 1), 10)


def test_the_timing_top_is_verilog_and_takes_the_options(tmp_path):
    export(tmp_path, *LANE, "--part", "XC7Z020CLG484-1", "--period", 6.25)
    script = (tmp_path / "vivado.tcl").read_text()
    assert "set part xc7z020clg484-1" in script
    assert "-period 6.250" in (tmp_path / "constraints.xdc").read_text()
    top = re.search(r"set top (\w+)", script)[1]
    lint = ["verilator", "--lint-only", "--no-timing", "--top-module", top, *tmp_path.glob("verilog/*.v")]
    subprocess.run(lint, check=True)


def test_a_changed_file_is_replaced_only_by_force(tmp_path):
    export(tmp_path, *LANE)
    export(tmp_path, *LANE)
    for name in ("constraints.xdc", "notes.txt"):
        (tmp_path / name).write_text("mine")
    (tmp_path / "design.json").unlink()

    ran = curvebench("export", "--out", tmp_path, *LANE)
    assert ran.status == 2
    assert "constraints.xdc" in ran.err
    assert (tmp_path / "constraints.xdc").read_text() == "mine"
    assert not (tmp_path / "design.json").exists()

    export(tmp_path, *LANE, "--force")
    assert "create_clock" in (tmp_path / "constraints.xdc").read_text()
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ((), "usage"),
        (("--multiplier", "ssmm"), "usage"),
        ((*LANE, "--curve", "P-256"), "usage"),
        ((*LANE, "--bus", "axi"), "usage"),
        (("--engine", ENGINE, "--bus", "apb"), "usage"),
        (("--engine", ENGINE, "--bus", "axi", "--curve", "P-521"), "too-wide"),
        (("--engine", ENGINE, "--curve", "P-521", "--curve", "P-256"), "too-wide"),
        (("--engine", ENGINE, "--curve", "P-256", "--curve", "P-192", "--board", "zedboard_ubuntu"), "usage"),
        (("--engine", "qpipe"), "unknown-engine"),
        (("--engine", ENGINE, "--curve", "P-521"), "too-wide"),
        ((*LANE, "--part", "xc7 [exit]"), "bad-part"),
        ((*LANE, "--period", "nan"), "bad-period"),
        ((*LANE, "--out", __file__), "cannot-write"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, monkeypatch, options, code):
    monkeypatch.chdir(tmp_path)
    ran = curvebench("export", *options)
    assert ran.status == 2
    assert f"[{code}]" in ran.err
    assert not list(tmp_path.iterdir())
