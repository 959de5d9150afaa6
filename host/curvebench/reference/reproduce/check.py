"""One outcome: as measured now, as recorded, and as published."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from curvebench.bench.models import Result
from curvebench.errors import CurveBenchError
from curvebench.reference import plan
from curvebench.reference.published import PublishedFigure
from curvebench.reference.record import Outcome
from curvebench.reference.text import number

HEADINGS = ("Figure", "Measured", "Recorded", "Published", "")
CAVEAT = (
    "Published figures come from vendors' tools, on other devices. The xc7 flow times logic only, "
    "so its clock is an upper bound: the two cannot be ranked together."
)

_FIGURES = {
    "cycles": "Cycles",
    "luts": "LUTs",
    "ffs": "Flip-flops",
    "dsps": "DSPs",
    "brams": "Block RAMs",
    "fmax_mhz": "Clock (MHz)",
    "latency_us": "Latency (us)",
}
# When and where it ran. The versions of the tools that can move a figure are in `flow_hash`.
_CIRCUMSTANCES: dict[str, Any] = {
    "measured_at": True,
    "simulated_ops_per_s": True,
    "commit": True,
    "provenance": {"commit", "tools"},
}


class Row(NamedTuple):
    figure: str
    measured: float | None
    recorded: float | None
    published: float | None
    unit: str
    """Of the published figure, where it is not ours."""

    @property
    def cells(self) -> tuple[str, ...]:
        published = f"{number(self.published)} {self.unit}".rstrip()
        mark = "" if self.measured == self.recorded else "DIFFERS"
        return self.figure, number(self.measured), number(self.recorded), published, mark


@dataclass(frozen=True)
class Check:
    measured: Outcome | CurveBenchError
    recorded: Outcome
    paper: PublishedFigure | None

    @property
    def title(self) -> str:
        return plan.title(self.recorded.request)

    @property
    def source(self) -> str | None:
        """Which row of which paper is the published one."""
        if not (row := self.paper):
            return None
        return (
            f"Published: {row.paper}, {row.source}, {row.design}, on {row.device}. {row.note or ''}".rstrip()
        )

    @property
    def rows(self) -> list[Row]:
        unit = self.paper.area_unit if self.paper else None
        return [
            Row(
                name,
                getattr(self.measured, field, None),
                getattr(self.recorded, field, None),
                getattr(self.paper, "area" if field == "luts" else field, None),
                f"{unit}s" if field == "luts" and unit not in (None, "LUT6") else "",
            )
            for field, name in _FIGURES.items()
        ]

    @cached_property
    def differences(self) -> list[str]:
        """Over every field, the hashes, schedules and critical path included."""
        if isinstance(self.measured, CurveBenchError):
            return [f"the measurement failed: {self.measured}"]
        if type(self.measured) is not type(self.recorded):
            return [f"measured: {_gist(self.measured)}; recorded: {_gist(self.recorded)}"]
        now, then = (outcome.model_dump(exclude=_CIRCUMSTANCES) for outcome in (self.measured, self.recorded))
        return list(_differences(now, then))


def _gist(outcome: Outcome) -> str:
    return "it routed" if isinstance(outcome, Result) else outcome.message


def _differences(measured: dict[str, Any], recorded: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for key in measured | recorded:
        now, then = measured.get(key), recorded.get(key)
        if isinstance(now, dict) and isinstance(then, dict):
            yield from _differences(now, then, f"{prefix}{key}.")
        elif now != then:
            yield prefix + key + (" differs" if isinstance(now, list) else f" is {now}, recorded as {then}")
