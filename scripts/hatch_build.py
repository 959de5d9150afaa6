"""Gives a built package what a checkout has beside its Python: the hardware, the results and the page."""

import runpy
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

DATA = "curvebench/data"
"""Where `curvebench.paths` looks for the repository's folders."""
WEB = "dashboard/web"
COPIED = ("LICENSE", "bsv", "connectal", "driver", "examples", "provider", "results")


class DataHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # It reads the checkout, and `make setup` builds the page later.
            return
        root, included = Path(self.root), build_data["force_include"]
        self._scratch = tempfile.TemporaryDirectory(prefix="curvebench-build-")
        scratch = Path(self._scratch.name)

        revision = runpy.run_path(str(root / "host/curvebench/revision.py"))
        record = scratch / revision["RECORD"]
        record.write_text(revision["commit"](root) or "")
        if self.target_name == "sdist":
            included[str(record)] = record.name
            return
        page = self._build_page(root / WEB, scratch / "web")
        copied = {name: root / name for name in COPIED}
        for name, source in (copied | {f"{WEB}/dist": page, record.name: record}).items():
            included[str(source)] = f"{DATA}/{name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self._scratch.cleanup()

    def _build_page(self, source: Path, copy: Path) -> Path:
        """In a copy, so that the checkout's node_modules and bundle are neither used nor touched."""
        npm = shutil.which("npm")
        if npm is None or shutil.which("node") is None:
            self.app.abort(
                "error: building CurveBench builds its page: install Node.js 18.18 or later, with npm"
            )
        shutil.copytree(source, copy, ignore=shutil.ignore_patterns("node_modules", "dist"))
        for arguments in (["ci", "--include=dev"], ["run", "build"]):
            if subprocess.call([npm, *arguments], cwd=copy, stdin=subprocess.DEVNULL) != 0:
                self.app.abort(
                    f"error: `npm {' '.join(arguments)}` failed on CurveBench's page, as shown above. "
                    "It needs Node.js 18.18 or later, and the npm registry."
                )
        return copy / "dist"
