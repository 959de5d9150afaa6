"""Links that die, stall or speak something else."""

import shlex
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from curvebench import curves, programs, rtl
from curvebench.compiler import Microprogram
from curvebench.device import Device, Outcome
from curvebench.device.protocol import Kind, Request
from curvebench.errors import CurveBenchError
from support.cluster import MIXED, TWINS, faulty, model
from support.command import ENGINE, run

TASKS = [programs.field("mul", 101, a, 7) for a in range(40)]


def running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


def assert_nothing_is_left(folder):
    pids = Path(folder, "pids").read_text().split()
    assert len(pids) == 3
    for _ in range(600):
        if not any(map(running, pids)):
            return
        time.sleep(0.1)
    pytest.fail("a process of the link is still running")


@pytest.mark.parametrize(("pauses", "rate"), [(True, 20_000), (False, 1_000)])
def test_a_simulator_that_runs_freely_is_given_longer(pauses, rate, tmp_path, monkeypatch):
    """Connectal's runs some 8,000 cycles a second with one engine, and fewer with several."""
    with Device.open(None, link_command=faulty(tmp_path, "die")) as device:
        limits, exchange = [], device.link.exchange
        monkeypatch.setattr(device.link, "clock_pauses", pauses)
        monkeypatch.setattr(
            device.link, "exchange", lambda *given: limits.append(given[1]) or exchange(*given)
        )
        (outcome,) = device.run(TASKS[:1])
        assert 1 <= (limits[0] - 30 + 1e-9) * rate / outcome.cycles / len(device.engines) <= 4


def refusal(command, design=None):
    with pytest.raises(CurveBenchError) as caught:
        Device.open(design, link_command=command)
    return caught.value


@pytest.mark.parametrize(
    ("fault", "code", "cause"),
    [
        ("die", "link-died", "status 1: the cable came out"),
        ("stall", "link-stalled", "silent for 3 s"),
        ("babble", "protocol", "answers no request"),
    ],
)
def test_a_failure_in_mid_batch_keeps_the_finished_results(fault, code, cause, tmp_path, monkeypatch):
    with Device.open(None, link_command=faulty(tmp_path, fault)) as device:
        device.prepare(TASKS[0])
        if fault == "stall":
            monkeypatch.setattr(device, "_patience", 3)
        (tmp_path / "armed").touch()
        results = device.run(TASKS)
        kept = {a: result.values for a, result in enumerate(results) if isinstance(result, Outcome)}
        errors = [result for result in results if isinstance(result, CurveBenchError)]
        assert len(kept) == 4 and all(values == (a * 7 % 101,) for a, values in kept.items())
        assert len(errors) == 36 and all(error.code == code and cause in error.message for error in errors)
        assert_nothing_is_left(tmp_path)
        assert [result.code for result in device.run(TASKS[:1])] == ["link-died"]


def test_a_killed_host_leaves_no_process_behind(tmp_path):
    script = (
        "import sys; from curvebench.device import Device; d = Device.open(None, link_command=sys.argv[1])"
    )
    command = [sys.executable, "-c", script + "; print(flush=True); input()", faulty(tmp_path, "stall")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        assert host.stdout.readline() == b"\n"
        assert all(map(running, (tmp_path / "pids").read_text().split()))
        host.kill()
    assert_nothing_is_left(tmp_path)


@pytest.mark.parametrize(("fault", "version"), [("version", 99), ("unchecked", 1)])
def test_another_protocol_version_is_named(tmp_path, fault, version):
    error = refusal(faulty(tmp_path, fault))
    assert error.code == "protocol-version"
    assert f"speaks link protocol {version}, and this host only protocol 3" in error.message
    assert_nothing_is_left(tmp_path)


@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        ("yes", "protocol", "does not speak"),
        ("echo hi", "protocol", "does not speak"),
        ("true", "link-died", "status 0"),
        ("sh -c 'echo no route >&2; exit 255'", "link-died", "status 255: no route"),
        ("./absent", "link-failed", "cannot start ./absent"),
        ("'open", "link-failed", "unreadable"),
        (" ", "link-failed", "empty"),
    ],
)
def test_a_command_that_is_no_link_is_refused(command, code, cause):
    error = refusal(command)
    assert error.code == code and cause in error.message


@pytest.mark.parametrize(
    ("seconds", "code"),
    [("0.2", "link-stalled"), ("0", "bad-setting"), ("nan", "bad-setting"), ("1m", "bad-setting")],
)
def test_the_time_limit_can_be_set(seconds, code, monkeypatch):
    monkeypatch.setenv("CURVEBENCH_LINK_TIMEOUT", seconds)
    assert refusal("sleep 600").code == code


def test_the_far_end_says_whether_it_is_a_board(tmp_path):
    with Device.open(None, link_command=shlex.quote(model(TWINS))) as device:
        assert device.simulated
    with Device.open(None, link_command=faulty(tmp_path, "board")) as device:
        assert not device.simulated
    assert_nothing_is_left(tmp_path)


def test_a_frame_s_count_is_bounded():
    with subprocess.Popen(
        model(TWINS), stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as harness:
        harness.stdin.write((1 << 30).to_bytes(4, "little"))
        harness.stdin.flush()
        assert b"too large" in harness.stderr.read()


def test_a_link_must_hold_the_design_that_is_named():
    error = refusal(shlex.quote(model(TWINS)), rtl.cluster("4*qpipe-x1-256"))
    assert error.code == "unknown-engine" and "not 4*qpipe-x1-256" in error.message


def test_one_engine_of_a_link_can_be_named():
    rows = [{"px": 1, "py": 1}, {"px": 2**256, "py": 1}]  # The host refuses the second by itself.
    ran = run("validate", rows, "--link-command", shlex.quote(model(MIXED)), on=ENGINE)
    assert [(row["valid"], row["engine"]) for row in ran.rows] == [(False, ENGINE)] * 2


@pytest.mark.parametrize(("predicted", "code"), [(1, "engine-hung"), (1_000_000, "engine-fault")])
def test_jobs_that_miss_their_predicted_cycles_give_no_value_and_the_link_goes_on(
    predicted, code, monkeypatch
):
    curve = curves.named("P-192")  # Its jobs outlast the least limit that a job can be given.
    tasks = [programs.multiply(curve, programs.ProgramChoice(), k, *curve.generator) for k in range(1, 7)]
    with Device([model(TWINS)]) as device:
        with monkeypatch.context() as patch:
            patch.setattr(Microprogram, "cycles", lambda *_: predicted)
            assert [result.code for result in device.run(tasks)] == [code] * len(tasks)
        assert [result.values for result in device.run(TASKS[:2])] == [(0,), (7,)]


def test_secrets_stay_out_of_reprs():
    secret = 0x5EC2E7
    shown = repr([replace(TASKS[0], scalar=secret, inputs=(secret,)), Request(Kind.JOB, (0,), [secret])])
    assert str(secret) not in shown
