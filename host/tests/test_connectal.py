"""Jobs through Connectal's portals. Each test needs the command of a bridge, and is skipped without it."""

import json
import os
import shlex
import subprocess
import tomllib

import pytest

from curvebench import curves, inputs, paths, programs, rtl
from curvebench.device import Device, protocol
from curvebench.jobs import rows as operations
from support import vectors
from support.cluster import MIXED, finished
from support.command import curvebench, json_lines


def bridge(variable):
    return os.environ.get(variable) or pytest.skip(f"{variable} names no program that Connectal built")


@pytest.fixture(scope="module")
def engines():
    with Device.open(None, link_command=bridge("CURVEBENCH_TEST_BRIDGE")) as device:
        assert device.protocol == protocol.VERSION
        return sorted({engine.name for engine in device.engines})


def nist(file, op):
    rows = [dict(row.fields) for row in inputs.read_rows(vectors.NIST / file, operations.named(op).columns)]
    return [row for row in rows if row["curve"] == "P-256"]


def on_both_links(engine, op, rows):
    """The answers through the portals, once their rows, cycles included, equal the direct link's."""
    command = ("run", "-", "--engine", engine, "--op", op, "--json")
    portals = curvebench(*command, "--link-command", bridge("CURVEBENCH_TEST_BRIDGE"), stdin=json_lines(rows))
    assert portals.status == 0, portals.out + portals.err
    assert {row["engine"] for row in portals.rows} == {engine}
    assert portals.rows == curvebench(*command, stdin=json_lines(rows)).rows
    return portals.answers


def test_nist_key_pairs(engines):
    rows = nist("ECDSA/FIPS_186-3/KeyPair.rsp", "mul")
    assert len(rows) == 10
    published = [(int(row["qx"], 16), int(row["qy"], 16)) for row in rows]
    for engine in engines:
        assert on_both_links(engine, "mul", rows) == published


@pytest.mark.parametrize(("file", "op", "count"), [("PKV.rsp", "validate", 12), ("SigVer.rsp", "verify", 2)])
def test_nist_verdicts(engines, file, op, count):
    """Up to `count` valid cases, and as many invalid ones."""
    every = nist(f"ECDSA/FIPS_186-3/{file}", op)
    rows = [row for verdict in "PF" for row in [r for r in every if r["result"][0] == verdict][:count]]
    published = [row["result"].startswith("P") for row in rows]
    assert set(published) == {True, False}
    for engine in engines:
        assert on_both_links(engine, op, rows) == published


def test_the_c_driver_multiplies_through_the_portals(tmp_path):
    command = [*shlex.split(bridge("CURVEBENCH_TEST_PORTAL_BENCHMARK")), "--jobs", "2"]
    (tmp_path / "host.json").write_bytes(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert "Added 1" in curvebench("results", "import", tmp_path / "host.json").out
    (batch,) = json.loads((tmp_path / "host.json").read_text())["host_results"][0]["batches"]
    assert 1 < batch["bus_accesses_per_word"] <= 1.5


def test_521_bits_make_the_round_trip():
    p = curves.named("P-521").p
    a, b = p - 0x123456789ABCDEF, 3**328
    with Device.open(None, link_command=bridge("CURVEBENCH_TEST_BRIDGE_521")) as device:
        for engine in device.engines:
            tasks = [programs.field("mul", p, a, factor).on(engine.name) for factor in (1, b)]
            assert [outcome.values for outcome in finished(device.run(tasks))] == [(a,), (a * b % p,)]


def test_the_settings_name_files_that_exist_and_a_catalogue_cluster():
    settings = tomllib.loads((paths.ROOT / "connectal" / "settings.toml").read_text())
    values = [flag.rpartition("=")[2] for flag in settings["CONNECTALFLAGS"]]
    for path in (*settings["BSVFILES"], *settings["CPPFILES"], *(value for value in values if "/" in value)):
        assert (paths.ROOT / path).exists()
    assert rtl.design_rtl(rtl.cluster(MIXED)).top in values
