"""The `xc7` flow: Yosys maps each distinct module once, and the joined netlist is counted and timed."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache as remember
from pathlib import Path

from curvebench import cache
from curvebench.errors import CurveBenchError
from curvebench.flows import yosys
from curvebench.flows.area import module_area
from curvebench.flows.delays import library
from curvebench.flows.mapping import SYNTH, Mapped, map_unit
from curvebench.flows.models import ModuleArea, PathStep, Synthesis
from curvebench.flows.netlist import Netlist, flatten
from curvebench.flows.sources import Unit, units
from curvebench.flows.timing import critical_path
from curvebench.progress import Progress, silent

LABEL = "logic only"
_STA_HAS_GAPS = ("DSP", "RAM", "SRL", "mk")
_OWN_MODULES = ("area", "delays", "dsp", "mapping", "netlist", "sources", "timing", "xc7")


def fingerprint() -> str:
    """A hash of Yosys's version and of the code that determines the figures."""
    return cache.digest(yosys.version(), _own_code())


@remember
def _own_code() -> str:
    return cache.digest(*(Path(__file__).with_name(f"{name}.py").read_bytes() for name in _OWN_MODULES))


def synthesise(top: str, files: Iterable[Path], progress: Progress = silent) -> Synthesis:
    """The area and period of module `top`, cached by content."""
    parts = units(top, files)

    def build(folder: Path) -> None:
        (folder / "synthesis.json").write_text(_synthesise(parts, progress).model_dump_json())

    key = cache.digest(fingerprint(), top, *(text for unit in parts for text in unit.files.values()))
    report = cache.cached("xc7", key, build) / "synthesis.json"
    try:
        return Synthesis.model_validate_json(report.read_bytes())
    except (OSError, ValueError) as error:
        raise CurveBenchError(
            "bad-report", f"the cached report is damaged; delete {report.parent}"
        ) from error


def _synthesise(parts: list[Unit], progress: Progress) -> Synthesis:
    mapped: dict[str, Mapped] = {}
    for index, unit in enumerate(parts):
        progress(f"Synthesising {unit.name}", index / len(parts))
        mapped[unit.name] = map_unit(unit, mapped)
    top = parts[-1].name
    progress(f"Timing {top}", None)
    modules = _areas(top, mapped)
    # Whatever drives the design is at best a flip-flop.
    path = critical_path(
        flatten(top, {name: part.netlist for name, part in mapped.items()}), library("FDRE").launch["Q", None]
    )
    if all(step.kind == "input" for step in path.steps):
        raise CurveBenchError("untimed-path", f"no clock can be stated: {top} has no path to time")
    for name, part in mapped.items():
        cross_check(name, part, mapped)
    reports = {f"{name}.{file}": text for name, part in mapped.items() for file, text in part.reports.items()}
    return Synthesis(
        luts=sum(module.luts for module in modules),
        ffs=sum(module.ffs for module in modules),
        dsps=sum(module.dsps for module in modules),
        brams=sum(module.brams for module in modules),
        period_ns=path.picoseconds / 1000,
        label=LABEL,
        modules=modules,
        critical_path=path.steps,
        reports={"critical-path.txt": _listing(path.steps), **reports},
        tools={yosys.PACKAGE: yosys.version()},
        flags={"yosys": SYNTH, "hierarchy": "each distinct module mapped once; timed flat"},
    )


def _areas(top: str, mapped: Mapping[str, Mapped]) -> list[ModuleArea]:
    counts = Counter({top: 1})
    areas = []
    for name in reversed(list(mapped)):  # Parents come first, so each count is whole when it is read.
        cells = mapped[name].cells
        counts.update({kind: counts[name] * number for kind, number in cells.items() if kind in mapped})
        own = {kind: number for kind, number in cells.items() if kind not in mapped}
        areas.append(module_area(name, counts[name], own))
    return areas


def cross_check(name: str, part: Mapped, mapped: Mapping[str, Mapped]) -> None:
    """Holds our timing of one module to `sta`'s: equal where `sta` knows every cell, and never less."""
    inputs = dict(part.netlist.inputs)
    cells = []
    for index, cell in enumerate(part.netlist.cells):
        if cell.kind in mapped:
            inputs |= {f"{index}.{port}": nets for port, nets in cell.outputs.items()}
        else:
            cells.append(cell)
    ours, steps = critical_path(Netlist(inputs, part.netlist.outputs, cells), 0)
    # sta also leaves out the set-up of a pin that is wired straight to an input.
    straight = len(steps) == 2 and steps[0].kind == "input"
    exact = not straight and not any(kind.startswith(_STA_HAS_GAPS) for kind in part.cells)
    if ours < part.sta_picoseconds or (exact and ours != part.sta_picoseconds):
        raise CurveBenchError(
            "untimed-path", f"{name} takes {ours} ps by its netlist but {part.sta_picoseconds} ps by sta"
        )


def _listing(steps: list[PathStep]) -> str:
    return "".join(
        f"{step.arrival_ns:7.3f} ns  {step.kind:<28} {step.cell}".rstrip() + "\n" for step in steps
    )
