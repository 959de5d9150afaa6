"""Measuring the record again from nothing, and holding the new figures against it."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from curvebench.bench.models import BenchRequest
from curvebench.errors import CurveBenchError
from curvebench.reference import counterparts, measuring, plan
from curvebench.reference.record import Outcome, Record, Unrouted
from curvebench.reference.reproduce import verilog
from curvebench.reference.reproduce.check import Check
from curvebench.rtl import names

_JOBS = 2
_CACHE = "CURVEBENCH_CACHE"


@dataclass(frozen=True)
class Reproduction:
    checks: list[Check]
    notes: list[str]
    """What else was checked, and what was not."""
    differences: list[str]

    @property
    def verdict(self) -> str:
        if self.differences:
            return f"NOT REPRODUCED. Differences from the record: {len(self.differences)}."
        return f"Reproduced: every figure equals the record. Results measured again: {len(self.checks)}."


def quick_set() -> list[BenchRequest]:
    """The headlines, Li's Jacobian design, and every bare multiplier of 256 bits."""
    return [
        *plan.headline(),
        plan.job("ssmm-x4-256", "secp256k1", "jacobian", "double-add"),
        *(plan.lane(multiplier, bits) for multiplier, bits in names.catalogue_lanes() if bits == 256),
    ]


def reproduce(record: Record, *, full: bool, say: Callable[[str], None]) -> Reproduction:
    chosen = list(record.outcomes.values()) if full else [record.result(r) for r in quick_set()]
    if not chosen:
        raise CurveBenchError("not-measured", "results/ holds no results: run `make results`")
    skipped = [
        outcome for outcome in chosen if isinstance(outcome, Unrouted) and outcome.code == "did-not-route"
    ]
    recorded = {outcome.request: outcome for outcome in chosen if outcome not in skipped}
    # Engines first: they take longest, and their lanes are then mapped already.
    requests = sorted(recorded, key=lambda r: (r.kind == "multiplier", r.flow, r.design, r.bits or 0))
    measured: dict[BenchRequest, Outcome | CurveBenchError] = {}
    with _empty_cache():
        for group in measuring.spread(_measure, measuring.by_design(requests), _JOBS):
            measured |= group
            say(f"measured {len(measured)} of {len(requests)} results")
        note, regenerated = verilog.compare(requests, _JOBS, say)

    # Where a paper has several rows for one design, the first in our own unit of area stands for them.
    pairs = sorted(counterparts.pairs(record), key=lambda pair: pair.theirs.area_unit != "LUT6")
    papers = {pair.ours.request: pair.theirs for pair in reversed(pairs)}
    checks = [Check(measured[request], recorded[request], papers.get(request)) for request in requests]
    return Reproduction(
        checks,
        [note, *(f"Skipped, as its route did not finish: {plan.title(o.request)}." for o in skipped)],
        [*(f"{check.title}: {each}" for check in checks for each in check.differences), *regenerated],
    )


def _measure(requests: list[BenchRequest]) -> dict[BenchRequest, Outcome | CurveBenchError]:
    found: dict[BenchRequest, Outcome | CurveBenchError] = {}
    for request in requests:
        try:
            found[request] = measuring.measure(request)
        except CurveBenchError as error:
            found[request] = error
    return found


@contextmanager
def _empty_cache() -> Iterator[None]:
    before = os.environ.get(_CACHE)
    with tempfile.TemporaryDirectory(prefix="curvebench-") as folder:
        os.environ[_CACHE] = folder
        try:
            yield
        finally:
            del os.environ[_CACHE]
            if before is not None:
                os.environ[_CACHE] = before
