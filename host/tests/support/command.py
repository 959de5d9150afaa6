"""The `curvebench` command, run inside the test's process."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any
from unittest import mock

import pytest

from curvebench import cli

ENGINE = "qpipe-x1-256"


@dataclass(frozen=True)
class Ran:
    status: int
    out: str
    err: str

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def answers(self) -> list[Any]:
        """Each row's error code, or its fields without `cycles` and `engine`, numbers as integers."""
        return [_answer(row) for row in self.rows]


def curvebench(*arguments: object, stdin: str = "") -> Ran:
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["curvebench", *map(str, arguments)]),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()))),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as exit_,
    ):
        cli.main()
    return Ran(int(exit_.value.code or 0), out.getvalue(), err.getvalue())


def json_lines(rows: list[dict[str, Any]]) -> str:
    """Integers are written as hex."""
    written = ({key: f"{v:x}" if type(v) is int else v for key, v in row.items()} for row in rows)
    return "".join(json.dumps(row) + "\n" for row in written)


def run(op: str, rows: list[dict[str, Any]], *options: object, on: str = ENGINE) -> Ran:
    """`curvebench run --json` on an engine or a cluster."""
    kind = "--cluster" if on.startswith("mixed") or "*" in on else "--engine"
    return curvebench("run", "-", kind, on, "--op", op, "--json", *options, stdin=json_lines(rows))


def _answer(row: dict[str, Any]) -> Any:
    if "error" in row:
        return row["error"]["code"]
    if row.get("infinity"):
        assert (row["x"], row["y"]) == ("0", "0")
        return None
    if "valid" in row:
        return row["valid"]
    numbers = tuple(int(row[key], 16) for key in ("x", "y", "r", "s", "value") if key in row)
    return numbers[0] if len(numbers) == 1 else numbers
