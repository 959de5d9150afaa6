"""Building and running the hosts that are written in C."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from curvebench import cache, external, paths, processes
from curvebench.errors import Code, CurveBenchError

_DRIVER = ("driver/*.h", "driver/cb_*.c")
_FLAGS = ("-std=c99", "-O2", "-Idriver", "-Idriver/benchmark", "-Iprovider")
_LINES_QUOTED = 5


def built(name: str, files: Mapping[str, str], arguments: Sequence[str]) -> Path:
    """The file `name`, which gcc makes by `arguments` in a folder with `files` and the driver's core."""
    core = (file for pattern in _DRIVER for file in sorted(paths.ROOT.glob(pattern)))
    sources = {**{file.relative_to(paths.ROOT).as_posix(): file.read_text() for file in core}, **files}

    def build(folder: Path) -> None:
        for path, text in sources.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text)
        external.run("gcc", [*_FLAGS, *arguments, "-o", name], f"build {name}", folder=folder)

    key = cache.digest(external.version("gcc"), repr((name, _FLAGS, arguments, sources)))
    return cache.cached("hosts", key, build) / name


def driver_sources() -> list[str]:
    return [f"driver/{file.name}" for file in sorted(paths.ROOT.glob(_DRIVER[1]))]


def run(
    command: Sequence[str | Path], given: str = "", environment: Mapping[str, str] | None = None
) -> tuple[str, str]:
    """What it printed: its output, and its errors."""
    done = processes.run(command, environment, input=given, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise failure(f"the host {processes.ending(done.returncode)}", done.stderr)
    return done.stdout, done.stderr


def failure(what: str, errors: str) -> CurveBenchError:
    return CurveBenchError(Code.HOST_FAILED, "\n".join([what, *errors.splitlines()[:_LINES_QUOTED]]))
