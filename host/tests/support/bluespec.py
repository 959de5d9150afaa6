"""For tests that need bsc, and tests of what happens without it."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from curvebench import external
from curvebench.cache import cached, digest
from curvebench.rtl import bsc
from curvebench.rtl.sources import Sources

needs_bsc = pytest.mark.skipif(not bsc.available(), reason="the Bluespec compiler (bsc) is not on PATH")


def hide_bsc(monkeypatch: pytest.MonkeyPatch) -> None:
    folders = os.environ["PATH"].split(os.pathsep)
    monkeypatch.setenv("PATH", os.pathsep.join(f for f in folders if not shutil.which("bsc", path=f)))


def run_testbench(name: str) -> str:
    """What module mk<name> of package <name> prints in Bluesim."""
    package, top = Sources().read(name), f"mk{name}"

    def build(folder: Path) -> None:
        bsc.run(["-sim", "-g", top, bsc.stage(package, folder)], f"compile {name}", folder)
        bsc.run(["-sim", "-e", top, "-Xc++", "-O0", "-o", "testbench"], f"link {name}", folder)

    folder = cached("bluesim", digest(external.version("bsc"), *bsc.COMMON_FLAGS, package.digest), build)
    return subprocess.run(["./testbench"], cwd=folder, capture_output=True, text=True, check=True).stdout
