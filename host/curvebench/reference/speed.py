"""The headline speeds: each figure of the routed aliases, with what others have published of the same."""

from collections.abc import Callable
from typing import NamedTuple

from curvebench.bench.models import BenchRequest, Result
from curvebench.reference import measuring, plan, published, staleness
from curvebench.reference.published import PublishedFigure
from curvebench.reference.record import Record

GENERIC_CURVE = "brainpoolP256r1"
"""Its prime has no special form."""


class Headline(NamedTuple):
    title: str
    alias: str
    op: str
    figure: str
    """A field of a result, and of a published row."""
    curve: str = "P-256"

    @property
    def routes(self) -> list[BenchRequest]:
        """Seed 1 first. A signature is protected."""
        request = plan.operation(self.alias, self.op, self.curve, protect=self.op == "sign")
        return plan.seeded(request) if self.alias in plan.SEEDED else [plan.routed(request)]

    @property
    def published(self) -> list[PublishedFigure]:
        """Each paper's best on each device, of this figure and about this width. X25519 counts as a k·P."""
        rows = [
            row
            for row in published.read().figures
            if row.kind != "multiplier" and row.bits in (255, 256) and getattr(row, self.figure, None)
            if row.op.replace("x25519", "mul") == self.op
        ]
        rows.sort(key=lambda row: getattr(row, self.figure), reverse=self.figure != "latency_us")
        best: dict[tuple[str, str], PublishedFigure] = {}
        for row in rows:
            best.setdefault((row.paper, row.device), row)
        return list(best.values())

    def of(self, result: Result) -> float | None:
        """None for a route that failed, or that misses hold."""
        return None if result.misses_hold else getattr(result, self.figure)


LATENCY = Headline("µs for one k·P", plan.FASTEST, "mul", "latency_us", GENERIC_CURVE)
THROUGHPUT = Headline("k·P/s", plan.BUSIEST, "mul", "ops_per_s")
HEADLINES = (
    LATENCY,
    THROUGHPUT,
    Headline("Protected signatures/s", plan.BUSIEST, "sign", "ops_per_s"),
    Headline("Verifications/s", plan.BUSIEST, "verify", "ops_per_s"),
    Headline("k·P/s for each DSP", plan.LEANEST, "mul", "ops_per_s_per_dsp"),
)


def bring_up_to_date(record: Record, say: Callable[[str], None]) -> None:
    """Measures the headlines' facts that it lacks, or that are stale. Nothing is saved."""
    routes = (request for headline in HEADLINES for request in headline.routes)
    for request in dict.fromkeys(fact for route in routes for fact in plan.facts_of(route)):
        if reason := staleness.reason(request, record.fact(request), thorough=False):
            say(f"measuring {plan.title(request)}: {reason}")
            record.add(measuring.measure(request))
