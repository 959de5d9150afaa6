"""Holds a plug-in's lane to its declaration, on which the compiler's schedules and bounds rest."""

from itertools import chain
from pathlib import Path

from curvebench import cache, rtl
from curvebench.errors import Code, CurveBenchError
from curvebench.lanes import LaneSpec, Product
from curvebench.plugins.declaration import Declaration
from curvebench.plugins.multiplier import Lane
from curvebench.progress import Progress, silent
from curvebench.sim.checking import operands, source, trials
from curvebench.sim.checking.script import HARNESS, Model
from curvebench.sim.model import build_model


def check(lane: Lane, progress: Progress = silent) -> str:
    """A line on what passed. The first failure is an error."""
    declared, verilog = lane.declared, rtl.plugin_rtl(lane, progress)
    if flaw := source.flaw(lane):
        raise failed(lane, flaw)
    spec, model = LaneSpec.of(verilog), build_model(verilog, HARNESS, progress)
    progress(f"Checking {lane.name} against its declaration", None)
    groups = operands.groups(declared)
    if failure := first_failure(declared, spec, Model(model), groups):
        raise failed(lane, failure)
    return (
        f"{lane.name}: the multiplier ({lane.digest}) is as declared at {declared.bits} bits, "
        f"with latency {declared.latency} and interval {declared.interval}, "
        f"in {sum(map(len, groups)):,} products under "
        f"{len(groups)} {'moduli' if len(groups) > 1 else 'modulus'}, each alone and at the full rate"
    )


def first_failure(
    declared: Declaration, spec: LaneSpec, model: Model, groups: list[list[Product]]
) -> str | None:
    failures = chain(
        trials.first_product(declared, spec, model, groups[0][0]),
        trials.one_by_one(declared, spec, model, groups),
        trials.at_full_rate(declared, spec, model, groups),
    )
    return next(failures, None)


def checked(verilog: rtl.Rtl, progress: Progress = silent) -> rtl.Rtl:
    """The same Verilog, once its plug-in has passed, if it has one. The cache remembers a pass."""
    if lane := verilog.plugin:
        checks = (file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))

        def record(folder: Path) -> None:
            (folder / "passed.txt").write_text(check(lane, progress), encoding="utf-8")

        cache.cached("checked", cache.digest(lane.digest, *checks), record)
    return verilog


def failed(lane: Lane, cause: str) -> CurveBenchError:
    return CurveBenchError(
        Code.CHECK_FAILED,
        f"at {lane.declared.bits} bits, the multiplier {lane.name} fails its check: {cause}",
    )
