"""Routes a board's top, at a clock that the routed design meets.

The first period tried is the one asked for. Without one, it is the design's recorded routed period with 15%
to spare, or 10 ns if it has none.
"""

from typing import NamedTuple

from curvebench.errors import Code, CurveBenchError
from curvebench.export.board import repairs, top
from curvebench.export.board.boards import Board
from curvebench.export.board.clock import MARGIN, NEXT_ROUTE, Clock, no_faster_than
from curvebench.flows.devices import Target
from curvebench.flows.models import Synthesis
from curvebench.flows.routed import runner, series7
from curvebench.progress import Progress
from curvebench.rtl import Rtl

_OPTIONS = ("-o", "fasm=design.fasm")
_OWN_RAMS = 1
"""The serial link's, which the figures leave out."""
_ATTEMPTS = 3


class Routed(NamedTuple):
    clock: Clock
    figures: Synthesis
    fasm: str


def route(cluster: Rtl, board: Board, clock: Clock, progress: Progress) -> Routed:
    """At that clock, or else at a slower one. A route that misses hold is made again from another seed."""
    runner.minutes()
    where = Target(board.device)
    for _ in range(_ATTEMPTS):
        mapped = top.netlist(cluster, clock, progress)
        routed, folder = series7.place_and_route(
            cluster, mapped, board.constraints, where, progress, _OPTIONS
        )
        figures = routed.figures
        needed, slack = MARGIN * figures.period_ns, figures.hold_slack_ns or 0
        if slack < 0:
            miss = Code.HOLD_VIOLATION, f"missed hold by {-slack:.3f} ns, so no clock would work"
            where = where._replace(seed=where.seed + 1)
        elif needed > clock.period_ns:
            miss = (
                Code.TOO_SLOW,
                f"needed {needed:.4g} ns, and had {clock.period_ns:.4g}: give a longer --period",
            )
            clock = no_faster_than(NEXT_ROUTE * needed)
        else:
            fasm = routed.changes.applied_to((folder / "design.fasm").read_text())
            rams = round(2 * figures.brams) + _OWN_RAMS
            return Routed(clock, figures, repairs.completed(fasm, figures.dsps, rams))
    raise CurveBenchError(miss[0], f"{_ATTEMPTS} routes missed their timing. The last {miss[1]}")
