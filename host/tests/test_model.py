"""Building Verilator models."""

import subprocess
from pathlib import Path

import pytest

from curvebench import paths
from curvebench.errors import CurveBenchError
from curvebench.rtl import Rtl
from curvebench.sim import build_model

HARNESS = """#include "Vtop.h"
#include "offset.h"
int main() { Vtop top; top.eval(); return top.value + kOffset; }
"""


@pytest.fixture
def sources(tmp_path: Path) -> tuple[Rtl, Path]:
    folder = tmp_path / "my design"
    folder.mkdir()
    (folder / "toy.v").write_text("module toy(output [7:0] value); assign value = 1; endmodule\n")
    (folder / "offset.h").write_text("constexpr int kOffset = 10;\n")
    (folder / "main.cpp").write_text(HARNESS)
    return Rtl("toy", (folder / "toy.v",), "never changes", ()), folder / "main.cpp"


@pytest.mark.full
def test_a_model_is_cached_by_content_in_a_folder_with_spaces(sources, tmp_path: Path, monkeypatch):
    verilog, harness = sources
    monkeypatch.setenv("CURVEBENCH_CACHE", str(tmp_path / "my cache"))
    builds = []

    def outcome() -> tuple[int, int]:
        model = build_model(verilog, harness, lambda step, _: builds.append(step))
        return subprocess.run([model]).returncode, len(builds)

    assert [outcome(), outcome()] == [(11, 1), (11, 1)]
    verilog.files[0].write_text(verilog.files[0].read_text().replace("= 1", "= 2"))
    assert outcome() == (12, 2)
    harness.with_name("offset.h").write_text("constexpr int kOffset = 20;\n")
    assert outcome() == (22, 3)
    for model in paths.cache().glob("model/*/model"):
        model.write_bytes(model.read_bytes()[:1000])
    assert outcome() == (22, 4)
    assert len(list(paths.cache().glob("verilator/*/runtime.o"))) == 1


def test_bad_verilog_is_quoted(sources, tmp_path: Path, monkeypatch):
    monkeypatch.setenv("CURVEBENCH_CACHE", str(tmp_path / "cache"))
    sources[0].files[0].write_text("module toy(; endmodule\n")
    with pytest.raises(CurveBenchError, match=r"toy\.v:1.*syntax error"):
        build_model(*sources)


@pytest.mark.parametrize(
    ("installed", "message"),
    [
        ({}, "verilator was not found: install Verilator 5"),
        ({"verilator": "Verilator 5.006"}, "g++ was not found: install g++"),
        ({"verilator": "Verilator 4.038", "g++": "g++ 11"}, "Verilator 4.038 is too old"),
    ],
)
def test_a_missing_tool_gets_one_line(sources, tmp_path: Path, monkeypatch, installed, message):
    for tool, version in installed.items():
        (tmp_path / tool).write_text(f"#!/bin/sh\necho {version}\n")
        (tmp_path / tool).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CurveBenchError) as caught:
        build_model(*sources)
    assert caught.value.message.startswith(message) and "\n" not in caught.value.message
