"""Jobs in real worker processes, with everything that can happen to them."""

import json
import signal

import pytest

from curvebench.sweep import Queue, Runner, claims, limits
from support.sweeping import alive, until, wait_gone
from support.sweeping import rig as rig


def test_failed_jobs_do_not_stop_a_sweep(rig):
    sweep = rig.submit("fails", "buggy", "dies", "fine")
    with Runner(rig.queue, workers=2):
        jobs = rig.finished(sweep)
    assert [(job.state, job.error and job.error.code, job.attempts) for job in jobs] == [
        ("failed", "mismatch", 1),
        ("failed", "internal-error", 1),
        ("failed", "worker-lost", 3),
        ("done", None, 1),
    ]
    assert "ZeroDivisionError: a bug" in rig.log(jobs[1].id)
    assert [(row.id, row.design) for row in rig.store.rows()] == [(jobs[3].result_id, "fine")]


def test_the_same_work_is_done_once_even_by_two_runners(rig):
    first, second = rig.submit("slow"), rig.submit("slow")
    with Runner(rig.queue, workers=1), Runner(rig.queue, workers=1):
        until(lambda: any("Waiting" in (rig.queue.job(job).step or "") for job in (1, 2)))
        rig.let_finish()
        jobs = rig.finished(first) + rig.finished(second) + rig.finished(rig.submit("slow"))
    assert rig.measured() == ["slow"]
    assert sorted(job.reused for job in jobs) == [False, True, True]
    assert {job.result_id for job in jobs} == {1}


def test_cancel_and_delete_end_the_whole_tree_and_no_other(rig):
    sweep = rig.submit("slow", "slow2")
    with Runner(rig.queue, workers=2):
        first, second = rig.tree("slow"), rig.tree("slow2")
        until(lambda: "noise on standard output" in rig.log(1) and rig.queue.job(1).fraction == 0.5)
        rig.queue.cancel_job(1)
        wait_gone(first)
        assert all(map(alive, second))
        assert rig.states(sweep) == ["cancelled", "running"]
        rig.queue.delete_job(2)
        wait_gone(second)
        rig.let_finish()
        rig.queue.retry_job(1)
        assert [job.state for job in rig.finished(sweep)] == ["done"]


def test_a_killed_worker_leaves_no_tool_and_its_job_runs_again(rig):
    sweep = rig.submit("slow")
    with Runner(rig.queue, workers=1):
        tree = rig.tree()
        tree[0].kill()
        wait_gone(tree)
        rig.let_finish()
        (job,) = rig.finished(sweep)
    assert (job.state, job.attempts) == ("done", 2)


@pytest.mark.parametrize(
    "how",
    [
        "interrupted",
        *(pytest.param(how, marks=pytest.mark.full) for how in ("killed", "killed with its worker")),
    ],
)
def test_the_command_resumes(rig, how):
    spec = rig.folder / "spec.toml"
    spec.write_text('engines = ["before", "slow", "fails", "after"]')
    command = ("sweep", str(spec), "--workers", "1", "--json")
    first = rig.cli(*command)
    tree = rig.tree()
    if how == "killed with its worker":
        # Stopped first, so that neither gets the chance to clean up after the other.
        tree[0].suspend()
        first.kill()
        first.wait()
        if alive(tree[0]):
            tree[0].kill()
        assert all(map(alive, tree[1:]))
    else:
        first.send_signal(signal.SIGTERM if how == "interrupted" else signal.SIGKILL)
        assert first.wait() == (130 if how == "interrupted" else -signal.SIGKILL)
        wait_gone(tree)
    rig.let_finish()
    second = rig.cli(*command)
    output, errors = second.communicate()
    assert not any(map(alive, tree))
    assert [json.loads(line)["state"] for line in output.splitlines()] == ["done", "done", "failed", "done"]
    assert rig.measured() == ["before", "slow", "slow", "fails", "after"]
    assert second.returncode == 1
    assert "resuming sweep 1" in errors
    assert "the oracle disagrees" in errors


def test_a_board_takes_only_its_own_jobs_and_one_at_a_time(rig):
    board = Queue(rig.store, "my-link --fast")
    ours, simulated = rig.submit("slow", "next", queue=board), rig.submit("other")
    with Runner(board, workers=2):
        rig.tree()
        assert claims.claim(rig.store.database, "another", "board", None) is None
        rig.let_finish()
        rig.finished(ours)
        again = rig.finished(rig.submit("next", queue=board))
    assert (rig.states(simulated), again[0].reused) == (["queued"], False)
    assert [row.variant for row in rig.store.rows()] == ["my-link --fast"] * 3


def test_a_stale_claim_changes_nothing_and_a_log_is_bounded(rig):
    rig.submit("a")
    stale = claims.claim(rig.store.database, "runner", "simulated", None)
    rig.queue.cancel_job(1)
    rig.queue.retry_job(1)
    fresh = claims.claim(rig.store.database, "runner", "simulated", None)
    for start in (0, 400):
        fresh.report("step", None, [str(number) for number in range(start, start + 400)])
    stale.give_back("late")
    assert rig.queue.job(1).state == "running"
    assert rig.log(1) == [str(number) for number in range(800 - limits.LOG_LINES, 800)]
