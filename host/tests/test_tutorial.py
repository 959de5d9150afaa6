"""Follows docs/tutorial.md: each command must succeed, and print what the page shows."""

import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.request import urlopen

import pytest

from curvebench import paths
from support.command import curvebench

PAGE = (paths.ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"(?ms)^(?:<!-- ([^\n]*) -->\n)?```(\w+)\n(.*?)^```", PAGE)
ADDRESS = "http://127.0.0.1:8000/"


def shows(expected, printed):
    """`...` stands for anything, and spaces do not count."""
    pieces = (re.escape("".join(piece.split())) for piece in expected.split("..."))
    return re.fullmatch(".*".join(pieces), "".join(printed.split()))


class Reader:
    """One terminal, and a second for the server, which takes a free port."""

    def __init__(self, monkeypatch, stack):
        self.monkeypatch, self.stack, self.address = monkeypatch, stack, None

    def type(self, command):
        words = shlex.split(command)
        if words[0] == "export":
            self.monkeypatch.setenv(*words[1].replace("$PWD", os.getcwd()).split("=", 1))
            return ""
        if words == ["curvebench", "serve"]:
            return self.serve(words)
        if words[0] == "curvebench":
            ran = curvebench(*words[1:])
            assert ran.status == 0, ran.err
            return ran.out
        command = command.replace(ADDRESS, self.address or "")
        return subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE, text=True).stdout

    def serve(self, words):
        server = subprocess.Popen(
            [*words, "--port", "0"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.stack.enter_context(server)
        self.stack.callback(server.terminate)
        line = server.stdout.readline()
        self.address = re.search(r"http://127\.0\.0\.1:\d+/", line)[0]
        return line.replace(self.address, ADDRESS)


def rises(vcd, module, signal):
    """The cycles in which a one-bit signal goes high."""
    head, _, changes = vcd.partition("$enddefinitions")
    code = re.search(rf"(\S+) {signal} \$end", head.partition(f"$scope module {module} ")[2])[1]
    times = re.findall(rf"(?m)^#(\d+)\n(?:[^#\n].*\n)*?1{re.escape(code)}$", changes)
    return [int(time) // 2 for time in times]


@pytest.mark.parametrize("whole", [False, pytest.param(True, marks=pytest.mark.full)], ids=["quick", "whole"])
def test_the_tutorial(whole, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CURVEBENCH_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ExitStack() as stack:
        reader = Reader(monkeypatch, stack)
        for note, language, text in BLOCKS:
            if language == "python":
                with Path(note.removeprefix("append to ")).open("a") as file:
                    file.write(text)
            elif language == "console" and (whole or note != "slow"):
                for step in re.split(r"(?m)^\$ ", text)[1:]:
                    command, _, expected = step.partition("\n")
                    printed = reader.type(command)
                    assert shows(expected, printed), f"$ {command}\n{printed}"
        with urlopen(f"{reader.address}api/results") as reply:
            runs = sorted((r for r in json.load(reply) if r["origin"] == "measured"), key=lambda r: r["id"])

    ours, _, first, second = runs
    assert [run["coords"] for run in runs] == ["jacobian", "hamburg", "mine", "mine"]
    assert first["cycles"] > max(ours["cycles"], second["cycles"])
    assert first["formula_hash"] != second["formula_hash"]
    if whole:
        vcd = Path("job.vcd").read_text()
        starts, ends = rises(vcd, "lanes", "EN_start")[:3], rises(vcd, "lanes", "done")[:2]
        drawn = re.search(r"(?m)^cycle +([\d ]+)$", PAGE)[1]
        assert [cycle - starts[0] for cycle in sorted(starts + ends)] == list(map(int, drawn.split()))
