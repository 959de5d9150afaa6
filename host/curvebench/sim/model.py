"""Builds a design and a C++ harness into one executable.

The compiler is run directly: Verilator's makefile refuses folders with spaces in their names, and
compiles the same run-time library again for every model.
"""

import re
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from curvebench import external
from curvebench.cache import cached, digest
from curvebench.errors import Code, CurveBenchError
from curvebench.progress import Progress, silent
from curvebench.rtl import Rtl

_OLDEST_VERILATOR = 5
VERILATOR_FLAGS = (
    "--cc",
    *("--prefix", "Vtop"),
    "-fno-table",
    *("--x-assign", "fast"),
    *("--x-initial", "fast"),
    "--no-timing",
    # `make lint` reports warnings. One that a later Verilator adds must not stop a simulation.
    "-Wno-fatal",
    "-Wno-lint",
    "-Wno-style",
)
# Like engines share one copy of their C++, which makes ten nearly as quick to compile as one. That
# takes identical code, so their ports are kept from merging with the router's logic, and
# -fno-table above avoids temporaries numbered by instance.
_CONFIGURATION = b'`verilator_config\npublic_flat_rd -module "mkEngine_*" -var "*link_*"\n'
_CXX_FLAGS = ("-std=gnu++17", "-w", "-pipe", "-fno-stack-protector", "-DVL_TIME_CONTEXT")
# Code that runs in every cycle is optimised, though not with -O2, which takes twice as long to
# compile and simulates no faster. Code that runs once is not optimised at all.
_OPTIMISATION = {"hot": "-O1", "cold": "-O0"}


def tool_versions() -> dict[str, str]:
    """The versions of the tools that build a model."""
    versions = {tool: external.version(tool) for tool in ("verilator", "g++")}
    major = re.search(r"\d+", versions["verilator"])
    if major is None or int(major[0]) < _OLDEST_VERILATOR:
        raise CurveBenchError(
            Code.MISSING_TOOL,
            f"{versions['verilator']} is too old: install Verilator {_OLDEST_VERILATOR} or later",
        )
    return versions


def build_model(
    rtl: Rtl,
    harness: Path,
    progress: Progress = silent,
    *,
    trace: bool = False,
    public: str | None = None,
    linking: Sequence[str] = (),
) -> Path:
    """The executable, cached by content.

    The harness includes "Vtop.h", and may include the headers beside it. With `trace` it is
    compiled with VM_TRACE=1 and can write a VCD. `public` is the lines of Verilator's configuration
    that say which variables it finds in the scope tables. `linking` is further options of the linker.
    """
    configuration = _CONFIGURATION if public is None else f"`verilator_config\n{public}".encode()
    verilog = {"engines.vlt": configuration} | {file.name: file.read_bytes() for file in rtl.files}
    cpp = {file.name: file.read_bytes() for file in (harness, *sorted(harness.parent.glob("*.h")))}
    inputs = verilog | cpp
    flags = [*VERILATOR_FLAGS, "--top-module", rtl.top, *(["--trace"] if trace else [])]

    def build(folder: Path) -> None:
        progress(f"Building the simulator of {rtl.top}", None)
        work = folder / "work"
        work.mkdir()
        for name, data in inputs.items():
            (work / name).write_bytes(data)
        external.run("verilator", [*flags, "--Mdir", "obj", *verilog], f"read {rtl.top}", folder=work)
        objects = _compile(work, harness.name, trace)
        external.run(
            "g++", [*objects, *linking, "-pthread", "-o", "../model"], f"link {rtl.top}", folder=work
        )
        shutil.rmtree(work)

    key = digest(toolchain(), *flags, *linking, *(part for item in inputs.items() for part in item))
    return cached("model", key, build) / "model"


def toolchain() -> str:
    return digest(*tool_versions().values(), *_CXX_FLAGS, *_OPTIMISATION.values())


def compiler_flags() -> list[str]:
    root = external.run("verilator", ["--getenv", "VERILATOR_ROOT"], "find its headers")
    include = Path(root.strip().splitlines()[-1]) / "include"
    return [*_CXX_FLAGS, f"-I{include}", f"-I{include / 'vltstd'}"]


def _compile(work: Path, harness: str, trace: bool) -> list[Path]:
    """Every object to link. The model is two translation units, as the headers are slow to parse."""
    flags = compiler_flags()
    generated = sorted(f"obj/{file.name}" for file in (work / "obj").glob("*.cpp"))
    cold = [name for name in generated if "__Slow" in name or "__Syms" in name]
    members = {"hot": [*(name for name in generated if name not in cold), harness], "cold": cold}

    def compile_unit(unit: str) -> Path:
        source = work / f"Vtop_{unit}.cpp"
        source.write_text("".join(f'#include "{name}"\n' for name in members[unit]))
        arguments = [*flags, _OPTIMISATION[unit], "-Iobj", f"-DVM_TRACE={trace:d}", "-c", source.name]
        external.run("g++", arguments, "compile the simulator", folder=work)
        return source.with_suffix(".o")

    with ThreadPoolExecutor(2) as pool:
        units = [pool.submit(compile_unit, unit) for unit in members]
        library = pool.submit(runtime, flags, trace)
        return [job.result() for job in (*units, library)]


def runtime(flags: list[str], trace: bool) -> Path:
    """Verilator's run-time library, which all models share."""
    files = ["verilated.cpp", "verilated_threads.cpp", *(["verilated_vcd_c.cpp"] if trace else [])]

    def build(folder: Path) -> None:
        (folder / "runtime.cpp").write_text("".join(f"#include <{name}>\n" for name in files))
        external.run(
            "g++", [*flags, "-O1", "-c", "runtime.cpp"], "compile Verilator's library", folder=folder
        )

    return cached("verilator", digest(toolchain(), *files), build) / "runtime.o"
