"""The simulator of mapped netlists agrees with Yosys's models of the cells, and with the source."""

import itertools
import json
import random
import subprocess
from pathlib import Path

import pytest

from curvebench import cache, sim
from curvebench.errors import CurveBenchError
from curvebench.flows import xc7, yosys
from curvebench.flows.routed import ecp5, flat, ports
from curvebench.progress import silent
from curvebench.rtl import Rtl
from curvebench.sim import mapped

CIRCUITS = Path(__file__).with_name("circuits")
NOISE = CIRCUITS / "noise.cpp"
CLOCK, INPUTS, OUTPUT_BITS = 2, list(range(3, 67)), 320
XILINX, ECP5 = yosys.cell_library(), ecp5.cell_library()


def played(model):
    return subprocess.check_output([model], text=True).splitlines()


def simulated(module, library, folder):
    return played(mapped.build(mapped.Circuit(module), library, NOISE, folder))


def cell(kind, inputs, outputs, **parameters):
    directions = dict.fromkeys(inputs, "input") | dict.fromkeys(outputs, "output")
    texts = {name: value if isinstance(value, str) else f"{value:b}" for name, value in parameters.items()}
    return {"type": kind, "parameters": texts, "port_directions": directions, "connections": inputs | outputs}


def module(cells, shown):
    sides = {"CLK": [CLOCK], "i": INPUTS, "o": [*shown, *"0" * (OUTPUT_BITS - len(shown))]}
    return {
        "ports": {
            name: {"direction": "output" if name == "o" else "input", "bits": bits}
            for name, bits in sides.items()
        },
        "cells": dict(enumerate(cells)),
    }


def xilinx_cells(rng, pins, reset_pin):
    for size in range(1, 7):
        yield (
            f"LUT{size}",
            pins(*(f"I{n}" for n in range(size))),
            {"O": 1},
            {"INIT": rng.getrandbits(2**size)},
        )
    yield "INV", pins("I"), {"O": 1}, {}
    for kind in ("MUXF7", "MUXF8"):
        yield kind, pins("I0", "I1", "S"), {"O": 1}, {}
    used, unused = rng.sample(("CI", "CYINIT"), 2)
    yield "CARRY4", pins(used) | {unused: ["0"]} | pins("S", "DI", width=4), {"O": 4, "CO": 4}, {}
    for kind, reset in {"FDRE": "R", "FDSE": "S", "FDCE": "CLR", "FDPE": "PRE"}.items():
        yield (
            kind,
            pins("D", "CE") | {"C": [CLOCK], reset: reset_pin()},
            {"Q": 1},
            {"INIT": rng.getrandbits(1)},
        )


def ecp5_cells(rng, pins, reset_pin):
    yield "LUT4", pins(*"ABCD"), {"Z": 1}, {"INIT": rng.getrandbits(16)}
    halves = {f"INIT{n}": rng.getrandbits(16) for n in "01"}
    halves |= {f"INJECT1_{n}": rng.choice(("YES", "NO")) for n in "01"}
    yield (
        "CCU2C",
        pins("CIN", *map("".join, itertools.product("ABCD", "01"))),
        {"S0": 1, "S1": 1, "COUT": 1},
        halves,
    )
    for mode in ("LSR_OVER_CE", "ASYNC"):
        settings = {"CEMUX": rng.choice(("CE", "INV", "1 ")), "REGSET": rng.choice(("SET", "RESET"))}
        settings |= {"SRMODE": mode, "LSRMUX": "LSR" if mode == "ASYNC" else rng.choice(("LSR", "INV"))}
        yield "TRELLIS_FF", pins("DI", "CE") | {"CLK": [CLOCK], "LSR": reset_pin()}, {"Q": 1}, settings


def random_netlist(family):
    """Resets have inputs of their own: Verilator 5.006 leaves logic stale that shares one with a trigger."""
    rng, resets, nets, cells = random.Random(1), INPUTS[:8], INPUTS[8:], []

    def pins(*names, width=1):
        return {name: rng.sample(nets, width) for name in names}

    while len(nets) < OUTPUT_BITS:
        for kind, inputs, widths, parameters in family(rng, pins, lambda: [rng.choice(resets)]):
            outputs = {}
            for port, width in widths.items():
                outputs[port] = list(range(nets[-1] + 1, nets[-1] + 1 + width))
                nets += outputs[port]
            cells.append(cell(kind, inputs, outputs, **parameters))
    return module(cells, nets[len(INPUTS) - len(resets) :])


def structural(netlist):
    def bus(bits):
        return "{" + ", ".join(f"n{b}" if isinstance(b, int) else f"1'b{b}" for b in reversed(bits)) + "}"

    def literal(text):
        return f"{len(text)}'b{text}" if text.isdigit() else f'"{text.strip()}"'

    lines = [
        "`define NO_INCLUDES",
        f"module top(input CLK, input [63:0] i, output [{OUTPUT_BITS - 1}:0] o);",
        *(f"wire n{net};" for net in range(2 * OUTPUT_BITS)),
        f"assign n{CLOCK} = CLK, {bus(INPUTS)} = i, o = {bus(netlist['ports']['o']['bits'])};",
    ]
    for name, each in netlist["cells"].items():
        settings = ", ".join(f".{key}({literal(text)})" for key, text in each["parameters"].items())
        wires = ", ".join(f".{port}({bus(bits)})" for port, bits in each["connections"].items())
        lines.append(f"{each['type']} #({settings}) c{name}({wires});")
    return "\n".join([*lines, "endmodule\n"])


@pytest.mark.parametrize(
    ("family", "models"),
    [(xilinx_cells, [XILINX]), (ecp5_cells, [ECP5, ECP5.with_name("ccu2c_sim.vh")])],
    ids=["xc7", "ecp5"],
)
def test_the_small_cells_do_what_yosyss_models_do(family, models, tmp_path):
    netlist = random_netlist(family)
    (tmp_path / "top.v").write_text(structural(netlist))
    expected = played(sim.build_model(Rtl("top", (tmp_path / "top.v", *models), "", ()), NOISE))
    assert len(set(expected)) > 5000
    assert simulated(netlist, models[0], tmp_path) == expected


@pytest.fixture(scope="module")
def blocks():
    file = CIRCUITS / "mkBlocks.v"
    source = Rtl(file.stem, (file,), cache.digest(file.read_text()), ())
    return source, played(sim.build_model(source, NOISE))


def kinds(netlist):
    return {each["type"] for each in netlist["cells"].values()}


@pytest.mark.full
def test_memories_and_products_mapped_for_xc7_do_what_their_source_does(blocks, tmp_path):
    source, expected = blocks
    netlist = xc7.lane_netlist(source.top, source.files)
    assert kinds(netlist) >= {"RAMB18E1", "RAMB36E1", "RAM32M", "DSP48E1"}
    assert simulated(netlist, XILINX, tmp_path) == expected


@pytest.mark.full
def test_the_same_mapped_for_the_router(blocks, tmp_path):
    source, expected = blocks
    assert simulated(flat.netlist(source, silent)["modules"][source.top], XILINX, tmp_path) == expected


@pytest.mark.full
def test_the_same_mapped_for_ecp5_behind_its_port_registers(blocks, tmp_path):
    source, _ = blocks
    (tmp_path / "top.v").write_text(ports.registered(source))
    wrapped = Rtl(ports.TOP, (tmp_path / "top.v", *source.files), "", ())
    netlist = json.loads(ecp5.netlist(source).read_text())["modules"][ports.TOP]
    assert kinds(netlist) >= {"DP16KD", "TRELLIS_DPR16X4", "MULT18X18D"}
    # The port registers have no first value.
    assert simulated(netlist, ECP5, tmp_path)[1:] == played(sim.build_model(wrapped, NOISE))[1:]


def block_ram(**parameters):
    """Port A writes zeros to the word that port B reads, in every cycle."""
    inputs = {
        "CLKARDCLK": [CLOCK],
        "CLKBWRCLK": [CLOCK],
        "ENARDEN": ["1"],
        "ENBWREN": ["1"],
        "WEA": ["1"] * 2,
    }
    return cell("RAMB18E1", inputs, {"DOBDO": [100]}, WRITE_WIDTH_A=1, READ_WIDTH_B=1, **parameters)


@pytest.mark.parametrize(("mode", "read"), [("READ_FIRST", 0), ("WRITE_FIRST", 1)])
def test_a_read_that_the_device_leaves_undefined_is_neither_word(mode, read, tmp_path):
    last = simulated(module([block_ram(WRITE_MODE_A=mode)], [100]), XILINX, tmp_path)[-1]
    assert int(last[:8], 16) == read


@pytest.mark.parametrize(
    ("only", "cause"),
    [
        (block_ram(DOB_REG=1), "no model: .*output register"),
        (block_ram(RAM_EXTENSION_A="LOWER"), "no model: .*cascade"),
        (block_ram(READ_WIDTH_A=36), "no model: .*width"),
        (block_ram(EN_ECC_READ="TRUE"), "no model: .*EN_ECC_READ"),
        (block_ram(IS_ENARDEN_INVERTED=1), "inverted pin"),
        (cell("LDCE", {"D": [3], "G": [4]}, {"Q": [100]}), "LDCE, a cell that has no model"),
        (cell("FDRE", {"D": [3], "C": [4]}, {"Q": [100]}), "second clock"),
        (cell("FDRE", {"D": [3], "C": [CLOCK]}, {"Q": [100]}, IS_C_INVERTED=1), "inverted pin"),
        (cell("INV", {"I": [100]}, {"O": [100]}), "a loop"),
        (cell("INV", {"I": [101]}, {"O": [100]}), "no driver"),
        (cell("INV", {"I": [4]}, {"O": [3]}), "two drivers"),
    ],
)
def test_what_has_no_model_is_refused(only, cause, tmp_path):
    with pytest.raises(CurveBenchError, match=cause) as refusal:
        simulated(module([only], [100]), XILINX, tmp_path)
    assert refusal.value.code == "cannot-simulate"
