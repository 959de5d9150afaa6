"""The same designs in the xc7 flow and routed on an ECP5."""

from itertools import permutations

from curvebench.bench.models import BenchRequest, Result
from curvebench.reference import plan
from curvebench.reference.page.markdown import ranks, table
from curvebench.reference.record import Record
from curvebench.reference.text import MISSING, number


def multipliers(record: Record) -> str:
    requests = _routed(bare=True)
    both = [
        (_logic_only(record, request), routed)
        for request in requests
        if isinstance(routed := record.find(request), Result)
    ]
    columns = [[f"`{routed.design}`" for _, routed in both]]
    for field in ("fmax_mhz", "ops_per_s"):
        for flow in (0, 1):
            values = [getattr(pair[flow], field) for pair in both]
            shown = values if field == "fmax_mhz" else [1e9 / value for value in values]
            places = ranks([-value for value in values])
            columns.append([f"{rank} ({number(n)})" for rank, n in zip(places, shown, strict=True)])
    headings = ("Rank", "Clock, `xc7` (MHz)", "`ecp5`", "Time per product, `xc7` (ns)", "`ecp5`")
    lines = [_overtakes(both, "fmax_mhz", "in clock"), _overtakes(both, "ops_per_s", "in time per product")]
    lines += [
        f"- `{request.design}`: {_outcome(record, request)}."
        for request in requests
        if not isinstance(record.find(request), Result)
    ]
    return table(headings, zip(*columns, strict=True)) + "\n\n" + "\n".join(lines)


def engines(record: Record) -> str:
    rows = []
    for request in _routed(bare=False):
        routed = record.find(request)
        figures = [MISSING] * 3
        if isinstance(routed, Result):
            figures = [number(n) for n in (routed.fmax_mhz, routed.luts, routed.dsps)]
        logic_only = number(_logic_only(record, request).fmax_mhz)
        rows.append((f"`{request.design}`", logic_only, *figures, _outcome(record, request)))
    return table(("Engine", "`xc7` MHz", "`ecp5` MHz", "LUT4s", "18x18 multipliers", "Outcome"), rows)


def _routed(*, bare: bool) -> list[BenchRequest]:
    return [r for r in plan.requests() if r.flow == "ecp5" and (r.kind == "multiplier") == bare]


def _logic_only(record: Record, request: BenchRequest) -> Result:
    return record.result(request.model_copy(update={"flow": "xc7"}))


def _outcome(record: Record, request: BenchRequest) -> str:
    found = record.find(request)
    return "not tried" if found is None else "routed" if isinstance(found, Result) else found.message


def _overtakes(both: list[tuple[Result, Result]], field: str, how: str) -> str:
    passed: dict[str, list[str]] = {}
    for (logic, routed), (other_logic, other_routed) in permutations(both, 2):
        behind = getattr(logic, field) < getattr(other_logic, field)
        if behind and getattr(routed, field) > getattr(other_routed, field):
            passed.setdefault(logic.design, []).append(f"`{other_logic.design}`")
    changes = "; ".join(f"`{name}` passes {', '.join(others)}" for name, others in passed.items())
    return f"- Once routed, {how}: {changes or 'the order stays'}."
