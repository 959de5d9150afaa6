"""`export --bus axi`: a design behind its AXI4-Lite wrapper, with the C driver, images and a test bench."""

import re
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from string import Template

from curvebench import paths, provider, rtl
from curvebench.bench import c_workload
from curvebench.curves import Curve
from curvebench.export import driver, labels, ports, protection, summary
from curvebench.export.axi import sources, suites, top
from curvebench.flows.routed import vivado
from curvebench.programs import ProgramChoice
from curvebench.progress import Progress

_HERE = Path(__file__).parent
_FILE_TYPES = {".sv": ": {file_type: systemVerilogSource}"}
"""For FuseSoC, where a file is not plain Verilog."""


def files(
    design: rtl.Design,
    curves: Mapping[str, Curve],
    choice: ProgramChoice,
    part: str,
    period_ns: float,
    progress: Progress,
) -> dict[str, str | bytes]:
    """The content of each file by its path."""
    verilog = top.wrapped(rtl.design_rtl(design, progress), progress)
    project = vivado.project(verilog, part, period_ns)
    progress("Compiling", None)
    images = suites.of(verilog.descriptions, curves, choice)
    first = images[0]
    copied = _copied()
    stored = {each.path: each.data for suite in images for each in suite.images}
    protected = protection.of(stored)
    settings = {
        "protection": protection.section(protected),
        "name": design.name,
        "curve": labels.title(first.curve),
        "size": first.size,
        "operations": ", ".join(first.ops),
        "curves": "\n".join(map(_row, images)),
        "top": verilog.top,
        "core": f"curvebench:axi:{re.sub(r'[^a-z0-9]+', '_', design.name)}:{metadata.version('curvebench')}",
        "files": "\n".join(
            f"      - verilog/{file.name}{_FILE_TYPES.get(file.suffix, '')}" for file in verilog.files
        ),
        "instance": top.instance(
            verilog.top, "core", {name: name.lower() for name in ports.declared(verilog)}
        ),
    }
    return {
        **project,
        **copied,
        **driver.with_room_for(len(stored)),
        "driver/benchmark/workload.c": c_workload.source(
            design.name, verilog.descriptions, first.curve, choice
        ),
        **summary.files(design.name, verilog, protected),
        **stored,
        **sources.images(images),
        **provider.files(provider.offers(verilog.descriptions, curves.values(), choice)),
        "test/expected.h": sources.expected(list(curves.values()), copied["test/message.txt"]),
        "curvebench.core": Template((_HERE / "template.core").read_text()).substitute(settings),
        "README.md": Template((_HERE / "README.template.md").read_text()).substitute(settings),
    }


def _row(suite: suites.Suite) -> str:
    name = labels.title(suite.curve).replace("|", r"\|")
    engines = ", ".join(f"`{engine}`" for engine in suite.engines)
    cells = f"`images_load_{suite.label}`", suite.size, engines, f"`{suite.keygen.path}`"
    return f"| {name} | {' | '.join(map(str, cells))} |"


def _copied() -> dict[str, bytes]:
    fixed = _HERE / "files"
    found = {
        **{file.relative_to(fixed).as_posix(): file for file in fixed.rglob("*") if file.is_file()},
        **driver.files(driver.AXI),
        **driver.files(driver.BENCHMARK),
        **{name: paths.BSV / "bus" / name for name in ("registers.md", "registers.rdl")},
    }
    return {name: found[name].read_bytes() for name in sorted(found)}
