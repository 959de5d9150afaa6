"""The ends of the design space: the small engines, and the designs of 384 bits."""

from curvebench.reference import plan
from curvebench.reference.page.markdown import program, table, timed
from curvebench.reference.page.routed import AREA, HEADINGS, route_of
from curvebench.reference.record import Record
from curvebench.reference.text import MISSING, number
from curvebench.rtl import names


def sections(record: Record) -> dict[str, str]:
    """By their names in the template."""
    return {"small": _small(record), "wide_engines": _engines(record), "wide_lanes": _lanes(record)}


def _small(record: Record) -> str:
    rows = []
    for name in plan.small_engines():
        work = [
            plan.job(name),
            plan.operation(name, "verify"),
            plan.operation(name, "verify", plan.WIDE_CURVE),
        ]
        times = (timed(record.routed(each), "latency_us") if record.count(each) else MISSING for each in work)
        found = route_of(record, work[0])
        rows.append((found.name, *found.area, *times))
    return table(("Engine", *AREA, "P-256 k·P, µs", "P-256 `verify`, µs", "P-384 `verify`, µs"), rows)


def _engines(record: Record) -> str:
    rows = []
    found = [route_of(record, plan.job(name, plan.WIDE_CURVE)) for name in plan.engines(plan.WIDE_BITS)]
    for each in sorted(found, key=lambda each: each.sound("latency_us") or float("inf")):
        verify = record.routed(plan.operation(each.logic.design, "verify", plan.WIDE_CURVE))
        rates = timed(each.routed, "ops_per_s"), timed(verify, "latency_us")
        rows.append((each.name, program(each.logic), *each.cells, *rates))
    return table(("Engine", "Program", *HEADINGS, "k·P/s", "`verify`, µs"), rows)


def _lanes(record: Record) -> str:
    found = [record.result(plan.lane(*each)) for each in names.catalogue_lanes() if each[1] == plan.WIDE_BITS]
    figures = ("cycles", "interval", "luts", "dsps", "brams", "fmax_mhz")
    rows = [
        (f"`{each.design}`", *(number(getattr(each, figure)) for figure in figures))
        for each in sorted(found, key=lambda each: -(each.ops_per_s or 0))
    ]
    return table(("Multiplier", "Latency", "Interval", "LUTs", "DSPs", "Block RAMs", "Ceiling"), rows)
