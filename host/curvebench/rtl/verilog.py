"""All the Verilog of a cluster, an engine or a lane."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from curvebench.cache import digest
from curvebench.errors import Code, CurveBenchError
from curvebench.plugins.multiplier import Lane
from curvebench.progress import Progress, silent
from curvebench.rtl import binding, manifest, modules, names, plugged, wrappers
from curvebench.rtl.catalogue import catalogue
from curvebench.rtl.names import Design, EngineName
from curvebench.rtl.sources import Sources
from curvebench.rtl.wrappers import Unit

_FLOWS_TOP = "registered"
"""The module that the routed flows put around a design."""


@dataclass(frozen=True)
class Rtl:
    top: str
    files: tuple[Path, ...]
    """All that `top` needs. Each has one module, named as the file is, unless it is a plug-in's."""
    digest: str
    """The hash of the files' names and contents."""
    descriptions: tuple[str, ...]
    """The JSON self-description of each engine in order, or of the lane."""
    plugin: Lane | None = None


def design_rtl(design: Design, progress: Progress = silent) -> Rtl:
    if not _borrows_wiring(design):
        return _gather(wrappers.cluster(design), [wrappers.engine(name) for name in design.engines], progress)
    count, one = len(design.engines), engine_rtl(design.engines[0], progress)
    lender = wrappers.cluster(names.wired_alike(count))
    router, engine = lender.children
    packages, record = modules.boundaries(lender, Sources()), manifest.read()
    routing, wiring = (
        modules.resolve(packages[unit.module], record, progress).file for unit in (router, lender)
    )
    top = binding.module_name("Cluster", design.name)
    bound = binding.renamed(wiring, {lender.module: top, engine.module: one.top})
    return _rtl(top, (*one.files, routing, bound), one.descriptions * count, one.plugin)


def design_units(design: Design) -> list[Unit]:
    """What bsc generates for the design."""
    if not _borrows_wiring(design):
        return [wrappers.cluster(design)]
    return [_generated(design.engines[0]), wrappers.cluster(names.wired_alike(len(design.engines)))]


def engine_rtl(name: EngineName, progress: Progress = silent) -> Rtl:
    unit = _generated(name)
    generated = _gather(unit, [unit], progress)
    if name.plugin is None:
        return generated
    top = binding.module_name("Engine", name)
    description = plugged.describe_engine(name.plugin, str(name), generated.descriptions[0])
    files = (plugged.rom(description), *_plugged(generated, top, name.plugin))
    return _rtl(top, files, (description,), name.plugin)


def lane_rtl(multiplier: str, bits: int, progress: Progress = silent) -> Rtl:
    name = names.bare_lane(multiplier, bits)
    if lane := names.plugin(name, bits):
        return plugin_rtl(lane, progress)
    unit = wrappers.lane(name, bits)
    return _gather(unit, [unit], progress)


def plugin_rtl(lane: Lane, progress: Progress = silent) -> Rtl:
    """A plug-in's lane, with the ports of any other."""
    unit, top = wrappers.lane(plugged.socket(lane), lane.declared.bits), _lane_module(lane)
    generated = _gather(unit, [unit], progress)
    description = plugged.describe_lane(lane, generated.descriptions[0])
    return _rtl(top, _plugged(generated, top, lane), (description,), lane)


def serial_rtl(progress: Progress = silent) -> Rtl:
    return _gather(wrappers.serial(), [], progress)


def axi_rtl(progress: Progress = silent) -> Rtl:
    return _gather(wrappers.axi(), [], progress)


def _borrows_wiring(design: Design) -> bool:
    """It does so with bsc at hand too, so that a design has one hash everywhere."""
    several = len(design.engines) > 1
    return design.name not in catalogue().clusters and (several or design.engines[0].plugin is not None)


def _generated(name: EngineName) -> Unit:
    """The engine itself, or the socket that a plug-in's stands in."""
    return wrappers.engine(
        replace(name, multiplier=plugged.socket(name.plugin), plugin=None) if name.plugin else name
    )


def _plugged(socket: Rtl, top: str, lane: Lane) -> tuple[Path, ...]:
    """The socket's files under the plug-in's names, and the plug-in's own."""
    renames = {
        wrappers.lane(plugged.socket(lane), lane.declared.bits).module: _lane_module(lane),
        socket.top: top,
    }
    taken = {
        *manifest.read().modules,
        *modules.handwritten(),
        *modules.LEFT_OPEN,
        *renames.values(),
        _FLOWS_TOP,
    }
    bound = (binding.renamed(file, renames) if file.stem in renames else file for file in socket.files)
    return (*plugged.files(lane, taken), *bound)


def _lane_module(lane: Lane) -> str:
    return binding.module_name("Lane", f"{lane.name}_{lane.declared.bits}")


def _gather(top: Unit, described: Sequence[Unit], progress: Progress) -> Rtl:
    record = manifest.read()
    found = {
        name: modules.resolve(package, record, progress)
        for name, package in modules.boundaries(top, Sources()).items()
    }
    used = {name for module in found.values() for name in module.entry.instantiates}
    files = (
        *(file for name, file in modules.handwritten().items() if name in used),
        *(module.file for module in found.values()),
    )
    return _rtl(top.module, files, tuple(_description(found[unit.module]) for unit in described))


def _rtl(top: str, files: tuple[Path, ...], descriptions: tuple[str, ...], plugin: Lane | None = None) -> Rtl:
    contents = (part for file in files for part in (file.name, file.read_bytes()))
    return Rtl(top, files, digest(*contents), descriptions, plugin)


def _description(module: modules.Module) -> str:
    if module.entry.description is None:
        raise CurveBenchError(Code.BUILD_FAILED, f"{module.file.stem} printed no curvebench-description")
    return module.entry.description
