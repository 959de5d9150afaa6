"""`curvebench run`: one operation on every row of a job file."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING, Annotated

import typer

from curvebench import operations
from curvebench.cli import common
from curvebench.errors import CurveBenchError

if TYPE_CHECKING:
    from curvebench.jobs.rows import Answer

_REFUSALS_IN_MEMORY = 1 << 20
_FALLBACK = " (fallback)"

Jobs = Annotated[
    str,
    typer.Argument(metavar="JOBS", help="JSON Lines, JSON, CSV or a NIST .rsp file; - is standard input."),
]
Op = Annotated[str, typer.Option("--op", metavar="OP", help=f"{operations.listed(operations.ALL)}.")]
CurveOption = Annotated[
    str | None,
    typer.Option(
        "--curve", metavar="NAME|FILE", help="The curve of rows that do not name one. Default: P-256."
    ),
]
Interleave = Annotated[
    bool,
    typer.Option(
        "--interleave/--no-interleave",
        help="Run a row in each of an engine's contexts, or only one at a time.",
    ),
]
Ignore = Annotated[
    list[str] | None,
    typer.Option("--ignore", metavar="NAME", help="Read rows as if they lacked this field. May be repeated."),
]
Check = Annotated[
    bool, typer.Option("--check", help="Compare each result with the one that the file expects, and count.")
]


def run(
    jobs: Jobs,
    engine: common.Engine = None,
    cluster: common.Cluster = None,
    op: Op = "mul",
    curve: CurveOption = None,
    coords: common.Coords = None,
    method: common.Method = None,
    randomise: common.Randomise = False,
    protect: common.Protect = None,
    interleave: Interleave = True,
    ignore: Ignore = None,
    check: Check = False,
    link_command: common.LinkCommand = None,
    as_json: common.Json = False,
) -> None:
    """Run an operation on every row of JOBS. Exits with 1 if one is refused or differs, 2 if none can run."""
    from curvebench import inputs
    from curvebench.device import Device
    from curvebench.inputs.row import fold
    from curvebench.jobs import rows
    from curvebench.jobs.job import Settings
    from curvebench.jobs.notices import Notices
    from curvebench.ops import signatures
    from curvebench.programs import ProgramChoice

    operation = rows.named(op)
    design = None if link_command and engine is None and cluster is None else common.design(engine, cluster)
    choice = ProgramChoice(coords, method, randomise, protect=protect)
    on_curve = None if curve is None or operation.declared.curve else inputs.read_curve(curve)
    names = {fold(name) for given in ignore or () for name in (given, *filter(None, given.split(",")))}
    settings = Settings(on_curve, choice, Notices(common.warn), names, check)
    options = {"--curve": curve, "--coords": coords, "--method": method}
    if operation.declared.curve and (ignored := [name for name, given in options.items() if given]):
        settings.notices.remark(f"ignored {', '.join(ignored)}: {op} has its own curve and program")
    if operation.declared is operations.SIGN and not choice.constant_time:
        settings.notices.remark(f"warning: {signatures.VARIABLE_TIME}")

    tally: Counter[str] = Counter()
    with common.progress() as progress:
        job_rows = inputs.read_rows(jobs, operation.columns, progress)
        with Device.open(design, link_command=link_command, progress=progress) as device:
            batches = _counted(
                rows.run(device, operation, job_rows, settings, progress, interleave=interleave), tally
            )
            if as_json:
                for answers in batches:
                    common.emit("\n".join(json.dumps(_as_object(answer)) for answer in answers))
            else:
                _emit_table(operation.declared.prints, batches, check=check)
    if not as_json and operation.declared.programmable and not choice.constant_time:
        common.emit(f"\n{choice.method} is variable-time: its cycles depend on the scalar.")
    settings.notices.close(str(operation))
    if check:
        common.warn(_summary(tally))
    if tally["refused"] or tally["differ"] or (check and not tally["match"]):
        raise typer.Exit(common.SOME_REFUSED)


def _counted(batches: Iterable[Sequence["Answer"]], tally: Counter[str]) -> Iterator[Sequence["Answer"]]:
    for answers in batches:
        for result, matches in answers:
            refused = isinstance(result, CurveBenchError)
            tally["refused"] += refused
            tally[{True: "match", False: "differ", None: "unrun" if refused else "bare"}[matches]] += 1
        yield answers


def _summary(tally: Counter[str]) -> str:
    rest = {"differ": "differ", "unrun": "refused and not compared", "bare": "with nothing to compare"}
    return ", ".join(
        [
            f"check: {tally['match']} of {tally['match'] + tally['differ']} match",
            *(f"{tally[key]} {words}" for key, words in rest.items() if tally[key]),
        ]
    )


def _as_object(answer: "Answer") -> dict[str, object]:
    result, checked = answer.result, {} if answer.matches is None else {"matches": answer.matches}
    if isinstance(result, CurveBenchError):
        return {"error": {"code": result.code, "message": result.message}, **checked}
    fallback = {"fallback": True} if result.fallback else {}
    return {**result.value, "cycles": result.cycles, "engine": result.engine, **fallback, **checked}


def _emit_table(fields: Sequence[str], batches: Iterable[Sequence["Answer"]], *, check: bool) -> None:
    """The causes of refusals follow the table, even one that was interrupted."""
    table, number = common.Table(("row", *["matches"] * check, *fields, "cycles", "engine")), 0
    with SpooledTemporaryFile(_REFUSALS_IN_MEMORY, "w+", encoding="utf-8", errors="replace") as causes:
        try:
            for answers in batches:
                cells: list[list[object]] = []
                for result, matches in answers:
                    number += 1
                    first = [number, *[{True: "yes", False: "NO", None: "-"}[matches]] * check]
                    if isinstance(result, CurveBenchError):
                        cells.append([*first, "refused"])
                        causes.write(f"{result.message} [{result.code}]\n")
                    else:
                        values = (str(value).lower() for value in result.value.values())
                        cells.append(
                            [*first, *values, str(result.cycles), result.engine + _FALLBACK * result.fallback]
                        )
                table.emit(cells)
        finally:
            if causes.tell():
                common.emit("")
                causes.seek(0)
                for cause in causes:
                    common.emit(cause.rstrip("\n"))
