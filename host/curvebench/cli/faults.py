"""`curvebench faults`: what single bit flips do to an operation."""

import json
from collections import Counter
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from curvebench import operations
from curvebench.cli import common
from curvebench.errors import Code, CurveBenchError

_EXAMPLES = 20


class Where(StrEnum):
    LINK = "link"
    CONTROL = "control"
    ALL = "all"


Engine = Annotated[str, typer.Option("--engine", metavar="E", help="An engine, such as leanest-256.")]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="Chooses everything that is drawn at random.")]


def faults(
    engine: Engine,
    op: Annotated[str, typer.Option("--op", metavar="OP", help="Any operation that `bench` takes.")],
    trials: Annotated[
        int | None,
        typer.Option(
            "--trials", metavar="N", min=1, help="Each flips one bit. `--where control` needs none."
        ),
    ] = None,
    curve: common.Curve = None,
    protect: common.Protect = None,
    unchecked: Annotated[
        bool, typer.Option("--unchecked", help="Switch the checks off, to show what they catch.")
    ] = False,
    alone: Annotated[
        bool, typer.Option("--alone", help="Run one operation a trial, and not one in every context.")
    ] = False,
    where: Annotated[
        Where,
        typer.Option("--where", help="Flip on the link, each bit of each control register, or anywhere."),
    ] = Where.ALL,
    seed: Seed = 0,
    as_json: common.Json = False,
) -> None:
    """Flip one bit a trial in the simulated design, and count right, refused and wrong results."""
    from curvebench import inputs, rtl
    from curvebench.attacks.faults import campaign, sweep
    from curvebench.attacks.places import LINK, PLACES
    from curvebench.attacks.trials import VERDICTS

    operation = operations.measured(op)
    if where is Where.CONTROL:
        run = partial(sweep, trials=trials)
    elif trials is None:
        raise CurveBenchError(Code.USAGE, f"--where {where} needs --trials")
    else:
        run = partial(campaign, trials=trials, where=[LINK] if where is Where.LINK else PLACES)
    with common.progress() as progress:
        tally = run(
            rtl.engine(engine),
            operation.name,
            inputs.read_curve(curve or "P-256"),
            protect=protect,
            checked=not unchecked,
            alone=alone,
            seed=seed,
            progress=progress,
        )

    def counts(verdicts: Counter[str]) -> dict[str, int]:
        return {"trials": verdicts.total(), **{verdict: verdicts[verdict] for verdict in VERDICTS}}

    by_place = {place: counts(verdicts) for place, verdicts in tally.by_place.items()}
    total, next_job = counts(tally.total()), counts(tally.next_job)
    if as_json:
        examples = {"wrong_flips": tally.wrong[:_EXAMPLES], "hung_flips": tally.hung[:_EXAMPLES]}
        more = {"by_place": by_place, "hangs": len(tally.hung), "next_job": next_job}
        common.emit(json.dumps(total | more | examples))
        return
    rows = by_place | {"all": total, "next job, after the link's": next_job}
    common.emit_table(("place", *total), ([name, *row.values()] for name, row in rows.items()))
    common.emit(f"\nHangs, which count as refused: {len(tally.hung)}.")
    if where is not Where.CONTROL:
        common.emit("Flips fall on every register, but only on the words of memory that the operation uses.")
    for flip in tally.wrong[:_EXAMPLES]:
        common.emit(f"Wrong after {flip}")
