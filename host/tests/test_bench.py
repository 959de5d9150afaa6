"""`curvebench bench`, and the functions behind it."""

import json
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from curvebench import bench, curves, programs, rtl, sim
from curvebench.bench import batch
from curvebench.bench.models import BenchRequest, CurveParameters
from curvebench.compiler import EngineInfo
from curvebench.device import Device
from curvebench.device.device import HARNESS
from curvebench.errors import CurveBenchError
from curvebench.store import Store
from support import tiny
from support.command import ENGINE, curvebench
from support.programs import multiplication

CYCLES_ONLY = ("--flow", "none", "--json")
NO_AREA = "luts ffs dsps brams fmax_mhz latency_us ops_per_s ops_per_s_per_klut ops_per_s_per_dsp"


@pytest.fixture(autouse=True)
def empty_store(tmp_path, monkeypatch):
    monkeypatch.setenv("CURVEBENCH_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("CURVEBENCH_LINK_COMMAND", raising=False)


@pytest.fixture
def small_curve(tmp_path):
    """The options for a user's curve on which a job is short."""
    return "--curve", tiny.write(max(tiny.CURVES, key=lambda curve: curve.n), tmp_path)


def stored():
    with Store.open() as store:
        return list(store.results())


def measured(*options):
    ran = curvebench("bench", *options)
    assert ran.status == 0, ran.err
    (result,) = ran.rows
    return result


def refusal(*options):
    ran = curvebench("bench", *options)
    assert (ran.status, ran.out, stored()) == (2, "", [])
    return ran.err


def link_to(name):
    return shlex.quote(str(sim.build_model(rtl.design_rtl(rtl.cluster(name)), HARNESS)))


def test_an_engine_is_measured_verified_and_stored():
    result = measured("--engine", ENGINE, "--curve", "secp256r1", "--coords", "Jacobian", *CYCLES_ONLY)
    verilog = rtl.design_rtl(rtl.engine(ENGINE))
    program = multiplication(
        curves.named("P-256"), programs.ProgramChoice("jacobian"), EngineInfo.parse(verilog.descriptions[0])
    )
    assert (result["curve"], result["coords"], result["constant_time"]) == ("P-256", "jacobian", True)
    assert (result["op"], result["protect"], result["cycles"]) == ("mul", False, program.cycles())
    assert [result[field] for field in NO_AREA.split()] == [None] * 9
    provenance = result["provenance"]
    assert provenance["verilog_hash"] == verilog.digest
    assert provenance["program_hash"] == program.digest

    (kept,) = stored()
    assert sum(phase.cycles for phase in kept.detail.phases) == kept.cycles == result["cycles"]
    (load,) = kept.detail.loads
    assert load.jobs == 4
    assert load.busy_cycles < 4 * kept.interval < 1.01 * load.busy_cycles
    assert kept.detail.timelines
    assert all(0 < line.lower_bound <= line.cycles and line.slots for line in kept.detail.timelines)


def test_the_stored_command_repeats_a_variable_time_run_and_another_seed_does_not():
    options = ("--engine", ENGINE, "--curve", "P-192", "--method", "double-add", "--randomise", *CYCLES_ONLY)
    first = measured(*options, "--seed", 7)
    again = measured(*shlex.split(first["provenance"]["command"])[2:], "--json")
    assert (first["constant_time"], first["verified"], again["randomise"]) == (False, 8, True)
    assert (again["cycles"], again["interval"]) == (first["cycles"], first["interval"])
    assert measured(*options)["cycles"] != first["cycles"]


def test_a_mixed_cluster_keeps_every_engine_busy():
    # On a toy curve, moving the operands of seven jobs takes as long as one job runs.
    result = measured("--cluster", "mixed-256", "--curve", "secp160r1", *CYCLES_ONLY)
    loads = result["detail"]["loads"]
    assert (result["kind"], result["engines"], result["multiplier"]) == ("cluster", 3, None)
    # Each engine has one context, so no op is run alone beside the batch.
    assert (result["verified"], result["interleaved"]) == (sum(load["jobs"] for load in loads), 0)
    assert len({load["jobs"] for load in loads}) > 1
    # An engine that stood idle for as long as one of its jobs takes could have run another.
    assert all(load["idle_cycles"] < load["busy_cycles"] / load["jobs"] for load in loads)
    # Moving and wiping operands aside, the batch has the throughput that its plan aims for.
    achieved = sum(load["jobs"] for load in loads) / max(load["busy_cycles"] for load in loads)
    assert achieved >= batch.BUSY_ENOUGH * sum(load["jobs"] / load["busy_cycles"] for load in loads)
    assert result["interval"] < result["cycles"] / 2.5


def test_a_link_command_names_its_own_design(small_curve, monkeypatch):
    direct = measured("--cluster", "mixed-256", *small_curve, *CYCLES_ONLY)
    monkeypatch.setenv("CURVEBENCH_LINK_COMMAND", link_to("mixed-256"))
    linked = measured(*small_curve, *CYCLES_ONLY)
    assert (linked["design"], linked["cycles"]) == ("mixed-256", direct["cycles"])
    assert linked["provenance"]["verilog_hash"] is None
    assert link_to("mixed-256") not in str(linked)

    one = measured("--engine", ENGINE, *small_curve, *CYCLES_ONLY)
    assert [load["engine"] for load in one["detail"]["loads"]] == [ENGINE]
    assert one["interval"] > one["cycles"]
    assert "not imm-x1-256" in curvebench("bench", "--engine", "imm-x1-256").err


def test_one_broken_line_of_a_multiplier_fails_the_run_and_stores_nothing(tmp_path, monkeypatch):
    sound = rtl.design_rtl(rtl.engine(ENGINE))
    (lane,) = (file for file in sound.files if file.name.startswith("mkLane_"))
    assert lane.read_text().count("assign product =") == 1
    copy = tmp_path / lane.name
    copy.write_text(lane.read_text().replace("assign product =", "assign product = 1'b1 ^"))
    broken = replace(sound, files=tuple(copy if file == lane else file for file in sound.files))
    monkeypatch.setattr(rtl, "design_rtl", lambda *_: broken)
    assert "disagrees with the reference" in refusal("--engine", ENGINE, *CYCLES_ONLY)


def test_a_single_wrong_point_fails_the_run(small_curve, monkeypatch):
    run = Device.run

    def negate_last(device, tasks, **options):
        *outcomes, last = run(device, tasks, **options)
        x, y = last.values
        return [*outcomes, replace(last, values=(x, tasks[0].kernel.modulus - y))]

    monkeypatch.setattr(Device, "run", negate_last)
    assert "a wrong result [mismatch]" in refusal("--engine", ENGINE, *small_curve, *CYCLES_ONLY)


def test_a_bare_multiplier_has_area_a_clock_and_a_fit():
    options = ("--multiplier", "ssmm", "--bits", 256, "--device", "xc7z020")
    result = measured(*options, "--json")
    assert (result["kind"], result["flow"], result["flow_label"]) == ("multiplier", "xc7", "logic only")
    assert (result["dsps"], result["ops_per_s_per_dsp"], result["curve"]) == (0, None, None)
    assert 256 <= result["cycles"] <= 258
    assert result["latency_us"] == pytest.approx(result["cycles"] / result["fmax_mhz"])
    assert result["detail"]["critical_path"][-1]["arrival_ns"] == pytest.approx(1000 / result["fmax_mhz"])
    assert result["device_fit"]["engines_that_fit"] == 53_200 // result["luts"]
    assert "mkLane_ssmm_256.stat.json" in stored()[0].detail.reports

    table = [line.split() for line in curvebench("bench", *options).out.splitlines()]
    assert ["LUTs", f"{result['luts']:,}"] in table
    assert ["Flow", "xc7", "(logic", "only)"] in table
    assert ["dsps", "0", "220", "0.0%"] in table


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "exactly one of"),
        (f"--engine {ENGINE} --multiplier ssmm", "exactly one of"),
        ("--engine qpipe-256", "unknown engine"),
        (f"--engine {ENGINE} --curve P-384", "P-384 needs 384 bits"),
        (f"--engine {ENGINE} --curve P-257", "P-257"),
        (f"--engine {ENGINE} --coords coz --method window", "only with the ladder"),
        (f"--engine {ENGINE} --flow quartus", "no flow 'quartus'"),
        (f"--engine {ENGINE} --bits 256", "only a bare multiplier"),
        (f"--engine {ENGINE} --seed -1", "the seed"),
        (f"--engine {ENGINE} --device XC2000", "no device 'XC2000'"),
        (f"--engine {ENGINE} --device XC7Z020 --flow none", "needs area"),
        (f"--engine {ENGINE} --route-seed 2", "only the flow xc7-routed"),
        (f"--engine {ENGINE} --flow xc7-routed --route-seed 0", "the route seed"),
        (
            f"--engine {ENGINE} --flow xc7-routed --device XC7Z045",
            "does not know the XC7Z045; choose XC7Z010",
        ),
        ("--multiplier ssmm", "--bits"),
        ("--multiplier ssmm --bits 9999", "outside the range"),
        ("--multiplier ssmm --bits 256 --curve P-256", "takes no curve"),
        ("--link-command false", "link"),
    ],
)
def test_an_impossible_request_is_refused_with_its_cause(options, cause):
    assert cause in refusal(*options.split(), "--json")


def test_check_needs_a_design_and_builds_nothing(monkeypatch):
    monkeypatch.delattr(rtl, "design_rtl")
    bench.check(BenchRequest(kind="cluster", design="mixed-521", curve="P-521"))
    with pytest.raises(CurveBenchError, match="unknown cluster"):
        bench.check(BenchRequest(kind="cluster", design=""))


def test_the_content_key_ignores_spelling_and_nothing_else(monkeypatch):
    request = BenchRequest(kind="engine", design=ENGINE, curve="P-256", coords="coz")

    def key(**changes):
        return bench.content_key(request.model_copy(update=changes))

    assert key() == key(kind="cluster", design=ENGINE.upper(), curve="prime256v1", coords="CoZ")
    changes = {"design": "ssmm-x4-256", "curve": "secp256k1", "coords": None, "flow": "none", "seed": 2}
    keys = {key(), key(randomise=True), *(key(**{name: value}) for name, value in changes.items())}
    edited = replace(rtl.design_rtl(rtl.engine(ENGINE)), digest="other Verilog")
    monkeypatch.setattr(rtl, "design_rtl", lambda *_: edited)
    assert len(keys | {key()}) == len(changes) + 3


def test_a_curve_is_its_parameters_and_a_program_its_image():
    default = BenchRequest(kind="engine", design=ENGINE, curve="secp160r1", flow="none")
    numbers = {
        name: f"{getattr(curves.named('secp160r1'), name):x}"
        for name in ["p", "a", "b", "gx", "gy", "n", "h"]
    }
    chosen = bench.count(default)
    alike = [
        {"curve": CurveParameters(name="mine", **numbers)},
        {"coords": chosen.coords, "method": chosen.method},
    ]
    assert {bench.content_key(default.model_copy(update=each)) for each in alike} == {
        bench.content_key(default)
    }
    assert bench.inputs(default) == chosen.inputs


def test_the_command_of_a_run_on_a_curve_file_needs_no_file(small_curve, monkeypatch):
    first = measured("--engine", ENGINE, *small_curve, *CYCLES_ONLY)
    small_curve[1].unlink()
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    again = json.loads(subprocess.check_output(f"{first['provenance']['command']} --json", shell=True))
    assert (again["request"], again["cycles"]) == (first["request"], first["cycles"])


@pytest.mark.full
def test_a_cluster_is_its_engines_and_little_more(small_curve):
    one = measured("--engine", ENGINE, *small_curve, "--json")
    four = measured(*small_curve, "--link-command", link_to(f"4*{ENGINE}"), "--json")
    assert 0 < one["divider_luts"] < one["luts"] == sum(m["luts"] for m in one["detail"]["modules"])
    assert (four["dsps"], four["divider_luts"]) == (4 * one["dsps"], 4 * one["divider_luts"])
    assert 3 * one["luts"] < four["luts"] <= 4 * one["luts"]
    assert (
        "holds 4 of" in curvebench("bench", "--engine", ENGINE, "--link-command", link_to(f"4*{ENGINE}")).err
    )


@pytest.mark.full
def test_a_waveform_starts_with_the_job(tmp_path):
    path = tmp_path / "a job.vcd"
    bench.waveform(BenchRequest(kind="engine", design=ENGINE), path)
    header, _, changes = path.read_text().partition("$enddefinitions")
    busy = next(words[3] for words in map(str.split, header.splitlines()) if words[4:5] == ["busy"])
    assert f"1{busy}" in changes.partition("\n#1\n")[0].splitlines()
    assert "\n#1999\n" in changes
