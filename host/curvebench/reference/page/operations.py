"""Whole operations: what each takes, what its table and its protection cost, and what interleaving gains."""

from curvebench.bench.models import BenchRequest, Result
from curvebench.reference import plan, published
from curvebench.reference.page.markdown import table, timed
from curvebench.reference.record import Record
from curvebench.reference.text import MISSING, number


def sections(record: Record) -> dict[str, str]:
    """By their names in the template."""
    return {
        "operations": _operations(record),
        "tables": _tables(record),
        "protection": _protection(record),
        "published_operations": _published(record),
    }


def _operations(record: Record) -> str:
    rows = []
    for result in _unprotected(record):
        share = result.cycles / record.result(plan.job(result.design, _yardstick(result))).cycles
        rows.append(
            (
                *_subject(result),
                number(result.cycles) + ("" if result.constant_time else " (mean)"),
                f"{share:.2f}" if share >= 0.01 else "< 0.01",
                number(result.interval) + (" (interleaved)" if result.interleaved else ""),
                timed(record.routed(result.request), "ops_per_s"),
            )
        )
    return table(("Engine", "Operation", "Curve", "Cycles", "Of k·P", "Interval", "Per second"), rows)


def _tables(record: Record) -> str:
    rows = [
        (*_subject(result), *map(number, (result.table_registers, result.table_bytes, result.load_cycles)))
        for result in _unprotected(record)
        if result.table_registers
    ]
    return table(("Engine", "Operation", "Curve", "Registers", "Bytes", "Cycles to load"), rows)


def _protection(record: Record) -> str:
    rows = []
    for request in plan.protected():
        guarded, plain = record.result(request), record.result(_without_protection(request))
        cycles = map(number, (plain.cycles, guarded.cycles))
        rows.append((*_subject(guarded), *cycles, f"{guarded.cycles / plain.cycles:.2f}"))
    return table(("Design", "Operation", "Curve", "Cycles", "Protected", "Ratio"), rows)


def _published(record: Record) -> str:
    engines, ours = plan.operation_engines(), [*_unprotected(record), *map(record.result, plan.protected())]
    rows = []
    for row in published.read().figures:
        if row.op != "mul" and row.cycles:
            kind = (row.op, row.curve, row.protect)
            same = {each.design: each.cycles for each in ours if (each.op, each.curve, each.protect) == kind}
            cycles = [number(same.get(engine)) for engine in engines]
            name = f"`{row.op}`" + ", protected" * row.protect
            rows.append((name, row.curve or MISSING, row.device, number(row.cycles), *cycles))
    return table(("Operation", "Curve", "Platform", "Published", *(f"`{each}`" for each in engines)), rows)


def _unprotected(record: Record) -> list[Result]:
    return [record.result(request) for request in plan.operations()]


def _without_protection(request: BenchRequest) -> BenchRequest:
    return request.model_copy(update={"protect": False})


def _yardstick(result: Result) -> str:
    """The curve of the k * P that an operation is held against."""
    return str(result.request.curve or ("P-256" if result.op != "x448" else "P-521"))


def _subject(result: Result) -> tuple[str, str, str]:
    several = " (several jobs)" if result.fell_back else ""
    return f"`{result.design}`", f"`{result.op}`{several}", result.curve or MISSING
