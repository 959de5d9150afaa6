"""Plug-in multipliers in a test's own folder, and the steps of docs/extending.md."""

import re
import shutil
from pathlib import Path

import pytest

from curvebench import paths, plugins
from curvebench.plugins.folders import EXAMPLES


def copy(example: str, folder: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """The example's multiplier at 256 bits alone, as the one listed plug-in."""
    shutil.copytree(EXAMPLES / example, folder, ignore=shutil.ignore_patterns(plugins.FORMULA))
    monkeypatch.setenv(plugins.VARIABLE, str(folder))
    set_widths(folder, [256])
    return folder


def set_widths(folder: Path, widths: list[int]) -> None:
    file = folder / plugins.MULTIPLIER
    file.write_text(re.sub(r"(?m)^widths = .*", f"widths = {widths}", file.read_text()))


def edit(file: Path, old: str, new: str) -> None:
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


def documented_steps() -> list[str]:
    block = re.search(r"```sh\n(.*?)```", (paths.ROOT / "docs" / "extending.md").read_text(), re.DOTALL)
    assert block
    return block[1].splitlines()
