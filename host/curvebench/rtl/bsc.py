"""The Bluespec compiler, run on one package at a time so that each is cached by its content."""

import os
import shutil
from pathlib import Path

from curvebench import external
from curvebench.cache import cached, digest
from curvebench.progress import Progress, silent
from curvebench.rtl.sources import Package

LOG = "bsc.log"

COMMON_FLAGS = (
    *("-promote-warnings", "ALL"),
    *("-steps-warn-interval", "100000000"),
    *("-steps-max-intervals", "1"),
    "-aggressive-conditions",
    "-check-assert",
    "-no-show-timestamps",
    "-no-show-version",
)
VERILOG_FLAGS = (
    "-verilog",
    "-remove-dollar",
    "-remove-unused-modules",
    # bsc picks whatever saves a multiplexer for a don't-care. The rest become 0 rather than X,
    # so that the simulator and the synthesis tool are given the same circuit.
    "-opt-undetermined-vals",
    *("-unspecified-to", "0"),
    "-show-module-use",
)
_RUNTIME_FLAGS = ("+RTS", "-K1G", "-A64M", "-RTS")


def available() -> bool:
    return shutil.which("bsc") is not None


def run(arguments: list[str], purpose: str, folder: Path) -> str:
    """Runs bsc in `folder`, whatever default options the user has set."""
    environment = {name: value for name, value in os.environ.items() if name != "BSC_OPTIONS"}
    flags = [*_RUNTIME_FLAGS, *COMMON_FLAGS, *arguments]
    return external.run("bsc", flags, purpose, folder=folder, environment=environment)


def stage(package: Package, folder: Path, progress: Progress = silent) -> str:
    """Puts a package's source and its compiled imports in `folder`, and returns the source's name.

    bsc then sees no path at all, so none can reach its output.
    """
    for name, imported in package.closure.items():
        shutil.copyfile(compiled(imported, progress) / f"{name}.bo", folder / f"{name}.bo")
    source = folder / f"{package.name}.bsv"
    source.write_text(package.text, encoding="utf-8")
    return source.name


def compiled(package: Package, progress: Progress = silent) -> Path:
    """The cache folder with the package's .bo and `LOG`, and its module's .v and .use if it has one."""
    flags = [*VERILOG_FLAGS, "-g", package.module] if package.module else []

    def build(folder: Path) -> None:
        source = stage(package, folder, progress)
        progress(f"Compiling {package.name} with bsc", None)
        printed = run([*flags, source], f"compile {source}", folder)
        (folder / LOG).write_text(printed, encoding="utf-8")
        for name in package.closure:
            (folder / f"{name}.bo").unlink()

    return cached("bsc", digest(external.version("bsc"), *COMMON_FLAGS, *flags, package.digest), build)
