"""Ending every process that a worker started.

Parentage is not enough, since a tool outlives a killed parent, and nor is the process group, since a tool
may start a session of its own. So a worker carries a unique mark in its environment, which all inherit.
"""

import os
import time
import uuid
from contextlib import suppress

import psutil

VARIABLE = "CURVEBENCH_WORKER"

_CLOCK_SLACK = 30
_PATIENCE = 10


def new_mark() -> str:
    return f"{int(time.time())}-{uuid.uuid4().hex}"


def end_marked(mark: str) -> None:
    """Kill the processes whose mark begins with `mark`, and their descendants, but not this one."""
    deadline = time.monotonic() + _PATIENCE
    while (found := _marked(mark)) and time.monotonic() < deadline:
        for process in found:
            with suppress(psutil.Error):
                process.kill()
        time.sleep(0.02)


def _marked(mark: str) -> set[psutil.Process]:
    # A process older than the mark cannot carry it.
    since = int(mark.partition("-")[0]) - _CLOCK_SLACK
    found = set()
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if process.create_time() >= since and process.environ().get(VARIABLE, "").startswith(mark):
                found.add(process)
                found.update(each for each in process.children(recursive=True) if _is_alive(each))
    return {process for process in found if process.pid != os.getpid()}


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
