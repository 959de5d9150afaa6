"""`curvebench run`: one operation on every row of a job file."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from curvebench import curves
from curvebench.cli import common
from curvebench.errors import CurveBenchError

if TYPE_CHECKING:
    from curvebench.ops.batch import Done
    from curvebench.ops.rows import Printed

    Result = Done[Printed] | CurveBenchError

Jobs = Annotated[
    str,
    typer.Argument(metavar="JOBS", help="JSON Lines, JSON, CSV or a NIST .rsp file; - is standard input."),
]
Op = Annotated[
    str,
    typer.Option(
        "--op",
        metavar="OP",
        help="mul, add, validate, ecdh, sign, verify, field-mul, field-add, field-sub or field-div.",
    ),
]
CurveOption = Annotated[
    str, typer.Option("--curve", metavar="NAME|FILE", help="The curve of rows that do not name one.")
]


def run(
    jobs: Jobs,
    engine: common.Engine = None,
    cluster: common.Cluster = None,
    op: Op = "mul",
    curve: CurveOption = curves.DEFAULT,
    coords: common.Coords = None,
    method: common.Method = None,
    randomise: common.Randomise = False,
    link_command: common.LinkCommand = None,
    as_json: common.Json = False,
) -> None:
    """Run an operation on every row of JOBS. Exits with 1 if a row was refused, 2 if nothing could run."""
    from curvebench import inputs
    from curvebench.device import Device
    from curvebench.ops import rows
    from curvebench.programs import ProgramChoice

    operation = rows.named(op)
    design = None if link_command and engine is None and cluster is None else common.design(engine, cluster)
    choice = ProgramChoice(coords, method, randomise)
    default_curve = inputs.read_curve(curve)
    job_rows = inputs.read_rows(jobs, operation.columns)

    table: list[Result] = []
    refused = False
    try:
        with (
            common.progress() as progress,
            Device.open(design, link_command=link_command, progress=progress) as device,
        ):
            for result in rows.run(device, operation, job_rows, default_curve, choice, progress):
                refused |= isinstance(result, CurveBenchError)
                if as_json:
                    common.emit(json.dumps(_as_object(result)))
                else:
                    table.append(result)
    finally:
        if table:
            _emit_table(operation.prints, table)
            if operation.multiplies and not choice.constant_time:
                common.emit(f"\n{choice.method} is variable-time: its cycles depend on the scalar.")
    if refused:
        raise typer.Exit(common.SOME_REFUSED)


def _as_object(result: "Result") -> dict[str, object]:
    if isinstance(result, CurveBenchError):
        return {"error": {"code": result.code, "message": result.message}}
    return {**result.value, "cycles": result.cycles, "engine": result.engine}


def _emit_table(fields: Sequence[str], results: Sequence["Result"]) -> None:
    headings = ("row", *fields, "cycles", "engine")
    cells: list[list[object]] = []
    refusals = []
    for number, result in enumerate(results, 1):
        if isinstance(result, CurveBenchError):
            cells.append([number, "refused"])
            refusals.append(f"{result.message} [{result.code}]")
        else:
            cells.append([number, *(str(value).lower() for value in _as_object(result).values())])
    common.emit_table(headings, cells)
    if refusals:
        common.emit("\n".join(["", *refusals]))
