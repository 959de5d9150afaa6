"""Runs a nextpnr: limited in CPU time, its log kept, and its progress passed on."""

import math
import os
import re
import signal
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from curvebench import paths, processes, settings
from curvebench.errors import Code, CurveBenchError
from curvebench.progress import Progress

LIMIT_VARIABLE = "CURVEBENCH_ROUTE_MINUTES"
FULL_MINUTES = 60
LOG = "nextpnr.log"

# CPU time, so that a busy machine changes no outcome. The soft limit ends the process with SIGXCPU.
_LIMITED = 'ulimit -c 0 && ulimit -S -t "$0" && exec "$@"'
_VERDICTS = (Code.DOES_NOT_FIT, Code.DID_NOT_ROUTE, Code.ROUTER_GAVE_UP)
_LOG_IS = ". The log is "
_OVERUSED = re.compile(r"iter=\d+ wires=\d+ overused=(\d+)")
_UTILISATION = re.compile(r"(\w+): +(\d+)/ *(\d+) +\d+%")


def minutes() -> float:
    return settings.duration(LIMIT_VARIABLE, "minutes") or FULL_MINUTES


def run(
    command: Sequence[str],
    folder: Path,
    top: str,
    device: str,
    progress: Progress,
    environment: Mapping[str, str] | None = None,
) -> None:
    """Leaves the log in `folder`. That of a run which fails, or is still going, is in the cache's logs."""
    limit = minutes()
    log = paths.cache() / "logs" / f"{top}-{folder.stem[:12]}.log"
    log.parent.mkdir(exist_ok=True)
    watch = _Watch(top, progress)
    with (
        log.open("w", buffering=1, encoding="utf-8") as kept,
        processes.start(
            ["/bin/sh", "-c", _LIMITED, str(math.ceil(60 * limit)), *command],
            cwd=folder,
            env={**os.environ, **(environment or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process,
    ):
        try:
            for line in process.stdout or ():
                kept.write(line)
                watch.read(line)
        except BaseException:
            process.kill()
            raise
    if process.returncode == 0:
        log.replace(folder / LOG)
        return
    code, message = _failure(process.returncode, log.read_text(encoding="utf-8"), limit)
    raise CurveBenchError(code, f"{top} on the {device}: {message}{_LOG_IS}{log}")


def verdict(error: CurveBenchError) -> str | None:
    """The cause, if it tells of the design. A time-out or a crash tells only of one run."""
    return error.message.partition(_LOG_IS)[0] if error.code in _VERDICTS else None


def _failure(status: int, log: str, limit: float) -> tuple[Code, str]:
    if status == -signal.SIGXCPU:
        if limit >= FULL_MINUTES:
            return Code.DID_NOT_ROUTE, f"it did not route in {limit:g} CPU minutes"
        return Code.ROUTE_TIMEOUT, (
            f"the router was stopped after {limit:g} CPU minutes, as {LIMIT_VARIABLE} asks. "
            f"The design may yet route in the full {FULL_MINUTES}"
        )
    used = _UTILISATION.findall(log)
    if over := [f"{count} of {has} {kind}" for kind, count, has in used if int(count) > int(has)]:
        return Code.DOES_NOT_FIT, f"it does not fit, since it needs {', '.join(over)}"
    errors = [line.removeprefix("ERROR: ").rstrip(". ") for line in log.splitlines() if "ERROR" in line]
    if status > 0 and errors and used:
        return Code.ROUTER_GAVE_UP, f"the router gave up: {'; '.join(errors)}"
    return Code.ROUTER_FAILED, ": ".join([f"the router {processes.ending(status)}", *errors])


class _Watch:
    """Turns the log into progress."""

    def __init__(self, top: str, progress: Progress) -> None:
        self._top, self._progress = top, progress
        self._most = self._fewest = 0

    def read(self, line: str) -> None:
        if found := _OVERUSED.search(line):
            # Wires that two nets claim. Each pass clears about the same share of them, hence the logarithm.
            overused = int(found[1])
            self._fewest = min(self._fewest, overused) if self._most else overused
            self._most = self._most or overused
            self._progress(f"Routing {self._top}", 1 - math.log1p(self._fewest) / math.log(2 + self._most))
