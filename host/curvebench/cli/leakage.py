"""`curvebench leakage`: whether the design's toggles tell a fixed key from random ones."""

import json
import re
from itertools import islice
from typing import Annotated

import typer

from curvebench.cli import common
from curvebench.cli.faults import Engine, Seed
from curvebench.errors import Code, CurveBenchError

_BLAMED = 10

Window = Annotated[
    str | None,
    typer.Option(
        "--window", metavar="FIRST:LAST", help="Trace only these cycles, counted from the job's first word."
    ),
]


def leakage(
    engine: Engine,
    traces: Annotated[int, typer.Option("--traces", metavar="N", help="How many jobs, in both halves.")],
    op: Annotated[str, typer.Option("--op", metavar="OP", help="Any operation with a secret.")] = "ecdh",
    curve: common.Curve = None,
    protect: common.Protect = None,
    fixed_blinding: Annotated[
        bool,
        typer.Option("--fixed-blinding", help="Keep the fixed scalar's blinding, to test the masks alone."),
    ] = False,
    random_nonce: Annotated[
        bool,
        typer.Option("--random-nonce", help="In sign, fix only the key, so that no phase is left out."),
    ] = False,
    window: Window = None,
    blame: Annotated[
        int | None,
        typer.Option("--blame", metavar="CYCLE", min=0, help="Test each register by itself, in this cycle."),
    ] = None,
    seed: Seed = 0,
    as_json: common.Json = False,
) -> None:
    """Run Welch's fixed-against-random test on a key and its nonce, and store it for the run page."""
    from curvebench import inputs, rtl
    from curvebench.attacks import leakage as testing
    from curvebench.attacks.welch import THRESHOLD
    from curvebench.store import Store
    from curvebench.store import leakage as stored

    design, chosen, cycles = rtl.engine(engine), inputs.read_curve(curve or "P-256"), _cycles(window)
    experiment = testing.Experiment(design, op, chosen, traces, protect, fixed_blinding, random_nonce, seed)
    if blame is not None:
        if cycles:
            raise CurveBenchError(Code.USAGE, "--blame tests one cycle, so it takes no --window")
        with common.progress() as progress:
            worst = dict(islice(testing.blame(experiment, blame, progress).items(), _BLAMED))
        if as_json:
            common.emit(json.dumps(worst))
        else:
            common.emit_table(("register", "|t|"), worst.items())
        return
    with Store.open() as store:
        with common.progress() as progress:
            found = testing.measure(experiment, cycles, progress)
        if not (fixed_blinding or random_nonce):
            stored.keep(store, chosen, found)
    if as_json:
        common.emit(found.model_dump_json(exclude={"peaks"}))
        return
    rows = []
    for phase in found.phases:
        inside = (peak.t for peak in found.peaks if phase.first <= peak.cycle <= phase.last)
        rows.append([phase.name, f"{phase.first}:{phase.last}", max(inside, default=None)])
    common.emit_table(("phase", "cycles", "highest |t|"), rows)
    common.emit(
        f"\nOf the cycles {found.window.first}:{found.window.last}, {found.leaking_cycles} pass "
        f"|t| = {THRESHOLD} in both halves of {traces} traces. The highest |t| is {found.max_t}.\n"
        f"Left out, since they hold the result: {'; '.join(found.left_out)}."
    )


def _cycles(window: str | None) -> tuple[int, int] | None:
    if window is None:
        return None
    if match := re.fullmatch(r"([0-9]{1,12}):([0-9]{1,12})", window.strip()):
        return int(match[1]), int(match[2])
    raise CurveBenchError(Code.USAGE, "--window takes two cycle numbers, as in 0:5000")
