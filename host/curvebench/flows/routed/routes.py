"""Places and routes a netlist with nextpnr, once for each content of all that steers it."""

import json
from collections.abc import Sequence
from pathlib import Path

from curvebench import cache, source_hash
from curvebench.errors import Code, CurveBenchError
from curvebench.flows.devices import Target
from curvebench.flows.mapping import compress
from curvebench.flows.routed import (
    place_hook,
    placer,
    route_hook,
    router,
    runner,
    timed_dsps,
    timed_slices,
)
from curvebench.flows.routed.carries import Json
from curvebench.flows.routed.chipdb import Database
from curvebench.flows.routed.placer import sites
from curvebench.flows.routed.placer.packed import Packed
from curvebench.flows.routed.xray import fabric
from curvebench.progress import Progress

CELLS, NETS, REPORT = "routed.json", route_hook.NETS, "report.json"
"""nextpnr's files. The first two are kept compressed."""
_SETTINGS = "--threads 1 --freq 150 --timing-allow-fail"
_PACKED = "packed.json"
_ENVIRONMENT = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}
"""Huge pages make it faster."""


def arguments(where: Target) -> str:
    return f"--device {where.part} --seed {where.seed} {_SETTINGS}"


def route(
    top: str, mapped: Json, constraints: str, where: Target, progress: Progress, options: Sequence[str | Path]
) -> Path:
    """The folder of nextpnr's files. A path among the `options` is a script that nextpnr runs."""
    core = mapped["modules"][top]
    database = Database(router.chip_database(where.device).read_bytes())
    timed_slices.teach_pins(database, fabric.of(where.device))
    timed_slices.teach_cells(database, fabric.of(where.device))
    packing: list[str | Path] = [
        *arguments(where).split(),
        *("--chipdb", "chipdb.bin", "--json", "netlist.json", "-o", "xdc=pins.xdc"),
    ]
    if _registers_a_product(core):
        core, dsps = timed_dsps.retyped(core)
        timed_dsps.teach(database, dsps)
        packing += ["--pre-pack", timed_dsps.HOOK]
    hook = Path(route_hook.__file__)
    routing: list[str | Path] = [
        # Its placer has nothing to place, but its count of control sets crashes on a tile full of flip-flops.
        *("--pre-place", Path(place_hook.__file__), "--placer-heap-no-ctrl-set"),
        *("--pre-route", hook, "--post-route", hook, "--write", CELLS, "--report", REPORT),
        *options,
    ]
    given = {
        "netlist.json": json.dumps(mapped | {"modules": mapped["modules"] | {top: core}}).encode(),
        "pins.xdc": constraints.encode(),
        "chipdb.bin": bytes(database.data),
    }

    def build(folder: Path) -> None:
        def nextpnr(*words: str | Path) -> None:
            command = [router.program(), *map(str, [*packing, *words])]
            runner.run(command, folder, top, where.device, progress, _ENVIRONMENT)

        for name, content in given.items():
            (folder / name).write_bytes(content)
        progress(f"Packing {top}", None)
        nextpnr("--pack-only", "--write", _PACKED)
        progress(f"Placing {top}", None)
        (folder / place_hook.BELS).write_text(json.dumps(_placement(top, folder / _PACKED, where)))
        progress(f"Routing {top}", None)
        nextpnr(*routing)
        for name in (*given, _PACKED, place_hook.BELS):
            (folder / name).unlink()
        for name in (CELLS, NETS):
            compress(folder / name)

    words = (source_hash.of(word) if isinstance(word, Path) else word for word in (*packing, *routing))
    key = cache.digest(router.version(), source_hash.of(*placer.code()), *words, *given.values())
    return cache.cached("xc7-route", key, build)


def _placement(top: str, packed: Path, where: Target) -> dict[str, str]:
    design = Packed(json.loads(packed.read_bytes()))
    if (bels := placer.place(design, sites.of(fabric.of(where.device)), where.seed)) is None:
        raise CurveBenchError(
            Code.DOES_NOT_FIT,
            f"{top} on the {where.device}: it does not fit, since its packed cells find no room",
        )
    return bels


def _registers_a_product(module: Json) -> bool:
    """Without that, every path through a DSP is critical, and a router that knows it all but stalls."""
    return any(
        cell["parameters"][register].strip("0")
        for cell in module["cells"].values()
        if cell["type"] == timed_dsps.KIND
        for register in ("MREG", "PREG")
    )
