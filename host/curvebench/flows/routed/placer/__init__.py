"""Places a packed design, for short paths first and short wires second.

nextpnr's own placers fix the DSPs and block RAMs while the logic is still a heap, and make room in a crowded
region by throwing cells across the die. This one is in C++, and draft.h and annealer.h are its two stages.
It uses only arithmetic that rounds alike on every processor, so a seed gives the same placement anywhere.
"""

import subprocess
from collections.abc import Hashable, Iterable, Iterator, Sequence
from pathlib import Path

from curvebench import cache, external, processes, source_hash
from curvebench.errors import Code, CurveBenchError
from curvebench.flows.routed.placer import arcs
from curvebench.flows.routed.placer.groups import Group, Grouping, Part, Piece
from curvebench.flows.routed.placer.packed import Packed
from curvebench.flows.routed.placer.sites import BLOCK_TILE_ROWS, Kind, Site

_FOLDER = Path(__file__).parent
_FLAGS = ("-std=c++17", "-O2", "-ffp-contract=off")


def code() -> list[Path]:
    return sorted(file for file in _FOLDER.iterdir() if file.suffix in source_hash.SUFFIXES)


def place(design: Packed, sites: Sequence[Site], seed: int) -> dict[str, str] | None:
    """Each cell's place, by nextpnr's name for it. None if they do not fit."""
    groups = Grouping(design).groups
    problem = "\n".join(map(str, [seed, *_problem(design, groups, sites)]))
    done = processes.run([_program()], input=problem, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise CurveBenchError(Code.ROUTER_FAILED, f"the placer {processes.ending(done.returncode)}")
    if groups and not done.stdout:
        return None
    bels: dict[str, str] = {}
    for group, line in zip(groups, done.stdout.splitlines(), strict=True):
        at, pose = map(int, line.split())
        for piece in group.pieces:
            bels |= {cell: f"{sites[at].name}.{bel}" for cell, bel in piece.bels(group.poses[pose])}
            at = sites[at].above
    return bels


def _program() -> Path:
    sources = [file.read_bytes() for file in code() if file.suffix != ".py"]

    def build(folder: Path) -> None:
        external.run("g++", [*_FLAGS, _FOLDER / "main.cpp", "-o", folder / "placer"], "compile the placer")

    return cache.cached("placer", cache.digest(external.version("g++"), *_FLAGS, *sources), build) / "placer"


def _problem(design: Packed, groups: Sequence[Group], sites: Sequence[Site]) -> Iterator[str]:
    """The lists that problem.h reads."""
    homes = {
        member.cell: (index, level * BLOCK_TILE_ROWS // 2 if group.kind >= Kind.DSP else level)
        for index, group in enumerate(groups)
        for level, piece in enumerate(group.pieces)
        for member in piece.members
    }
    numbers = {cell: number for number, cell in enumerate(homes)}
    controls: dict[Hashable, int] = {None: 0}

    def piece_of(group: Group, piece: Piece) -> str:
        control = controls.setdefault(piece.control, len(controls))
        uses = _listed(piece.uses(pose) for pose in group.poses)
        if group.kind >= Kind.DSP:
            return f"{control} 0 0 {uses}"
        area = max(1, 2 * (piece.parts & 0b1111 * Part.LUT).bit_count())
        return f"{control} {_pins(design, piece)} {area} {uses}"

    yield _listed(f"{site.kind:d} {site.x} {site.y} {site.above}" for site in sites)
    yield _listed(
        f"{each.kind:d} {_listed(piece_of(each, piece) for piece in each.pieces)}" for each in groups
    )
    yield _listed(f"{group} {rise}" for group, rise in homes.values())
    yield _listed(
        "{} {} {} {:d} {:d} {}".format(numbers[source], numbers[sink], *rest)
        for source, sink, *rest in arcs.of(design, {cell: home[0] for cell, home in homes.items()})
    )


def _pins(design: Packed, piece: Piece) -> int:
    """The nets that must be wired to it, but for the controls, which its neighbours share."""
    own = {member.cell for member in piece.members}
    nets = {
        net for cell in own for port, net in design.cells[cell].inputs.items() if port not in ("CE", "SR")
    }
    return sum(net in design.drivers and design.drivers[net].cell not in own for net in nets)


def _listed(items: Iterable[object]) -> str:
    words = [str(item) for item in items]
    return " ".join([str(len(words)), *words])
