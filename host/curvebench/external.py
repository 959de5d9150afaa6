"""Running the programs that are not Python packages: bsc, Verilator and the C++ compiler."""

import functools
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from curvebench import processes
from curvebench.errors import Code, CurveBenchError

_REMEDIES = {
    "bsc": "put the Bluespec compiler on PATH",
    "g++": "install g++ (`make setup` does on Debian and Ubuntu)",
    "gcc": "install gcc, and libssl-dev for the OpenSSL provider",
    "node": "install Node.js 18.18 or later, with npm",
    "vivado": "put AMD's Vivado on PATH, here or on another machine",
    "verilator": "install Verilator 5 (`make setup` does on Debian and Ubuntu)",
}
_LINES_QUOTED = 40


def locate(tool: str) -> str:
    """The path of a tool on PATH."""
    path = shutil.which(tool)
    if path is None:
        raise CurveBenchError(Code.MISSING_TOOL, f"{tool} was not found: {_REMEDIES[tool]}")
    return str(Path(path).absolute())


def run(
    tool: str,
    arguments: Sequence[str | Path],
    purpose: str,
    *,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> str:
    """Everything that the tool printed. `purpose` completes "<tool> could not ..."."""
    try:
        done = processes.run(
            [locate(tool), *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
    except OSError as error:
        raise CurveBenchError(Code.BUILD_FAILED, f"{tool} could not start: {error.strerror}") from error
    printed: str = done.stdout
    if done.returncode != 0:
        head = f"{tool} could not {purpose}: it {processes.ending(done.returncode)}"
        raise CurveBenchError(
            Code.BUILD_FAILED, "\n".join([head, *printed.strip().splitlines()[:_LINES_QUOTED]])
        )
    return printed


def version(tool: str) -> str:
    """The first line of what the tool says about itself."""
    return _version(tool, locate(tool))


@functools.cache
def _version(tool: str, _path: str) -> str:
    printed = run(tool, ["-v" if tool == "bsc" else "--version"], "report its version")
    return printed.strip().partition("\n")[0]
