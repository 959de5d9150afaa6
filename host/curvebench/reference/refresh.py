"""Brings the record up to date, measuring only what is stale and saving after each result."""

import time
from collections.abc import Sequence

from curvebench.bench.models import BenchRequest, Result
from curvebench.errors import CurveBenchError
from curvebench.reference import measuring, plan, record, staleness


def refresh(requests: Sequence[BenchRequest], jobs: int) -> list[str]:
    """Returns what went wrong. One failure does not stop the other requests."""
    _prune(jobs)
    todo = stale(requests)
    print(f"{len(todo)} of {len(requests)} requests to measure", flush=True)
    return [
        error for errors in measuring.spread(_measure, measuring.by_design(todo), jobs) for error in errors
    ]


def stale(requests: Sequence[BenchRequest]) -> list[BenchRequest]:
    recorded = record.read()
    return [request for request in requests if staleness.reason(request, recorded.find(request))]


def _prune(jobs: int) -> None:
    """Drops what has left the plan, and whatever this compiler would compile otherwise."""
    before, compiler, planned = record.read(), staleness.compiler_hash(), set(plan.requests())
    dropped = set(before.outcomes) - planned
    if before.compiler_hash != compiler and before.results:
        print("The compiler has changed: compiling every recorded program", flush=True)
        results = [result for result in before.results if result.request in planned]
        dropped |= {request for request in measuring.spread(_if_moved, results, jobs) if request}
    with record.editing() as now:
        now.compiler_hash = compiler
        for request in dropped:
            if now.outcomes.get(request) == before.outcomes[request]:  # Another run may have renewed it.
                del now.outcomes[request]


def _if_moved(result: Result) -> BenchRequest | None:
    try:
        return None if staleness.same_program(result) else result.request
    except CurveBenchError:  # Measuring it again will report the cause.
        return result.request


def _measure(requests: list[BenchRequest]) -> list[str]:
    errors = []
    for request in requests:
        if not stale([request]):  # An earlier result, or another run, has answered it.
            continue
        started = time.monotonic()
        try:
            outcome = measuring.measure(request)
        except CurveBenchError as error:
            errors.append(f"{plan.title(request)}: {error}")
            print(f"failed: {errors[-1]}", flush=True)
            continue
        with record.editing() as now:
            now.outcomes[request] = outcome
        gist = f"{outcome.cycles:,.0f} cycles" if isinstance(outcome, Result) else outcome.message
        print(f"{plan.title(request)}: {gist} [{time.monotonic() - started:.0f} s]", flush=True)
    return errors
