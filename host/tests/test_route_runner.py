"""How a router's run ends, with shell scripts in its place."""

import psutil
import pytest

from curvebench import flows
from curvebench.errors import CurveBenchError
from curvebench.flows.routed import runner

SPIN = "echo started; while :; do :; done"
USED = "echo 'Info:  DSP48E1:  {}/  220  100%'; echo 'ERROR: no room.'; exit 255"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("CURVEBENCH_CACHE", str(tmp_path / "cache"))

    def run(script, progress=lambda *_: None):
        runner.run(["sh", "-c", script], tmp_path, "mkX", "XC7Z020", progress)

    return run


def failure(run, script):
    with pytest.raises(CurveBenchError) as raised:
        run(script)
    return raised.value


def test_time_spent_waiting_does_not_count(run, tmp_path, monkeypatch):
    monkeypatch.setenv(runner.LIMIT_VARIABLE, "0.01")
    run("sleep 1.5; echo routed")
    assert (tmp_path / runner.LOG).read_text() == "routed\n"


def test_a_shortened_run_is_no_verdict_and_keeps_its_log(run, tmp_path, monkeypatch):
    monkeypatch.setenv(runner.LIMIT_VARIABLE, "0.01")
    error = failure(run, SPIN)
    (log,) = (tmp_path / "cache" / "logs").iterdir()
    assert (error.code, flows.verdict(error), log.read_text()) == ("route-timeout", None, "started\n")
    assert str(log) in error.message
    assert "did not route" not in error.message


def test_a_run_that_had_its_full_time_did_not_route(run, monkeypatch):
    monkeypatch.delenv(runner.LIMIT_VARIABLE, raising=False)
    assert runner.minutes() == 60
    monkeypatch.setattr(runner, "FULL_MINUTES", 0.01)
    assert flows.verdict(failure(run, SPIN)) == "mkX on the XC7Z020: it did not route in 0.01 CPU minutes"


@pytest.mark.parametrize(
    ("script", "code", "cause", "is_verdict"),
    [
        (USED.format(221), "does-not-fit", "221 of 220 DSP48E1", True),
        (USED.format(220), "router-gave-up", "gave up: no room. The log", True),
        ("echo 'ERROR: no chip database'; exit 255", "router-failed", "no chip database", False),
        ("kill -9 $$", "router-failed", "Killed", False),
    ],
)
def test_only_what_tells_of_the_design_is_a_verdict(run, script, code, cause, is_verdict):
    error = failure(run, script)
    assert (error.code, cause in error.message, bool(flows.verdict(error))) == (code, True, is_verdict)


def test_progress_follows_the_log_and_never_goes_back(run):
    passes = "".join(f"echo 'Info: iter=1 wires=9 overused={count}';" for count in (9000, 90, 200, 0))
    seen = []
    run(f"echo 'Info: Device utilisation:'; {passes}", lambda *step: seen.append(step))
    assert [step for step, _ in seen] == ["Routing mkX"] * 4
    first, second, third, last = (fraction for _, fraction in seen)
    assert 0 <= first < second == third < last == 1


def test_an_interrupt_ends_the_router(run, tmp_path):
    def interrupt(step, _):
        if step.startswith("Routing"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run("echo $$ > pid; echo 'iter=1 wires=9 overused=9'; exec sleep 600", interrupt)
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))
