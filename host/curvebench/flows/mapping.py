"""Maps one module to 7-series cells with Yosys, and reads the reports."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from curvebench import cache
from curvebench.errors import Code, CurveBenchError
from curvebench.flows import netlist, yosys
from curvebench.flows.netlist import Netlist
from curvebench.flows.sources import Unit

SYNTH = "synth_xilinx -family xc7 -flatten -abc9 -noiopad -noclkbuf"
KEEP_COPIES = "proc; setattr -set keep 1 w:*_copy_* %ci1:+[Q] t:$dff %i %co1:+[Q]"
"""For the registers of bsv/lib/Copies.bsv. A kept flip-flop is not merged with its like, and one whose wire
is kept is not pulled into a DSP."""
_NETLIST = "netlist.json.gz"


@dataclass(frozen=True)
class Mapped:
    """A module's netlist, and what Yosys said of it."""

    netlist: Netlist
    cells: dict[str, int]
    """How many of each kind, instances of other modules included."""
    sta_picoseconds: int
    reports: dict[str, str]


def map_unit(unit: Unit, mapped: Mapping[str, Mapped]) -> Mapped:
    """Maps `unit` once for each content. Only the ports of its children, found in `mapped`, matter."""
    return read(_folder(unit, mapped), unit)


def module_json(unit: Unit) -> dict[str, Any]:
    """Yosys's JSON of what `map_unit` makes of a unit without children."""
    text = gzip.decompress((_folder(unit, {}) / _NETLIST).read_bytes())
    found: dict[str, Any] = json.loads(text)["modules"][unit.name]
    return found


def _folder(unit: Unit, mapped: Mapping[str, Mapped]) -> Path:
    """Few units tempt Yosys to use a pre-adder, and only those take the longer script."""
    synth = f"{SYNTH} -top {unit.name}"
    folder = _mapped_by([synth], unit, mapped)
    if b'"USE_DPORT": "TRUE"' in gzip.decompress((folder / _NETLIST).read_bytes()):
        return _mapped_by([*without_pre_adders(synth), f"{synth} -run coarse:"], unit, mapped)
    return folder


def _mapped_by(steps: list[str], unit: Unit, mapped: Mapping[str, Mapped]) -> Path:
    files = dict(unit.files)
    if unit.children:
        files["children.v"] = "".join(mapped[child].netlist.stub(child) for child in unit.children)
    script = "\n".join(
        [
            yosys.reading(files),
            KEEP_COPIES,
            *steps,
            "tee -q -o stat.json stat -json",
            f"json -o netlist.json {unit.name}",
            "read_verilog -overwrite -lib -specify +/xilinx/cells_sim.v",
            "tee -q -o sta.txt sta\n",
        ]
    )

    def build(folder: Path) -> None:
        for name, text in files.items():
            (folder / name).write_text(text)
        yosys.run(script, folder)
        compress(folder / "netlist.json")
        read(folder, unit)  # What cannot be read must not enter the cache.

    return cache.cached("xc7-module", cache.digest(yosys.version(), script, *files.values()), build)


def without_pre_adders(synth: str) -> tuple[str, ...]:
    """The steps of that `synth_xilinx` command up to `coarse`, with every DSP's pre-adder left unused.

    Yosys moves a sum into a pre-adder even if the source drops its carry, and the product is then wrong.
    It leaves alone a DSP whose USE_DPORT is not "FALSE", so the DSPs are made early and marked.
    """
    return (
        f"{synth} -run :map_dsp",
        "memory_dff",
        "techmap -map +/mul2dsp.v -map +/xilinx/xc7_dsp_map.v -D DSP_A_MAXWIDTH=25 -D DSP_B_MAXWIDTH=18"
        " -D DSP_A_MAXWIDTH_PARTIAL=18 -D DSP_A_MINWIDTH=2 -D DSP_B_MINWIDTH=2 -D DSP_Y_MINWIDTH=9"
        " -D DSP_SIGNEDONLY=1 -D DSP_NAME=$__MUL25X18",
        'setparam -set USE_DPORT "NEVER" t:DSP48E1 r:USE_DPORT=FALSE %i',
        f"{synth} -run map_dsp:coarse",
        'setparam -set USE_DPORT "FALSE" r:USE_DPORT=NEVER',
    )


def compress(plain: Path) -> None:
    """Replaces a tool's output, if it made any, with the same under the suffix `.gz`."""
    if plain.exists():
        plain.with_name(f"{plain.name}.gz").write_bytes(gzip.compress(plain.read_bytes(), compresslevel=1))
        plain.unlink()


def read(folder: Path, unit: Unit) -> Mapped:
    """The outcome of a Yosys run in `folder`."""
    try:
        reports = {name: (folder / name).read_text() for name in ("script.ys", "stat.json", "sta.txt")}
        text = gzip.decompress((folder / _NETLIST).read_bytes()).decode()
        found = netlist.parse(text, unit.name, "\n".join(unit.files.values()))
        cells = json.loads(reports["stat.json"])["modules"][f"\\{unit.name}"]["num_cells_by_type"]
        cells.pop("$scopeinfo", None)
        if Counter(cells) != Counter(cell.kind for cell in found.cells):
            raise ValueError("the cell counts are not those of the netlist")
        return Mapped(found, cells, _latest_arrival(reports["sta.txt"]), reports)
    except (OSError, EOFError, ValueError, LookupError, TypeError) as error:
        cause = error.strerror if isinstance(error, OSError) else repr(error)
        raise CurveBenchError(
            Code.BAD_REPORT, f"cannot read Yosys's report on {unit.name}: {cause}"
        ) from error


def _latest_arrival(report: str) -> int:
    if found := re.search(r"Latest arrival time in '.*' is (\d+):", report):
        return int(found[1])
    if "No timing paths found" in report:  # A module of bare wires, for one.
        return 0
    raise ValueError("sta states no arrival time")
