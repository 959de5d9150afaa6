"""Places and routes a netlist with nextpnr, once for each content of all that steers it."""

import json
from collections.abc import Sequence
from pathlib import Path

from curvebench import cache, source_hash
from curvebench.flows import area
from curvebench.flows.devices import DEVICES, Target
from curvebench.flows.mapping import compress
from curvebench.flows.routed import (
    flat,
    floorplan_hook,
    gather_hook,
    route_hook,
    router,
    runner,
    timed_dsps,
    timed_slices,
)
from curvebench.flows.routed.carries import Json
from curvebench.flows.routed.chipdb import Database
from curvebench.flows.routed.xray import fabric
from curvebench.progress import Progress

CELLS, NETS, REPORT = "routed.json", route_hook.NETS, "report.json"
"""nextpnr's files. The first two are kept compressed."""
_CROWDED = 0.35
"""The share of a device's LUTs from which nextpnr is not told the pins' delays.

It spends wires on giving every net a fast pin, critical or not, and a crowded design then does not route.
"""
_SETTINGS = "--placer static --threads 1 --freq 150 --timing-allow-fail"
# The placer's exp and sin must round alike on every processor, so glibc may not choose them by its features.
# Huge pages only make it faster.
_ENVIRONMENT = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2,-AVX:glibc.malloc.hugetlb=1"}


def arguments(where: Target) -> str:
    return f"--device {where.part} --seed {where.seed} {_SETTINGS}"


def route(
    top: str, mapped: Json, constraints: str, where: Target, progress: Progress, options: Sequence[str | Path]
) -> Path:
    """The folder of nextpnr's files. A path among the `options` is a script that nextpnr runs."""
    core = mapped["modules"][top]
    database = Database(router.chip_database(where.device).read_bytes())
    if area.totals(top, flat.cell_counts(core))["luts"] < _CROWDED * DEVICES[where.device]["luts"]:
        timed_slices.teach_pins(database, fabric.of(where.device))
    timed_slices.teach_cells(database, fabric.of(where.device))
    hook = Path(route_hook.__file__)
    command: list[str | Path] = [
        *arguments(where).split(),
        *("--chipdb", "chipdb.bin", "--json", "netlist.json", "-o", "xdc=pins.xdc"),
        *("--pre-route", Path(gather_hook.__file__)),
        *("--pre-route", hook, "--post-route", hook, "--write", CELLS, "--report", REPORT),
        *options,
    ]
    if any(cell["type"] == timed_dsps.KIND for cell in core["cells"].values()):
        command += ["--pre-place", Path(floorplan_hook.__file__)]
    if _registers_a_product(core):
        core, dsps = timed_dsps.retyped(core)
        timed_dsps.teach(database, dsps)
        command += ["--pre-pack", timed_dsps.HOOK]
    given = {
        "netlist.json": json.dumps(mapped | {"modules": mapped["modules"] | {top: core}}).encode(),
        "pins.xdc": constraints.encode(),
        "chipdb.bin": bytes(database.data),
    }
    environment = _ENVIRONMENT | {floorplan_hook.SEED_VARIABLE: str(where.seed)}

    def build(folder: Path) -> None:
        for name, content in given.items():
            (folder / name).write_bytes(content)
        runner.run([router.program(), *map(str, command)], folder, top, where.device, progress, environment)
        for name in given:
            (folder / name).unlink()
        for name in (CELLS, NETS):
            compress(folder / name)

    words = (source_hash.of(word) if isinstance(word, Path) else word for word in command)
    key = cache.digest(router.version(), *words, *given.values(), *environment.values())
    return cache.cached("xc7-route", key, build)


def _registers_a_product(module: Json) -> bool:
    """Without that, every path through a DSP is critical, and a router that knows it all but stalls."""
    return any(
        cell["parameters"][register].strip("0")
        for cell in module["cells"].values()
        if cell["type"] == timed_dsps.KIND
        for register in ("MREG", "PREG")
    )
