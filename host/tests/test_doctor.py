"""`curvebench doctor`."""

import shutil

import pytest

from curvebench import paths
from curvebench.rtl import manifest
from support.command import curvebench


def findings(status):
    ran = curvebench("doctor", "--json")
    assert ran.status == status, ran.out
    return {finding["name"]: finding for finding in ran.rows[0]}


@pytest.fixture
def edited_verilog(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "BSV", shutil.copytree(paths.BSV, tmp_path / "bsv"))
    with (manifest.folder() / "mkRouter_1.v").open("a") as file:
        file.write("// edited\n")


def test_it_gives_versions():
    found = findings(0)
    assert found["verilator"]["found"].startswith("Verilator 5")
    assert found["yosys"]["found"].startswith("0.69")


def test_it_says_what_each_missing_tool_would_enable(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = curvebench("doctor")
    lines = {line.split()[0]: line for line in ran.out.splitlines()}
    assert ran.status == 1
    assert all(words in lines["verilator"] for words in ("NEEDED", "simulation", "install Verilator 5"))
    assert all(words in lines["bsc"] for words in ("optional", "outside the catalogue"))


def test_it_finds_edited_verilog_and_an_unusable_folder(edited_verilog, monkeypatch):
    monkeypatch.setenv("CURVEBENCH_HOME", __file__)
    found = findings(1)
    assert "mkRouter_1.v has been edited" in found["verilog"]["problem"]
    assert "CURVEBENCH_HOME" in found["data folder"]["problem"]
