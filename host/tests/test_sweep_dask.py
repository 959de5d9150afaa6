"""The same jobs on a Dask cluster that the test starts on loopback."""

import json
import os
import socket
import subprocess

import psutil
import pytest

from curvebench.errors import CurveBenchError
from curvebench.sweep import Runner
from support.sweeping import rig as rig
from support.sweeping import until, wait_gone

_QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def _scheduler(rig, port=0):
    path = rig.folder / f"scheduler-{port}.json"
    options = ("--port", str(port), "--scheduler-file", str(path))
    process = rig.spawn(
        "-m", "distributed.cli.dask_scheduler", *_LOOPBACK, *options, cwd=rig.folder, **_QUIET
    )
    until(lambda: path.exists() and path.read_text().rstrip().endswith("}"))
    return process, json.loads(path.read_text())["address"]


def _worker(rig, address, name):
    """With a folder of its own for everything, and no way to the database."""
    folder = rig.folder / name
    folder.mkdir()
    own = {"CURVEBENCH_HOME": str(folder / "home"), "CURVEBENCH_CACHE": str(folder / "cache")}
    options = ("--nthreads", "1", "--no-nanny", "--name", name, "--local-directory", str(folder))
    command = ("-m", "distributed.cli.dask_worker", address, *_LOOPBACK, *options)
    return rig.spawn(*command, cwd=folder, env=os.environ | own, **_QUIET)


def test_jobs_survive_a_killed_dask_worker_and_can_be_cancelled(rig):
    _, address = _scheduler(rig)
    workers = {process.pid for process in (_worker(rig, address, name) for name in ("one", "two"))}
    sweep = rig.submit("slow", "fails", "fine")
    with Runner(rig.queue, scheduler=address):
        tree = rig.tree()
        until(lambda: rig.queue.job(1).step == "Measuring")
        assert tree[0].ppid() in workers
        psutil.Process(tree[0].ppid()).kill()
        wait_gone(tree)

        moved = rig.tree()
        rig.queue.cancel_job(1)
        wait_gone(moved)

        rig.let_finish()
        rig.queue.retry_job(1)
        assert [job.state for job in rig.finished(sweep)] == ["done", "failed", "done"]
        assert rig.finished(rig.submit("fine"))[0].reused
    assert {"On Dask worker one", "On Dask worker two"} <= set(rig.log(1))
    assert sorted(row.design for row in rig.store.rows()) == ["fine", "slow"]
    assert not list(rig.folder.glob("*/home"))


@pytest.mark.full
def test_a_sweep_outlives_its_scheduler(rig):
    scheduler, address = _scheduler(rig)
    _worker(rig, address, "one")
    sweep = rig.submit("slow")
    with Runner(rig.queue, scheduler=address):
        tree = rig.tree()
        scheduler.kill()
        wait_gone(tree)
        until(lambda: rig.states(sweep) == ["queued"])
        rig.let_finish()
        _scheduler(rig, int(address.rpartition(":")[2]))
        _worker(rig, address, "two")
        assert rig.finished(sweep)[0].state == "done"


@pytest.mark.full
def test_a_killed_server_leaves_no_tool_on_a_dask_worker(rig):
    _, address = _scheduler(rig)
    _worker(rig, address, "one")
    rig.submit("slow")
    server = rig.cli("serve", "--port", "0", "--scheduler", address)
    tree = rig.tree()
    server.kill()
    wait_gone(tree)
    rig.let_finish()
    rig.cli("serve", "--port", "0", "--scheduler", address)
    assert rig.finished(1)[0].state == "done"


def test_a_scheduler_that_cannot_be_reached(rig, monkeypatch):
    monkeypatch.setattr("curvebench.sweep.remote._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "nonsense://127.0.0.1"):
            with pytest.raises(CurveBenchError, match="cannot reach a Dask scheduler"):
                Runner(rig.queue, scheduler=address)
    with pytest.raises(CurveBenchError, match="cannot be used together"):
        Runner(rig.queue, scheduler=address, workers=2)
