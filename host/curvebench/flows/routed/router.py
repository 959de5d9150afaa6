"""Finds nextpnr for Xilinx 7-series, which `make router` installs.

Its chip database is looked for where `make router` unpacks it, and in `share` or `../share/nextpnr` beside
the program.
"""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

from curvebench import processes
from curvebench.errors import Code, CurveBenchError

PROGRAM = "nextpnr-himbaechel-xilinx"
VARIABLE = "CURVEBENCH_ROUTER"
REMEDY = "run `make router`"


def find() -> str | None:
    """In the folder that `CURVEBENCH_ROUTER` names, if it is set. Otherwise in make's, or on PATH."""
    if named := os.environ.get(VARIABLE):
        return shutil.which(PROGRAM, path=Path(named).expanduser().absolute())
    data = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return shutil.which(PROGRAM, path=Path(data, "curvebench-router")) or shutil.which(PROGRAM)


def program() -> str:
    if found := find():
        return found
    where = (
        f"is not in {os.environ[VARIABLE]} ({VARIABLE})" if os.environ.get(VARIABLE) else "is not installed"
    )
    raise CurveBenchError(Code.NO_ROUTER, f"the flow xc7-routed needs {PROGRAM}, which {where}: {REMEDY}")


def chip_database(device: str) -> Path:
    """Where `make router` unpacks it, or where the program itself would look."""
    folder = Path(program()).resolve().parent
    name = f"himbaechel/xilinx/chipdb-{device.lower()}.bin"
    for share in ("root/usr/share/nextpnr", "share", "../share/nextpnr"):
        if (found := folder / share / name).is_file():
            return found
    raise CurveBenchError(Code.NO_ROUTER, f"{program()} has no {name} beside it: {REMEDY}")


def version() -> str:
    return _version(program(), os.stat(program()).st_mtime_ns)


@cache  # A sweep asks for each of its jobs.
def _version(path: str, _installed_at: int) -> str:
    try:
        done = processes.run([path, "--version"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        said = done.stdout.strip() or f"it {processes.ending(done.returncode)}"
    except OSError as error:
        said = str(error)
    if found := re.search(r"\(Version (.+)\)", said):
        return found[1]
    raise CurveBenchError(Code.NO_ROUTER, f"{path} does not start ({said}): {REMEDY}")
