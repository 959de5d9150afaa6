"""Regenerating bsv/generated for the whole catalogue."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from curvebench import external
from curvebench.errors import CurveBenchError
from curvebench.plugins import declaration
from curvebench.progress import Progress, silent
from curvebench.rtl import manifest, modules, names, wrappers
from curvebench.rtl.catalogue import SOCKET_LANES, SOCKETS
from curvebench.rtl.sources import Package, Sources

_JOBS = 2


def catalogue_packages() -> dict[str, Package]:
    """The package of every module that belongs in bsv/generated."""
    sources = Sources()
    found: dict[str, Package] = {}
    for design in (*names.catalogue_designs(), *map(names.wired_alike, names.COUNTS)):
        found |= modules.boundaries(wrappers.cluster(design), sources)
    for multiplier, bits in names.catalogue_lanes():
        found |= modules.boundaries(wrappers.lane(multiplier, bits), sources)
    found |= modules.boundaries(wrappers.axi(), sources)
    found |= modules.boundaries(wrappers.serial(), sources)
    found |= modules.boundaries(wrappers.layouts(), sources)
    for socket, lanes, bits in product(SOCKETS, SOCKET_LANES, declaration.WIDTHS):
        found |= modules.boundaries(wrappers.engine(names.EngineName(socket, lanes, bits, True)), sources)
    return found


def refresh(progress: Progress = silent) -> list[CurveBenchError]:
    """Returns what went wrong. A module that fails to generate keeps its old file and entry."""
    version = external.version("bsc")
    packages = catalogue_packages()
    record = manifest.read()
    entries = {name: entry for name, entry in record.modules.items() if name in packages}
    outdated = [
        name for name, each in packages.items() if record.bsc != version or modules.staleness(each, record)
    ]
    failures: dict[str, CurveBenchError] = {}
    manifest.folder().mkdir(exist_ok=True)

    def update(name: str) -> None:
        if any(imported.module in failures for imported in packages[name].closure.values()):
            return
        try:
            module = modules.generate(packages[name], progress)
        except CurveBenchError as error:
            failures[name] = error
        else:
            _write(manifest.folder() / module.file.name, module.file.read_bytes())
            entries[name] = module.entry

    with ThreadPoolExecutor(_JOBS) as pool:
        # Small modules first, so that a job seldom waits for the other to finish its child.
        list(pool.map(update, sorted(outdated, key=lambda name: _depth(packages[name]))))
    _write(manifest.path(), manifest.encode(manifest.Manifest(version, entries)))
    for file in manifest.folder().glob("*.v"):
        if file.stem not in packages:
            file.unlink()
    return list({error.message: error for error in failures.values()}.values())


def _depth(package: Package) -> int:
    return max((1 + _depth(child) for child in package.imports if child.module), default=0)


def _write(file: Path, data: bytes) -> None:
    """Replaces the file in one step, since a simulation may be reading it."""
    if not file.is_file() or file.read_bytes() != data:
        partial = file.with_suffix(".partial")
        partial.write_bytes(data)
        partial.replace(file)
