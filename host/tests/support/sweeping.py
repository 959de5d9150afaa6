"""Fixtures for the queue and the server, with `standin_bench` doing the work."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar

import psutil
import pytest

from curvebench.store import Store
from curvebench.sweep import Queue, plan, planning
from curvebench.sweep.models import Job, SweepSpec
from support import standin_bench

T = TypeVar("T")
_PATIENCE = 60


def until(condition: Callable[[], T]) -> T:
    deadline = time.monotonic() + _PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return value


def alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_gone(processes: list[psutil.Process]) -> None:
    until(lambda: not any(map(alive, processes)))


class Rig:
    """A database, its queue, and the traces that the stand-in's jobs leave."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self.folder = folder
        self.store = stack.enter_context(Store.open())
        self.queue = Queue(self.store)
        self._stack = stack

    def submit(self, *engines: str, queue: Queue | None = None) -> int:
        spec = SweepSpec(engines=list(engines))
        return (queue or self.queue).submit(spec, plan(spec))

    def states(self, sweep_id: int) -> list[str]:
        return [job.state for job in self.queue.jobs(sweep_id)]

    def finished(self, sweep_id: int) -> list[Job]:
        until(lambda: not {"queued", "running"} & set(self.states(sweep_id)))
        return self.queue.jobs(sweep_id)

    def log(self, job_id: int) -> list[str]:
        return [line.text for line in self.queue.log(job_id)]

    def measured(self) -> list[str]:
        return (self.folder / "measured").read_text().split()

    def tree(self, design: str = "slow") -> list[psutil.Process]:
        """Waits for a slow job to start; its worker, then its three tools."""
        path = self.folder / f"{design}.pids"
        until(path.exists)
        pids = path.read_text().split()
        path.unlink()
        return [psutil.Process(int(pid)) for pid in pids]

    def let_finish(self) -> None:
        (self.folder / "go").touch()

    def spawn(self, *arguments: str, **options: Any) -> subprocess.Popen[str]:
        """A Python process that ends with the test."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = self._stack.enter_context(subprocess.Popen([sys.executable, *arguments], **pipes | options))
        self._stack.callback(process.kill)
        return process

    def cli(self, *arguments: str) -> subprocess.Popen[str]:
        return self.spawn("-m", standin_bench.NAME, *arguments)


@pytest.fixture
def rig(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Rig]:
    monkeypatch.setenv("CURVEBENCH_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("STANDIN_FOLDER", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=":")
    for variable in ("CURVEBENCH_TOKEN", "CURVEBENCH_LINK_COMMAND"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(planning, "BENCH", standin_bench.NAME)
    with ExitStack() as stack:
        yield Rig(tmp_path, stack)
