"""The same jobs on a Dask cluster that the test starts on loopback."""

import json
import os
import re
import socket
import subprocess
from contextlib import closing

import psutil
import pytest

from curvebench import paths
from curvebench.errors import CurveBenchError
from curvebench.sweep import Runner
from curvebench.sweep.remote import DaskPool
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


@pytest.mark.full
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


def test_the_documented_commands_listen_on_loopback_only(rig):
    manual = (paths.ROOT / "docs" / "sweeps.md").read_text(encoding="utf-8")
    scheduler, worker = re.findall(r"^\$ (dask .*)", manual, re.MULTILINE)
    # Checked first, so that a wrong manual opens no port.
    for command in (scheduler, worker):
        assert "--host 127.0.0.1" in command and "--dashboard-address 127.0.0.1:" in command

    path = rig.folder / "scheduler.json"
    words = [*re.sub("878[67]", "0", scheduler).split(), "--scheduler-file", str(path)]
    started = [rig.spawn("-m", *words, cwd=rig.folder, **_QUIET)]
    until(lambda: path.exists() and path.read_text().rstrip().endswith("}"))
    address = json.loads(path.read_text())["address"]
    words = worker.replace("tcp://127.0.0.1:8786", address).split()
    started.append(rig.spawn("-m", *words, cwd=rig.folder, **_QUIET))
    with closing(DaskPool(address)) as pool:
        until(pool.size)
    parents = [psutil.Process(process.pid) for process in started]
    tree = [each for parent in parents for each in (parent, *parent.children(recursive=True))]
    listening = [
        each.laddr.ip for process in tree for each in process.net_connections() if each.status == "LISTEN"
    ]
    for process in reversed(tree):
        process.kill()
    assert set(listening) == {"127.0.0.1"}


def test_a_scheduler_that_cannot_be_reached(rig, monkeypatch):
    monkeypatch.setattr("curvebench.sweep.remote._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "nonsense://127.0.0.1"):
            with pytest.raises(CurveBenchError, match="cannot reach a Dask scheduler"):
                Runner(rig.queue, scheduler=address)
    with pytest.raises(CurveBenchError, match="cannot be used together"):
        Runner(rig.queue, scheduler=address, workers=2)
