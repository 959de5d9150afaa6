"""The manual's table of imports is the one that import-linter enforces."""

import re
import tomllib

from curvebench import paths


def test_the_table_lists_the_layers_in_their_order():
    settings = tomllib.loads((paths.ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    *layers, shared = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    manual = (paths.ROOT / "docs" / "development.md").read_text(encoding="utf-8")
    table = manual.partition("| Package | Holds |")[2].partition("\n\n")[0]
    *rows, last = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    assert re.findall(r"\w+", " ".join(rows)) == re.findall(r"\w+", " ".join(layers))
    assert set(re.findall(r"`(\w+)`", last)) <= set(re.findall(r"\w+", shared))
