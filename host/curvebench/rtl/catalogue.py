"""The multipliers, and the engines and clusters whose Verilog is checked in (bsv/catalogue.toml)."""

import functools
import tomllib
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields, replace
from pathlib import Path
from typing import Any, get_args, get_type_hints

from curvebench import paths
from curvebench.errors import Code, CurveBenchError


@dataclass(frozen=True)
class Multiplier:
    """One `[multipliers.*]` table. The catalogue file explains the keys."""

    paper: str
    summary: str
    package: str
    module: str
    spec: str = ""
    traits: str = "usualTraits"
    system: str = "binary"
    headroom: int = 0
    load_latency: int | str = 4
    read_ports: int = 2
    product_register: bool = False
    adder_latency: int = 0
    divider_slice: int = 0
    wraps: str = ""
    radix: int = 0
    classic: bool = False

    @property
    def binary(self) -> bool:
        """Whether it is a lane of the binary field unit, which alone can have a divider."""
        return self.system == "binary"

    @property
    def word_serial(self) -> bool:
        return self.system == "words"


@dataclass(frozen=True)
class Sizes:
    """Of one `[shapes.*]` table: see bsv/engine/Shape.bsv, which checks them."""

    words: int
    registers: int
    digits: int
    flags: int
    inputs: int
    outputs: int
    contexts: int


@dataclass(frozen=True)
class Catalogue:
    engines: tuple[str, ...]
    replicas: tuple[str, ...]
    members: Mapping[str, tuple[str, ...]]
    """The engines of each named cluster."""
    lanes: Mapping[str, list[int]]
    """The widths of bare multipliers that no engine has."""
    aliases: Mapping[str, str]
    """Other names for engines, and for clusters of like engines."""
    multipliers: Mapping[str, Multiplier]
    shapes: Mapping[str, Sizes]
    shaped: Mapping[str, str]
    """The shape of each engine that does not have the standard one."""

    def shape(self, engine: str, entry: Multiplier) -> tuple[str, Sizes]:
        name = self.shaped.get(engine, _SMALL if entry.word_serial else _STANDARD)
        return name, self.shapes[name]

    @property
    def clusters(self) -> tuple[str, ...]:
        return (*self.members, *self.replicas)


_SOCKET = Multiplier(paper="", summary="", package="AnyLane", module="mkAnyLane", spec="unknownSpec")
SOCKETS = {
    "any0": replace(_SOCKET, headroom=0, adder_latency=1, divider_slice=66),
    "any23": replace(_SOCKET, headroom=23, read_ports=1),
}
"""The multipliers that stand for a plug-in of each headroom while bsc generates its engine."""
SOCKET_LANES = (1, 4)
"""The engines that are checked in."""

_REQUIRED: dict[str, type] = {
    "engines": list,
    "replicas": list,
    "clusters": dict,
    "multipliers": dict,
    "shapes": dict,
}
_OPTIONAL: dict[str, type] = {"lanes": dict, "aliases": dict}
_STANDARD, _SMALL = "standard", "small"
_SYSTOLIC_HEADROOM = 13
_BINARY_ONLY = ("traits", "load_latency", "adder_latency", "divider_slice")
_KINDS = {str: "a string", int: "a whole number", bool: "true or false", list: "a list", dict: "a table"}


@functools.cache
def catalogue() -> Catalogue:
    return read(paths.BSV / "catalogue.toml")


def generated_from(multiplier: str) -> Multiplier:
    """Of the catalogue's multipliers and the sockets."""
    return SOCKETS.get(multiplier) or catalogue().multipliers[multiplier]


def read(path: Path) -> Catalogue:
    """The file is edited by hand, so a slip in it is refused by name."""
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        _check_keys(table, "the top level", _REQUIRED, _OPTIONAL)
        _check_contents(table)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise CurveBenchError(Code.BAD_CATALOGUE, f"{path}: {cause}") from None
    return Catalogue(
        engines=tuple(table["engines"]),
        replicas=tuple(table["replicas"]),
        members={name: tuple(engines) for name, engines in table["clusters"].items()},
        lanes=table.get("lanes", {}),
        aliases=table.get("aliases", {}),
        multipliers={name: Multiplier(**keys) for name, keys in table["multipliers"].items()},
        shapes={name: _sizes(table["shapes"][_STANDARD] | keys) for name, keys in table["shapes"].items()},
        shaped={engine: name for name, keys in table["shapes"].items() for engine in keys.get("engines", ())},
    )


def _sizes(keys: dict[str, Any]) -> Sizes:
    return Sizes(**{key: value for key, value in keys.items() if key != "engines"})


def _check_shapes(shapes: dict[str, Any]) -> None:
    sizes, listed = get_type_hints(Sizes), set()
    _check_keys(shapes, "[shapes]", {_STANDARD: dict}, dict.fromkeys(filter(str.isidentifier, shapes), dict))
    for name, keys in shapes.items():
        _check_keys(keys, f"[shapes.{name}]", sizes if name == _STANDARD else {"engines": list}, sizes)
        _check_list(keys.get("engines", []), f"shapes.{name}.engines", str)
        for engine in keys.get("engines", ()):
            if engine in listed:
                raise ValueError(f"{engine} has two shapes")
            listed.add(engine)


def _check_contents(table: dict[str, Any]) -> None:
    _check_shapes(table["shapes"])
    for key in ("engines", "replicas"):
        _check_list(table[key], key, str)
    for name, engines in table["clusters"].items():
        _check_list(engines, f"clusters.{name}", str)
    for name, widths in table.get("lanes", {}).items():
        _check_list(widths, f"lanes.{name}", int)
    _check_keys(table.get("lanes", {}), "[lanes]", {}, dict.fromkeys(table["multipliers"], list))
    for name, engine in table.get("aliases", {}).items():
        _check_type(engine, f"aliases.{name}", str)
    types = get_type_hints(Multiplier)
    required = {key.name: types[key.name] for key in fields(Multiplier) if key.default is MISSING}
    for name, keys in table["multipliers"].items():
        _check_type(keys, f"multipliers.{name}", dict)
        _check_keys(keys, f"[multipliers.{name}]", required, types)
        if cause := _unbuildable(Multiplier(**keys)):
            raise ValueError(f"[multipliers.{name}] cannot be built: {cause}")


def _unbuildable(entry: Multiplier) -> str | None:
    rules = {
        'system must be "binary", "words" or "rns"': entry.system in ("binary", "words", "rns"),
        "headroom cannot be negative": entry.headroom >= 0,
        "a binary lane takes no radix or classic": entry.system == "rns"
        or not (entry.radix or entry.classic),
        "rowers take no spec or headroom": entry.system != "rns" or not (entry.spec or entry.headroom),
        "word-serial lanes and rowers take no traits, load_latency, adder_latency or divider_slice": (
            entry.binary or all(getattr(entry, key) == getattr(Multiplier, key) for key in _BINARY_ONLY)
        ),
        "read_ports must be 1 or 2": entry.read_ports in (1, 2),
        "product_register needs one read port": entry.read_ports == 1 or not entry.product_register,
        "adder_latency must be 0 to 3": entry.adder_latency in range(4),
        "load_latency must be at least 1": isinstance(entry.load_latency, str) or entry.load_latency >= 1,
        "divider_slice must be 0 or at least 2": entry.divider_slice == 0 or entry.divider_slice >= 2,
        "one read port needs a binary lane, and takes no adder_latency or divider_slice": (
            entry.read_ports == 2 or (entry.binary and not (entry.adder_latency or entry.divider_slice))
        ),
        f"the systolic divider needs a headroom of {_SYSTOLIC_HEADROOM}, so give a divider_slice": (
            not entry.binary or entry.divider_slice > 0 or entry.headroom >= _SYSTOLIC_HEADROOM
        ),
    }
    return next((rule for rule, kept in rules.items() if not kept), None)


def _check_keys(
    table: dict[str, Any], place: str, required: dict[str, type], optional: dict[str, type]
) -> None:
    known = required | optional
    for key, value in table.items():
        if key not in known:
            raise ValueError(f"{place} has the unknown key {key!r}; the keys are {', '.join(known)}")
        _check_type(value, f"{key} in {place}", known[key])
    if missing := [key for key in required if key not in table]:
        raise ValueError(f"{place} lacks {', '.join(missing)}")


def _check_list(items: Any, place: str, kind: type) -> None:
    _check_type(items, place, list)
    for item in items:
        _check_type(item, f"each item of {place}", kind)


def _check_type(value: object, place: str, kind: type) -> None:
    if type(value) not in (kinds := get_args(kind) or (kind,)):
        raise ValueError(f"{place} must be {' or '.join(_KINDS[each] for each in kinds)}")
