"""The area and clock that are on record for some Verilog: for a cycles-only run, or for a board's clock.

There is one entry for each flow and device, the routed ones first. The lowest route seed counts. A result
measured here comes before a reference one, and an imported one only fills a gap. So does a route that
misses hold, which is marked. One with the old delays never counts. A run over a link has no known Verilog,
and gets none.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from curvebench import flows
from curvebench.bench import figures
from curvebench.bench.models import misses_hold
from curvebench.reference import record
from curvebench.rtl import Rtl
from curvebench.store import Store, builds
from curvebench.store.models import Origin, ResultRow

_FLOWS = list(dict.fromkeys([flows.ROUTED, *flows.FLOWS]))
_ORIGINS = ("measured", "reference", "imported")
_REPORTED = {"luts", "ffs", "dsps", "brams", "hold_slack_ns"}


class _Build(BaseModel):
    origin: Origin
    flow: str
    device: str | None
    route_seed: int | None
    luts: int | None
    ffs: int | None
    dsps: int | None
    brams: float | None
    fmax_mhz: float
    hold_slack_ns: float | None = Field(None, description="Below 0, the route works at no clock.")

    @property
    def misses_hold(self) -> bool:
        return misses_hold(self.hold_slack_ns)


class _Found(NamedTuple):
    hashes: builds.Hashes
    build: _Build


class Recorded(_Build):
    """An earlier synthesis of the same Verilog, and what the run's own cycles come to at its clock."""

    result_id: int = Field(description="The cycles-only run.")
    flow_label: str
    latency_us: float | None
    ops_per_s: float | None
    ops_per_s_per_klut: float | None
    ops_per_s_per_dsp: float | None


def find(store: Store, ids: Collection[int] | None = None) -> dict[int, list[Recorded]]:
    """For those of the results that are cycles-only: one for each flow and device, the routed ones first."""
    runs = {run: digest for run, digest in builds.cycles_only(store).items() if ids is None or run in ids}
    best: defaultdict[str, dict[tuple[str, str | None], _Build]] = defaultdict(dict)
    for hashes, build in sorted(_builds(store, set(runs.values())), key=lambda each: _rank(each.build)):
        best[hashes.verilog].setdefault((build.flow, build.device), build)
    return {
        row.id: [_applied(build, row) for build in best[runs[row.id]].values()]
        for row in store.each_row([run for run, digest in runs.items() if digest in best])
    }


def routed_periods(store: Store, verilog: Rtl) -> dict[str | None, float]:
    """By device, the longest in ns among the routes that today's flow would give, and that meet hold.

    A stranger's figure never sets a board's clock.
    """
    found = [
        (build.device, 1000 / build.fmax_mhz)
        for hashes, build in _builds(store, [verilog.digest])
        if build.flow == flows.ROUTED
        and build.origin != "imported"
        and not build.misses_hold
        and hashes.flow
        == flows.fingerprint(build.flow, verilog, flows.target(build.flow, build.device, build.route_seed))
    ]
    return dict(sorted(found, key=lambda each: each[1]))


def logic_period(store: Store, verilog: Rtl) -> float | None:
    """In ns, in the flow `xc7`."""
    own = (build for _, build in _builds(store, [verilog.digest]) if build.origin != "imported")
    return next((1000 / build.fmax_mhz for build in own if build.flow == flows.LOGIC_ONLY), None)


def _builds(store: Store, digests: Collection[str]) -> Iterator[_Found]:
    """The newest first. None has the old delays."""
    if not digests:
        return
    stored = builds.clocked(store, digests)
    for row in sorted(store.each_row([*stored]), key=lambda row: row.measured_at.timestamp(), reverse=True):
        if row.flow in _FLOWS:
            yield _Found(stored[row.id], _Build(**row.model_dump()))
    for subject, build in record.read().builds.items():
        if build.verilog_hash in digests and isinstance(build.outcome, flows.Synthesis):
            fields = subject._asdict() | build.outcome.model_dump(include=_REPORTED)
            yield _Found(
                builds.Hashes(build.verilog_hash, build.flow_hash),
                _Build(origin="reference", fmax_mhz=1000 / build.outcome.period_ns, **fields),
            )


def _rank(build: _Build) -> tuple[object, ...]:
    """A stranger's figure comes last, and the lowest seed that meets hold counts, not the luckiest."""
    elsewhere = build.device != flows.Target().device
    seed, origin = build.route_seed or 0, _ORIGINS.index(build.origin)
    return build.origin == "imported", _FLOWS.index(build.flow), elsewhere, build.misses_hold, seed, origin


def _applied(build: _Build, run: ResultRow) -> Recorded:
    derived: dict[str, Any] = figures.rates(run.cycles, run.interval, build.fmax_mhz, build.luts, build.dsps)
    return Recorded(**dict(build), result_id=run.id, flow_label=flows.FLOWS[build.flow].label, **derived)
