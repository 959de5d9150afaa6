"""What the subcommands share: options, exit statuses, output and progress."""

import os
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from curvebench.errors import Code, CurveBenchError
from curvebench.progress import Progress

if TYPE_CHECKING:
    from curvebench.rtl import Design

SOME_REFUSED = 1
NOTHING_RAN = 2
PIPE_CLOSED = 141

Engine = Annotated[str | None, typer.Option("--engine", metavar="E", help="An engine, such as qpipe-x1-256.")]
Cluster = Annotated[
    str | None, typer.Option("--cluster", metavar="C", help="A cluster, such as mixed-256 or 4*qpipe-x1-256.")
]
Multiplier = Annotated[
    str | None, typer.Option("--multiplier", metavar="NAME", help="A bare multiplier, such as ssmm.")
]
Bits = Annotated[int | None, typer.Option("--bits", metavar="N", help="The bare multiplier's width.")]
Curve = Annotated[
    str | None, typer.Option("--curve", metavar="NAME|FILE", help="A curve or a curve file. Default: P-256.")
]
Coords = Annotated[
    str | None,
    typer.Option(
        "--coords",
        metavar="C",
        help="affine, projective, jacobian, complete, coz, hamburg or a plug-in's name. "
        "Default: the engine's fastest in constant time.",
    ),
]
Method = Annotated[
    str | None,
    typer.Option(
        "--method",
        metavar="M",
        help="ladder, window or double-add (variable-time). Default: the engine's fastest in constant time.",
    ),
]
Randomise = Annotated[bool, typer.Option("--randomise", help="Randomise the projective coordinates.")]
Protect = Annotated[
    bool | None,
    typer.Option(
        "--protect/--no-protect",
        help="Blind and mask secrets. Default: wherever the method and the curve allow it.",
        show_default=False,
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
LinkCommand = Annotated[
    str | None,
    typer.Option(
        "--link-command",
        metavar="COMMAND",
        envvar="CURVEBENCH_LINK_COMMAND",
        show_envvar=False,
        help="Reach the hardware through this program instead of simulating it. "
        "Default: the variable CURVEBENCH_LINK_COMMAND.",
    ),
]

_QUIET_SECONDS = 2.0
_SECONDS_BETWEEN_LINES = 10.0


def design(engine: str | None, cluster: str | None) -> "Design":
    """What --engine or --cluster names. Exactly one of them must be given."""
    from curvebench import rtl

    if engine is not None and cluster is None:
        return rtl.engine(engine)
    if cluster is not None and engine is None:
        return rtl.cluster(cluster)
    raise CurveBenchError(
        Code.USAGE, "give exactly one of --engine and --cluster; `curvebench engines` lists the engines"
    )


def emit(text: str) -> None:
    """Print to standard output at once. If the reader has gone, end quietly."""
    try:
        print(text, flush=True)
    except OSError as error:
        # Python flushes again as it exits, which must not fail a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(PIPE_CLOSED) from None
        raise CurveBenchError(Code.CANNOT_WRITE, f"cannot write the output: {error.strerror}") from None


class Table:
    """Aligned columns, printed a part at a time. No cell is cut, so a number can be copied whole."""

    def __init__(self, headings: Sequence[str]) -> None:
        self._unprinted = [list(headings)]
        self._widths = [0] * len(headings)

    def emit(self, rows: Iterable[Sequence[object]]) -> None:
        cells = [*self._unprinted, *(["-" if cell is None else str(cell) for cell in row] for row in rows)]
        self._unprinted = []
        self._widths = [
            max([width, *(len(row[column]) for row in cells if column < len(row))])
            for column, width in enumerate(self._widths)
        ]
        emit("\n".join("  ".join(map(str.ljust, row, self._widths)).rstrip() for row in cells))


def emit_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    Table(headings).emit(rows)


def warn(text: str) -> None:
    """Print one line to standard error."""
    print("curvebench:", *text.split(), file=sys.stderr, flush=True)


@contextmanager
def progress() -> Iterator[Progress]:
    """Progress on standard error: a bar on a terminal, an occasional line in a log."""
    if not sys.stderr.isatty():
        with _log_lines() as report:
            yield report
        return

    from rich import console
    from rich import progress as bars

    with bars.Progress(
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TimeElapsedColumn(),
        console=console.Console(stderr=True, soft_wrap=True),
        transient=True,
        # Results bound for the same terminal are printed above the bar.
        redirect_stdout=sys.stdout.isatty(),
    ) as display:

        def draw(step: str, fraction: float | None) -> None:
            if not display.tasks or display.tasks[0].description != step:
                for old in display.task_ids:
                    display.remove_task(old)
                display.add_task(step, total=None)
            if fraction is not None:
                display.update(display.task_ids[0], total=1, completed=fraction)

        yield draw


@contextmanager
def _log_lines() -> Iterator[Progress]:
    """Quick work prints nothing. A thread does the printing, as a long step may report only once."""
    latest = ""
    finished = threading.Event()

    def note(step: str, fraction: float | None) -> None:
        nonlocal latest
        latest = step if fraction is None else f"{step} ({fraction:.0%})"

    def watch() -> None:
        shown, pause = "", _QUIET_SECONDS
        while not finished.wait(pause):
            if latest != shown:
                shown, pause = latest, _SECONDS_BETWEEN_LINES
                warn(shown)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield note
    finally:
        finished.set()
        watcher.join()
