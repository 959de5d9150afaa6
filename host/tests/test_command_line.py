"""`engines` and `run` as commands: their output, exit statuses, and behaviour when things go wrong."""

import json
import shlex
import signal
import subprocess
import sys
import time

import pytest

from curvebench import curves, rtl, sim
from curvebench.cli import common
from curvebench.curves import reference
from curvebench.device import Device, Outcome
from curvebench.device.device import HARNESS
from curvebench.errors import CurveBenchError
from curvebench.jobs.rows import ROWS_PER_BATCH
from curvebench.ops import points
from support import tiny
from support.command import ENGINE, curvebench, json_lines, run

TINY = tiny.BY_NAME["minus3"]
COMMAND = [sys.executable, "-m", "curvebench.cli"]

# A link that passes on the first N bytes of the simulator's answers, and then dies.
DYING_LINK = """
import os, subprocess, sys
left, model = int(sys.argv[1]), subprocess.Popen(sys.argv[2:], stdout=subprocess.PIPE)
while left and (data := os.read(model.stdout.fileno(), left)):
    left -= os.write(1, data)
model.kill()
"""


@pytest.fixture(scope="module")
def simulator():
    return str(sim.build_model(rtl.design_rtl(rtl.engine(ENGINE)), HARNESS))


@pytest.fixture
def tiny_curve(tmp_path):
    return "--curve", str(tiny.write(TINY, tmp_path))


def multiples(curve, scalars):
    return [reference.multiply(curve, k, curve.generator) for k in scalars]


def test_engines_lists_the_catalogue():
    listed = {engine["name"]: engine for engine in json.loads(curvebench("engines", "--json").out)}
    assert list(listed) == [*rtl.catalogue().engines, "p256-x1-256", "p256-x4-256"]
    qpipe = listed[ENGINE]
    assert 35 <= qpipe.pop("mul_latency") <= 37
    assert qpipe == {"name": ENGINE, "multiplier": "qpipe", "lanes": 1, "bits": 256, "mul_interval": 29}
    assert all(name in curvebench("engines").out for name in (ENGINE, "mixed-256"))


def test_a_result_has_exactly_the_promised_fields():
    ran = run("mul", [{"k": 2}, {"k": 0}, {"k": 2, "curve": "SECP256K1", "engine": "ignored on one engine"}])
    assert (ran.status, list(ran.rows[0])) == (0, ["x", "y", "infinity", "cycles", "engine"])
    assert ran.answers == multiples(curves.named("P-256"), [2, 0]) + multiples(curves.named("secp256k1"), [2])
    assert ran.rows[0]["cycles"] == ran.rows[1]["cycles"] > 0
    assert {row["engine"] for row in ran.rows} == {ENGINE}


@pytest.fixture
def phases(monkeypatch):
    """The moduli of the jobs that each call of `Device.run` finished, and their cycles."""
    calls, device_run = [], Device.run

    def spy(device, tasks, **options):
        outcomes = device_run(device, tasks, **options)
        pairs = zip(tasks, outcomes, strict=True)
        calls.append(
            [(task.kernel.modulus, done.cycles) for task, done in pairs if isinstance(done, Outcome)]
        )
        return outcomes

    monkeypatch.setattr(Device, "run", spy)
    return calls


def test_each_protocol_operation_is_one_job(phases):
    curve, message = curves.named("P-256"), {"hash": "SHA-1", "msg": ""}
    (key,), (signed,) = run("keygen", [{"d": 7}]).rows, run("sign", [{**message, "d": 7}]).rows
    (shared,) = run("ecdh", [{"k": 7, "px": curve.gx, "py": curve.gy}]).rows
    (verified,) = run("verify", [{**message, **signed, "qx": key["x"], "qy": key["y"]}]).rows
    assert list(key) == ["x", "y", "cycles", "engine"]
    assert (shared["x"], verified["valid"]) == (key["x"], True)
    rows = (key, signed, shared, verified)
    assert [[cycles for _, cycles in phase] for phase in phases] == [[row["cycles"]] for row in rows]
    assert not any("fallback" in row for row in rows)


def test_a_fallback_says_so_sums_its_jobs_and_changes_modulus_once_per_phase(phases, tiny_curve):
    good = {"digest": "08", "qx": TINY.gx, "qy": TINY.gy, "r": 1, "s": 2}
    rows = run("verify", [good] * 3, *tiny_curve).rows
    assert [(row["valid"], row["fallback"]) for row in rows] == [(True, True)] * 3
    moduli = [{modulus for modulus, _ in phase} for phase in phases]
    assert moduli == [set(), *[{TINY.n}, {TINY.p}, {TINY.p}, {TINY.p}, {TINY.n}] * 2]
    assert sum(row["cycles"] for row in rows) == sum(cycles for phase in phases for _, cycles in phase)
    table = curvebench(
        "run", "-", "--engine", ENGINE, "--op", "verify", *tiny_curve, stdin=json_lines([good])
    )
    assert f"{ENGINE} (fallback)" in table.out


def test_rows_show_their_own_cycles_whether_or_not_they_share_an_engine():
    alone, together = (
        run("mul", [{"k": 2}, {"k": 3}], "--no-protect", option, on="fastest-256")
        for option in ("--no-interleave", "--interleave")
    )
    assert together.rows == alone.rows and len(alone.answers) == 2


def test_the_table_labels_variable_time_and_lists_refusals(tiny_curve):
    def table(method):
        options = "--engine", ENGINE, "--coords", "jacobian", "--method", method, *tiny_curve
        return curvebench("run", "-", *options, stdin="Keys\nk\n1\n1.5E+20\n")

    ran = table("double-add")
    assert ran.status == 1
    assert ran.out.splitlines()[1].split()[:4] == ["1", "1", "b", "false"]
    assert "row 2 (line 4): k is not hex: a spreadsheet" in ran.out
    assert "double-add is variable-time" in ran.out
    assert "variable-time" not in table("ladder").out


def test_randomised_coordinates_give_the_same_points(tiny_curve):
    scalars = range(ROWS_PER_BATCH + 3)
    assert run("mul", [{"k": k} for k in scalars], "--randomise", *tiny_curve).answers == multiples(
        TINY, scalars
    )


def test_a_row_can_choose_its_engine_in_a_cluster(tiny_curve):
    names = [str(name) for name in rtl.cluster("mixed-256").engines]
    rows = [{"k": 5, "engine": name.upper()} for name in [*names, "imm-x1-256"]]
    ran = run("mul", rows, *tiny_curve, on="mixed-256")
    assert ran.answers == [*multiples(TINY, [5, 5, 5]), "unknown-engine"]
    assert [row["engine"] for row in ran.rows[:3]] == names


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("- --engine qpipe-256", "qpipe-256"),
        ("- --cluster mixed", "mixed"),
        ("-", "--engine"),
        (f"- --engine {ENGINE} --cluster mixed-256", "exactly one"),
        (f"- --engine {ENGINE} --op divide", "unknown op"),
        (f"- --engine {ENGINE} --curve P-255", "unknown curve"),
        (f"- --engine {ENGINE} --curve absent.json", "cannot read absent.json"),
        (f"- --engine {ENGINE} --coords polar", "unknown coords"),
        (f"- --engine {ENGINE} --coords coz --method window", "ladder"),
        (f"absent.csv --engine {ENGINE}", "cannot read absent.csv"),
        (f". --engine {ENGINE}", "cannot read ."),
        ("- --link-command ./absent", "absent"),
    ],
)
def test_when_nothing_can_run_one_line_says_why(arguments, cause):
    ran = curvebench("run", *arguments.split(), "--json", stdin='{"k": "1"}')
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


def test_a_link_command_needs_no_engine_and_is_not_shown(simulator, tiny_curve, monkeypatch):
    monkeypatch.setenv("CURVEBENCH_LINK_COMMAND", shlex.quote(simulator))
    assert curvebench("run", "-", "--json", *tiny_curve, stdin="k\n3").answers == multiples(TINY, [3])
    assert simulator not in "".join(curvebench("run", "--help").out.split())


def test_results_finished_before_the_link_died_are_printed(simulator, tiny_curve):
    link = shlex.join([sys.executable, "-c", DYING_LINK, "6000", simulator])
    scalars = range(3 * ROWS_PER_BATCH)
    ran = run("mul", [{"k": k} for k in scalars], "--link-command", link, *tiny_curve)
    finished = sum("error" not in row for row in ran.rows)
    assert 0 < finished < len(ran.rows) == len(scalars)
    assert ran.answers[:finished] == multiples(TINY, scalars)[:finished]
    assert ran.status == 1


@pytest.mark.parametrize(("ending", "status"), [("interrupt", 130), ("close", common.PIPE_CLOSED)])
def test_ctrl_c_and_a_closed_pipe_end_quietly(ending, status, simulator, tiny_curve, tmp_path):
    (tmp_path / "jobs").write_text(json_lines([{"k": 1}] * 20_000))
    command = [
        *COMMAND,
        "run",
        tmp_path / "jobs",
        "--link-command",
        shlex.quote(simulator),
        "--json",
        *tiny_curve,
    ]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job inherits SIG_IGN.
    ) as process:
        assert json.loads(process.stdout.readline())["x"] == "1"
        if ending == "interrupt":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert all(line.startswith(b"curvebench: ") for line in process.stderr)
    assert process.returncode == status


def test_long_work_is_reported_in_a_log(capsys, monkeypatch):
    monkeypatch.setattr(common, "_QUIET_SECONDS", 0.01)
    with common.progress() as progress:
        progress("Building", 0.5)
        for _ in range(3000):
            if logged := capsys.readouterr().err:
                break
            time.sleep(0.01)
    assert logged == "curvebench: Building (50%)\n"


@pytest.mark.parametrize(
    ("k", "values", "status"),
    [
        (1, (0, 0), {"infinity"}),
        (TINY.n, (1, 11), set()),
        (1, (0, 0), {"fault"}),
        (1, (0, 0), set()),
        (1, (1 + TINY.p, 11), set()),
    ],
)
def test_a_result_that_cannot_be_right_is_withheld(k, values, status):
    with pytest.raises(CurveBenchError) as refusal:
        points.product(TINY, k, Outcome(values, frozenset(status), 1, ENGINE))
    assert refusal.value.code == "fault"
