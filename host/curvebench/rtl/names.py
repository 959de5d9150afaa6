"""The names of multipliers, engines and clusters, and what to suggest for a wrong one."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

from curvebench import plugins, rns_bases
from curvebench.errors import Code, CurveBenchError
from curvebench.plugins import multiplier as plugin_lanes
from curvebench.plugins.multiplier import Lane
from curvebench.rtl import bsc
from curvebench.rtl.catalogue import SOCKET_LANES, catalogue

BITS = range(160, 522)
LANES = range(1, 17)
COUNTS = range(1, 17)

_ENGINE = re.compile(r"(.+)-x([0-9]{1,9})-([0-9]{1,9})(-nodiv)?")
_REPLICA = re.compile(r"([0-9]{1,9})\s*\*\s*(.+)")
_SUGGESTIONS = 3
_LONGEST_ECHO = 60


@dataclass(frozen=True)
class EngineName:
    multiplier: str
    lanes: int
    bits: int
    divider: bool
    plugin: Lane | None = field(default=None, repr=False)

    def __str__(self) -> str:
        dropped = not self.divider and (self.plugin or catalogue().multipliers[self.multiplier].binary)
        return f"{self.multiplier}-x{self.lanes}-{self.bits}{'-nodiv' if dropped else ''}"


@dataclass(frozen=True)
class Design:
    """A cluster. A lone engine is a cluster of one, under the engine's name."""

    name: str
    engines: tuple[EngineName, ...]


def engine(name: str) -> Design:
    """The engine of that name, if its Verilog is checked in or can be generated."""
    return _obtainable(_replicate(parse_engine(name), 1))


def cluster(name: str) -> Design:
    """The cluster of that name, if its Verilog is checked in or can be generated."""
    return _obtainable(parse_cluster(name))


def bare_lane(multiplier: str, bits: int) -> str:
    """The catalogue's spelling of a multiplier, if a lane of it can be had at this width."""
    text = _fold(multiplier)
    known = catalogue().multipliers
    if plugin(text, bits):
        return text
    if text not in known:
        listed = ", ".join(dict.fromkeys([*known, *plugins.found(plugins.MULTIPLIER)]))
        raise CurveBenchError(
            Code.UNKNOWN_MULTIPLIER, f"unknown multiplier {_echo(text)}; the multipliers are {listed}"
        )
    if not known[text].binary:
        raise CurveBenchError(
            Code.NO_BARE_LANE, f"{text} has no lane apart from its engine: bench the engine"
        )
    if bits not in BITS:
        raise CurveBenchError(Code.BAD_WIDTH, f"{text}: {_outside(bits, BITS, 'bits')}")
    if (text, bits) not in catalogue_lanes() and not bsc.available():
        lanes = sorted(catalogue_lanes(), key=lambda lane: (-_likeness(text, lane[0]), abs(lane[1] - bits)))
        raise _needs_bsc(f"{text} at {bits} bits", [f"{name} at {width} bits" for name, width in lanes])
    return text


def parse_engine(name: str) -> EngineName:
    """Any valid engine name, whether or not its Verilog can be had."""
    text = _fold(name)
    meant = catalogue().aliases.get(text, text)
    if text in catalogue().members or _REPLICA.fullmatch(meant):
        raise CurveBenchError(Code.UNKNOWN_ENGINE, f"{_echo(text)} names a cluster, not an engine")
    match = _ENGINE.fullmatch(meant)
    if match is None:
        cause = "an engine is named <multiplier>-x<lanes>-<bits>"
    else:
        multiplier, lanes, bits = match[1], int(match[2]), int(match[3])
        known = catalogue().multipliers
        if (lane := plugin(multiplier, bits)) is None and multiplier not in known:
            cause = f"there is no multiplier {_echo(multiplier)}, here or on {plugins.VARIABLE}"
        else:
            binary = lane is not None or known[multiplier].binary
            parsed = EngineName(multiplier, lanes, bits, binary and not match[4], lane)
            if lanes in LANES and bits in BITS:
                return _buildable(parsed)
            cause = _outside(bits, BITS, "bits") if lanes in LANES else _outside(lanes, LANES, "lanes")
            raise _unknown("engine", text, cause, _like(parsed))
    raise _unknown(
        "engine", text, cause, _spelt_like(text, [*catalogue().engines, *_aliases(clusters=False)])
    )


def parse_cluster(name: str) -> Design:
    """Any valid cluster or engine name, whether or not its Verilog can be had."""
    text = _fold(name)
    if text in catalogue().members:
        return Design(text, tuple(map(parse_engine, catalogue().members[text])))
    if match := _REPLICA.fullmatch(catalogue().aliases.get(text, text)):
        if (count := int(match[1])) in COUNTS:
            return _replicate(parse_engine(match[2]), count)
        cause = _outside(count, COUNTS, "engines")
    elif text in catalogue().aliases or _ENGINE.fullmatch(text):
        return _replicate(parse_engine(text), 1)
    else:
        cause = "a cluster is a catalogue name or <count>*<engine>"
    raise _unknown(
        "cluster", text, cause, _spelt_like(text, [*catalogue().clusters, *_aliases(clusters=True)])
    )


def plugin(multiplier: str, bits: int) -> Lane | None:
    """The plug-in of that name, as its files are now."""
    if not (found := plugins.found(plugins.MULTIPLIER).get(multiplier)):
        return None
    if bits not in (lanes := read_plugin(found)):
        widths = ", ".join(map(str, lanes))
        raise CurveBenchError(
            Code.BAD_WIDTH, f"the plug-in {multiplier} has {widths} bits, not {bits}: see its `widths`"
        )
    return lanes[bits]


def read_plugin(found: plugins.Plugin) -> dict[int, Lane]:
    """By width."""
    if found.name in catalogue().multipliers:
        raise CurveBenchError(
            Code.BAD_PLUGIN,
            f"{found.folder} has the name of a multiplier of the catalogue: rename the folder",
        )
    return plugin_lanes.read(found)


def listed_engines() -> list[EngineName]:
    """Those that need no bsc: the catalogue's, then the plug-ins'. An unreadable plug-in gets a warning."""
    engines = _catalogue_engines()
    for name, found in plugins.found(plugins.MULTIPLIER).items():
        try:
            by_width = read_plugin(found)
        except CurveBenchError as error:
            warnings.warn(error.message, stacklevel=1)
        else:
            engines += (
                EngineName(name, lanes, bits, True, lane)
                for bits, lane in by_width.items()
                for lanes in SOCKET_LANES
            )
    return engines


def catalogue_designs() -> list[Design]:
    """Every design that the catalogue lists."""
    return [parse_cluster(name) for name in (*catalogue().engines, *catalogue().clusters)]


def wired_alike(count: int) -> Design:
    """The checked-in cluster whose wiring serves any `count` like engines, as all have the same ports."""
    alike = (design for design in catalogue_designs() if design.engines == design.engines[:1] * count)
    return next(alike, _replicate(parse_engine(catalogue().engines[0]), count))


def catalogue_lanes() -> list[tuple[str, int]]:
    """The multiplier and width of every bare lane whose Verilog is checked in."""
    found = {
        (e.multiplier, e.bits) for e in _catalogue_engines() if catalogue().multipliers[e.multiplier].binary
    }
    return sorted(found | {(name, bits) for name, widths in catalogue().lanes.items() for bits in widths})


def _buildable(name: EngineName) -> EngineName:
    if name.plugin:
        return name
    entry = catalogue().multipliers[name.multiplier]
    if entry.binary:
        return name
    if name.lanes > 1:
        cluster_name = f"{name.lanes}*{replace(name, lanes=1)}"
        kind = "a word-serial" if entry.word_serial else "an RNS"
        raise CurveBenchError(
            Code.IMPOSSIBLE_ENGINE,
            f"{name}: {kind} engine has one lane; for more, use the cluster {cluster_name}",
        )
    if not entry.word_serial:
        rns_bases.design(name.bits, entry.radix, classic=entry.classic)
    return name


def _obtainable(design: Design) -> Design:
    """Any count of an engine can be had if the engine can."""
    first = design.engines[0]
    if design.name in catalogue().clusters or str(first) in catalogue().engines or bsc.available():
        return design
    if first.plugin is None:
        raise _needs_bsc(str(first), _like(first))
    checked_in = [replace(first, lanes=lanes, divider=True) for lanes in SOCKET_LANES]
    if first not in checked_in:
        raise CurveBenchError(
            Code.NEEDS_BSC,
            f"{first} needs the Bluespec compiler (bsc) on PATH; {' and '.join(map(str, checked_in))} do not",
        )
    return design


def _aliases(*, clusters: bool) -> list[str]:
    return [alias for alias, name in catalogue().aliases.items() if ("*" in name) == clusters]


def _replicate(name: EngineName, count: int) -> Design:
    return Design(str(name) if count == 1 else f"{count}*{name}", (name,) * count)


def _catalogue_engines() -> list[EngineName]:
    return [parse_engine(name) for name in catalogue().engines]


def _distance(wanted: EngineName, other: EngineName) -> tuple[float, ...]:
    """Smallest for the same multiplier, then for an engine that serves the same curves."""
    return (
        -_likeness(wanted.multiplier, other.multiplier),
        other.bits < wanted.bits,
        abs(other.bits - wanted.bits),
        abs(other.lanes - wanted.lanes),
        other.divider != wanted.divider,
    )


def _like(wanted: EngineName) -> list[str]:
    return [str(name) for name in sorted(_catalogue_engines(), key=lambda other: _distance(wanted, other))]


def _spelt_like(text: str, names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: -_likeness(text[:_LONGEST_ECHO], name))


def _likeness(a: str, b: str) -> float:
    return SequenceMatcher(None, a, b).ratio()


def _fold(name: str) -> str:
    return name.strip().lower()


def _echo(text: str) -> str:
    return repr(text if len(text) <= _LONGEST_ECHO else text[:_LONGEST_ECHO] + "...")


def _outside(value: int, allowed: range, unit: str) -> str:
    return f"{value} {unit} is outside the range {allowed[0]} to {allowed[-1]}"


def _nearest(names: list[str]) -> str:
    return (
        f"nearest in the catalogue: {', '.join(names[:_SUGGESTIONS])}" if names else "the catalogue has none"
    )


def _unknown(kind: str, text: str, cause: str, nearest: list[str]) -> CurveBenchError:
    code = Code.UNKNOWN_CLUSTER if kind == "cluster" else Code.UNKNOWN_ENGINE
    return CurveBenchError(code, f"unknown {kind} {_echo(text)}: {cause}; {_nearest(nearest)}")


def _needs_bsc(what: str, nearest: list[str]) -> CurveBenchError:
    return CurveBenchError(
        Code.NEEDS_BSC,
        f"{what} is not in the catalogue, and generating it needs the Bluespec compiler (bsc) on PATH; "
        + _nearest(nearest),
    )
