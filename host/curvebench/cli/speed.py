"""`curvebench speed`: the headline figures, beside OpenSSL on this machine and beside the published ones."""

import json
import platform
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from curvebench.cli import common

if TYPE_CHECKING:
    from curvebench.reference.record import Record
    from curvebench.reference.speed import Headline

_SOFTWARE_JOBS = 8


class _Row(NamedTuple):
    figure: str
    source: str
    design: str
    curve: str
    device: str
    value: float | None
    by_seed: list[float | None] | None = None


def speed(
    measure: Annotated[
        bool,
        typer.Option("--measure", help="Simulate and route the designs again, and use no recorded figure."),
    ] = False,
    as_json: common.Json = False,
) -> None:
    """Set the routed headline figures beside OpenSSL on one core here, and beside published figures."""
    from curvebench.reference import record, speed
    from curvebench.reference.text import number

    facts = record.Record() if measure else record.read()
    speed.bring_up_to_date(facts, common.warn)
    rows = [row for headline in speed.HEADLINES for row in _rows(headline, facts)]
    if as_json:
        common.emit(json.dumps([row._asdict() for row in rows]))
        return
    common.emit_table(
        _Row._fields,
        [(*row[:-2], number(row.value), ", ".join(map(number, row.by_seed or ()))) for row in rows],
    )
    common.emit(
        "\nOur figures are simulated cycles at the routed clock of seed 1, without the host and the link.\n"
        "OpenSSL's are timed here. A paper has its own tools, so the rows are not ranked."
    )


def _rows(headline: "Headline", facts: "Record") -> Iterator[_Row]:
    from curvebench import curves
    from curvebench.bench.host_work import Work
    from curvebench.hostbench import software
    from curvebench.programs import ProgramChoice

    results = [facts.result(request) for request in headline.routes]
    values = [headline.of(result) for result in results]
    title, curve = headline.title, headline.curve
    yield _Row(title, "routed", headline.alias, curve, str(results[0].device), values[0], values)

    if headline.figure in ("latency_us", "ops_per_s"):
        work = Work([headline.op], curves.named(curve), ProgramChoice(), [1], _SOFTWARE_JOBS, 0)
        rate = software.ops_per_s(work)
        value = 1e6 / rate if rate and headline.figure == "latency_us" else rate
        yield _Row(title, "software", software.version(), curve, f"one {platform.machine()} core", value)

    for row in headline.published:
        yield _Row(
            title, "published", row.paper, row.curve or "any", row.device, getattr(row, headline.figure)
        )
