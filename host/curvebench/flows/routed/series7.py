"""The `xc7-routed` flow: Yosys maps, nextpnr packs and routes, and we place and time.

Every design gets the same settings. Each removes an artefact of the tools, and none changes what the design
computes. `flat`, `carries`, `products`, `timed_dsps`, `timed_slices` and `placer` give the reasons for
theirs. The others:

- No `--tmg-ripup`, which goes on rerouting for as long as the design misses `--freq`.
- Registers named `*_copy_*` are kept. Yosys would merge the copies of a control bit into one net with
  hundreds of loads, and pull a register into the DSPs that it feeds.
- No pre-adders. Yosys moves a sum into one even where the source drops the sum's carry, and the product is
  then wrong.
- nextpnr is not told the DSPs' delays if no DSP registers its product, as with `redundant1`. Every path
  through such DSPs is critical, and one pass of the router then takes longer than the whole route does
  otherwise.

The delays reach nextpnr in a temporary copy of its chip database. It cannot be told of the load, so its own
clock for a route is a little higher than ours. `nextpnr-summary.txt` has both.
"""

import gzip
import json
import re
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel

from curvebench import cache, source_hash
from curvebench.errors import Code, CurveBenchError
from curvebench.flows import area, yosys
from curvebench.flows.devices import ROUTABLE, SPEED_GRADE, Target, check_holds
from curvebench.flows.graph import untimed
from curvebench.flows.models import Synthesis, listing
from curvebench.flows.routed import LABEL, flat, ports, rerouting, router, routes, runner
from curvebench.flows.routed.carries import Json
from curvebench.flows.routed.layout import Layout
from curvebench.flows.routed.rerouting import buffers
from curvebench.flows.routed.rerouting.changes import Changes
from curvebench.flows.routed.timing import cells, hold, setup
from curvebench.flows.routed.timing.circuit import Circuit
from curvebench.flows.routed.timing.nets import Net
from curvebench.flows.routed.xray import database, fabric, vivado_figures
from curvebench.progress import Progress
from curvebench.rtl import Rtl

_FLOWS = Path(__file__).parents[1]
_SHARED_CODE = ("area.py", "delays.py", "dsp.py", "graph.py")
_OTHER_CODE = ("ecp5.py", "vivado.py", "vivado_reports.py", "router.py", "runner.py", "database.py")
"""In this package, what belongs to another flow or only finds and starts the tools."""
_SUMMARY = re.compile(r"^.*(?:\b[1-9]\d*/ *\d+ +\d+%|overused=).*$", re.MULTILINE)
_MOST_UNDER_NEXTPNR = 0.1
"""nextpnr leaves out the load, but charges each block RAM for the slowest mode."""


class Routed(BaseModel):
    figures: Synthesis
    changes: Changes
    """What differs from nextpnr's own route."""


def code() -> list[Path]:
    """Every file that steers or times a route. A new one counts unless it is named as another's."""
    files = sorted((_FLOWS / "routed").rglob("*"))
    own = (file for file in files if file.suffix in source_hash.SUFFIXES and file.name not in _OTHER_CODE)
    return [*(_FLOWS / name for name in _SHARED_CODE), *own]


def fingerprint(rtl: Rtl, where: Target) -> str:
    """All but `unpinned`, so that a record can be checked where there is no router."""
    wrapping = ports.on_three_pins(rtl), _constraints(where)
    return cache.digest(yosys.version(), *_flags(where).values(), *wrapping, source_hash.of(*code()))


def unpinned() -> dict[str, str]:
    return {router.PROGRAM: router.version(), database.PACKAGE: database.version()}


def pin_constraints(pins: dict[str, str]) -> str:
    """For 3.3 V pins, by their ports."""
    return "".join(
        f"set_property LOC {pin} [get_ports {port}]\nset_property IOSTANDARD LVCMOS33 [get_ports {port}]\n"
        for port, pin in pins.items()
    )


def synthesise(rtl: Rtl, where: Target, progress: Progress, touching: str | None = None) -> Synthesis:
    """With `touching`, a module's name, only the paths that start or end in that module are timed."""
    return route(rtl, where, progress, touching)[0].figures


def route(rtl: Rtl, where: Target, progress: Progress, touching: str | None = None) -> tuple[Routed, Path]:
    """A route that finishes is cached by content. One that does not is tried afresh, from its netlist."""
    runner.minutes()  # A bad limit and a missing router are refused before the mapping, not after.
    unpinned()
    mapped = flat.netlist(rtl, progress)
    return place_and_route(rtl, mapped, _constraints(where), where, progress, touching=touching)


def place_and_route(
    rtl: Rtl,
    mapped: Json,
    constraints: str,
    where: Target,
    progress: Progress,
    options: Sequence[str | Path] = (),
    touching: str | None = None,
) -> tuple[Routed, Path]:
    """With the folder of nextpnr's files. `mapped` is a netlist like `flat`'s."""
    tools = {yosys.PACKAGE: yosys.version(), **unpinned()}
    check_holds(where.device, area.totals(rtl.top, flat.cell_counts(mapped["modules"][rtl.top])))
    made = routes.route(rtl.top, mapped, constraints, where, progress, options)

    def analyse(folder: Path) -> None:
        progress(f"Timing {rtl.top}", None)
        try:
            found = _analyse(made, mapped, rtl, where, touching)
        except (OSError, EOFError, ValueError, LookupError, TypeError) as error:
            raise CurveBenchError(
                Code.BAD_REPORT, f"cannot read nextpnr's report in {made}: {error!r}"
            ) from error
        found.figures.tools = tools
        (folder / "timed.json").write_text(found.model_dump_json(), encoding="utf-8")

    key = cache.digest(made.name, rtl.digest, fingerprint(rtl, where), *tools.values(), touching or "")
    return Routed.model_validate_json(
        (cache.cached("xc7-timing", key, analyse) / "timed.json").read_bytes()
    ), made


def circuit(folder: Path, device: str) -> Circuit:
    """As nextpnr left it in that folder, but with no data on the clock tree."""
    placed, nets = (
        json.loads(gzip.decompress((folder / f"{name}.gz").read_bytes()))
        for name in (routes.CELLS, routes.NETS)
    )
    parts = cells.parse(placed), [Net.parse(net) for net in nets], fabric.of(device)
    buffers.bypass(*parts)
    return Circuit(*parts)


def _flags(where: Target) -> dict[str, str]:
    return {
        "yosys": "; ".join(flat.SCRIPT),
        "netlist": "each bit of a carry chain has LUTs of its own",
        "dsps": "nextpnr knows their delays unless none registers its product",
        "products": "a bare product of registered factors is registered at P",
        "placer": "our own: the best of several analytic drafts, annealed, and all of it driven by timing",
        "nextpnr": routes.arguments(where),
        "delays": f"Project X-Ray's slow corner, with {vivado_figures.SETUP_SKEW} ps for skew "
        f"and {vivado_figures.JITTER} for jitter",
        "rerouting": "the longest paths get the fastest free wires and pins",
        "hold": "timed at the fast corner, and repaired by detours",
        "speed_grade": SPEED_GRADE,
    }


def _constraints(where: Target) -> str:
    return pin_constraints(dict(zip(ports.PADS, ROUTABLE[where.device].pins, strict=True)))


def _analyse(folder: Path, mapped: Json, rtl: Rtl, where: Target, touching: str | None) -> Routed:
    timed = circuit(folder, where.device)
    first = setup.critical_path(timed)[-1].time
    (clock,) = json.loads((folder / routes.REPORT).read_text())["fmax"].values()
    if first < (1 - _MOST_UNDER_NEXTPNR) * (theirs := 1e6 / clock["achieved"]):
        raise untimed(f"our period is {first} ps, and nextpnr's own is {theirs:.0f}")
    finished = rerouting.finish(timed)
    layout = Layout(finished.circuit, mapped, rtl.top, "\n".join(file.read_text() for file in rtl.files))
    path = setup.critical_path(finished.circuit, layout.registers(touching) if touching else None)
    slack = hold.check(finished.circuit).slack
    steps = layout.steps(path)
    summary = [
        *_SUMMARY.findall((folder / runner.LOG).read_text(encoding="utf-8")),
        f"nextpnr's final clock: {clock['achieved']:.3f} MHz",
        f"Its route by our delays: {1e6 / first:.3f} MHz",
        f"Then {finished.shortcuts} shortcuts for set-up, and {finished.detours} detours for hold",
    ]
    figures = {
        **layout.area(),
        "period_ns": path[-1].time / 1000,
        "hold_slack_ns": None if slack is None else slack / 1000,
        "label": LABEL,
        "modules": [],
        "critical_path": steps,
        "floorplan": layout.floorplan(),
        "reports": {"critical-path.txt": listing(steps), "nextpnr-summary.txt": "\n".join(summary)},
        "tools": {},
        "flags": _flags(where),
    }
    return Routed(figures=Synthesis.model_validate(figures), changes=finished.changes)
