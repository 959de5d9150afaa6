"""Simulates a mapped netlist behind any harness that Verilator's model of its source could have.

Verilator would take minutes to compile an engine's tens of thousands of cells. Here nothing is
compiled for a design but the configurations of DSP and memory that no earlier design had.

LUTs, carry chains and flip-flops are interpreted, and a test holds them to Yosys's `cells_sim.v`. DSPs,
shift registers and LUT RAMs are Yosys's own models. Yosys has no behaviour for block RAMs or the ECP5's
multiplier, so those are ours, in `models/`. Where a device leaves a read undefined because it meets a
write, the model gives the complement of the old word. Any other bit that Yosys leaves open is 0.
"""

from collections.abc import Mapping
from pathlib import Path

from curvebench import cache, external
from curvebench.sim import model
from curvebench.sim.mapped import blocks
from curvebench.sim.mapped.blocks import HERE
from curvebench.sim.mapped.cell import CLOCK, Json
from curvebench.sim.mapped.circuit import Circuit

__all__ = ["Circuit", "Json", "build", "sources"]


def sources() -> list[Path]:
    """All of the simulator's own files."""
    return sorted(file for file in HERE.rglob("*") if file.suffix in (".py", ".cpp", ".h", ".v"))


def build(circuit: Circuit, library: Path, harness: Path, folder: Path, patience: int = 0) -> Path:
    """The executable, in `folder`. `library` is Yosys's models of the family's cells.

    With `patience`, it fails once its inputs have not changed for that many cycles.
    """
    text = circuit.text(patience)
    kinds = dict(blocks.compiled(verilog, library) for verilog in circuit.kinds)
    (folder / "circuit.cpp").write_text(
        '#include "simulator.h"\n'
        + "".join(f"mapped::Block *{name}();\n" for name in kinds)
        + f"mapped::Block *(*const mapped::kKinds[])() = {{{', '.join([*kinds, 'nullptr'])}}};\n"
        + f'const char mapped::kCircuit[] = "{text}";\n'
    )
    objects = [
        _object(HERE / "simulator.cpp", "-O2", {}),
        _object(harness, "-O1", {"Vtop.h": _header(circuit)}),
        model.runtime(model.compiler_flags(), trace=False),
        *kinds.values(),
    ]
    arguments: list[str | Path] = [f"-I{HERE}", "circuit.cpp", *objects, "-pthread", "-o", "model"]
    external.run("g++", arguments, "link the netlist's simulator", folder=folder)
    return folder / "model"


def _header(circuit: Circuit) -> str:
    """A class with the members that a harness expects of Verilator's."""

    def member(name: str, width: int) -> str:
        plain = next((f"uint{bits}_t" for bits in (8, 16, 32, 64) if width <= bits), None)
        return f"    {plain or f'VlWide<{-(-width // 32)}>'} {name}{{}};\n"

    ports = "".join(member(name, len(bus)) for name, bus in (circuit.inputs | circuit.outputs).items())
    inputs, outputs = (", ".join(f"&{name}" for name in side) for side in (circuit.inputs, circuit.outputs))
    return (
        f'#include "simulator.h"\n#include "verilated.h"\nstruct Vtop {{\n{member(CLOCK, 1)}{ports}'
        f"    mapped::Simulator simulator{{{{{inputs}}}, {{{outputs}}}}};\n"
        f"    void eval() {{ simulator.eval({CLOCK}); }}\n}};\n"
    )


def _object(source: Path, optimisation: str, headers: Mapping[str, str]) -> Path:
    def compile_source(folder: Path) -> None:
        for name, text in headers.items():
            (folder / name).write_text(text)
        arguments = [*model.compiler_flags(), optimisation, "-I.", f"-I{HERE}", "-c", str(source)]
        external.run("g++", [*arguments, "-o", "unit.o"], "compile the netlist's simulator", folder=folder)

    read = (file.read_bytes() for file in (source, HERE / "simulator.h", *sorted(source.parent.glob("*.h"))))
    key = cache.digest(model.toolchain(), optimisation, *headers.values(), *read)
    return cache.cached("mapped-object", key, compile_source) / "unit.o"
