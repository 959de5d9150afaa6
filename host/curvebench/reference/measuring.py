"""One request's outcome, and many requests on several cores."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from datetime import UTC, datetime
from typing import TypeVar

from curvebench import bench, flows
from curvebench.bench import provenance
from curvebench.bench.models import BenchRequest
from curvebench.errors import CurveBenchError
from curvebench.reference import plan, staleness
from curvebench.reference.record import Outcome, Unrouted

_UNROUTED = ("does-not-fit", "did-not-route")

T = TypeVar("T")
R = TypeVar("R")


def measure(request: BenchRequest) -> Outcome:
    """As it is recorded: without the tools' reports, and with timelines only for `plan.detailed`."""
    try:
        result = bench.measure(request)
    except CurveBenchError as error:
        if error.code not in _UNROUTED:
            raise
        return Unrouted(
            request=request,
            code=error.code,
            message=error.message,
            verilog_hash=staleness.verilog_hash(request),
            flow_hash=flows.fingerprint(request.flow),
            commit=provenance.commit(),
            measured_at=datetime.now(UTC),
        )
    result.detail.reports = {}
    if request not in plan.detailed():
        result.detail.timelines = []
    return result


def by_design(requests: Iterable[BenchRequest]) -> list[list[BenchRequest]]:
    """Runs of requests that share a build. Two workers on one run would only wait for each other."""
    return [list(run) for _, run in itertools.groupby(requests, lambda r: (r.design, r.bits, r.flow))]


def spread(work: Callable[[T], R], items: Iterable[T], jobs: int) -> Iterator[R]:
    """Starts the items in order, and yields what they give as they finish."""
    if jobs == 1:
        yield from map(work, items)
        return
    pool = ProcessPoolExecutor(jobs)
    try:
        for done in as_completed([pool.submit(work, item) for item in items]):
            yield done.result()
    finally:
        pool.shutdown(cancel_futures=True)
