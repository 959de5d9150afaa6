"""The multipliers, and the engines and clusters whose Verilog is checked in (bsv/catalogue.toml)."""

import functools
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass

from curvebench import paths


@dataclass(frozen=True)
class Multiplier:
    """One `[multipliers.*]` table. The catalogue file explains the keys."""

    paper: str
    summary: str
    package: str
    module: str
    spec: str = ""
    system: str = "binary"
    headroom: int = 0
    adder_latency: int = 0
    divider_slice: int = 0
    radix: int = 0
    classic: bool = False

    @property
    def binary(self) -> bool:
        """Whether it is a lane of the binary field unit, which alone can have a divider."""
        return self.system == "binary"


@dataclass(frozen=True)
class Catalogue:
    engines: tuple[str, ...]
    replicas: tuple[str, ...]
    members: Mapping[str, tuple[str, ...]]
    """The engines of each named cluster."""
    lanes: Mapping[str, list[int]]
    """The widths of bare multipliers that no engine has."""
    aliases: Mapping[str, str]
    """Other names for engines."""
    multipliers: Mapping[str, Multiplier]

    @property
    def clusters(self) -> tuple[str, ...]:
        return (*self.members, *self.replicas)


@functools.cache
def catalogue() -> Catalogue:
    table = tomllib.loads((paths.BSV / "catalogue.toml").read_text(encoding="utf-8"))
    return Catalogue(
        engines=tuple(table["engines"]),
        replicas=tuple(table["replicas"]),
        members={name: tuple(engines) for name, engines in table["clusters"].items()},
        lanes=table.get("lanes", {}),
        aliases=table.get("aliases", {}),
        multipliers={name: Multiplier(**keys) for name, keys in table["multipliers"].items()},
    )
