"""The sites of a device that hold logic, DSPs and block RAMs."""

import re
from enum import IntEnum
from typing import NamedTuple

from curvebench.flows.routed.xray.fabric import Fabric


class Kind(IntEnum):
    SLICE = 0
    MEMORY_SLICE = 1
    DSP = 2
    RAM = 3


class Site(NamedTuple):
    kind: Kind
    x: int
    y: int
    """These two count tiles of the interconnect, from the bottom left."""
    above: int
    """The index of the site to which its carry or its cascade leads, or -1."""
    name: str
    """nextpnr's."""


_KINDS = {
    "SLICEL": Kind.SLICE,
    "SLICEM": Kind.MEMORY_SLICE,
    "DSP48E1": Kind.DSP,
    "RAMB18E1": Kind.RAM,
    "FIFO18E1": Kind.RAM,
}
_TILE = re.compile(r"(?:CLBL[LM]|DSP|BRAM)_[LR]_X(\d+)Y(\d+)")
BLOCK_TILE_ROWS = 5
"""It holds two DSPs or two block RAMs, one above the other. Any other holds two slices, side by side."""


def of(fabric: Fabric) -> list[Site]:
    """Column by column, from the bottom up. Sites 2i and 2i + 1 share a tile."""
    named = ((_TILE.fullmatch(tile.name), at) for at, tile in fabric.tiles.items())
    tiles = sorted((int(found[1]), int(found[2]), at) for found, at in named if found)
    first = {(x, y): 2 * index for index, (x, y, _) in enumerate(tiles)}
    sites: list[Site] = []
    for x, y, at in tiles:
        own = sorted((name, _KINDS[kind]) for name, kind in fabric.at(*at).sites.items() if kind in _KINDS)
        for half, (name, kind) in enumerate(own):
            if kind < Kind.DSP:
                row, above = y, first[x, y + 1] + half if (x, y + 1) in first else -1
            else:
                row, above = (
                    y + 1 + 2 * half,
                    first.get((x, y + BLOCK_TILE_ROWS), -1) if half else len(sites) + 1,
                )
            sites.append(Site(kind, x, row, above, f"X{at[0]}Y{at[1]}/{name}"))
    return sites
