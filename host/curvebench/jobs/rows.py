"""Runs a job file's rows, a batch at a time."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from curvebench.device import Device
from curvebench.errors import Code, CurveBenchError
from curvebench.inputs import Rows
from curvebench.jobs import expected, operands, unknown
from curvebench.jobs.job import Printed, RowReader, Settings
from curvebench.jobs.table import RowOperation, named
from curvebench.ops import batch
from curvebench.ops.batch import Done, Request
from curvebench.progress import Progress, silent

__all__ = ["ROWS_PER_BATCH", "Answer", "named", "run"]

ROWS_PER_BATCH = 128
"""Enough to keep a cluster busy and reloads rare; few enough that results flow."""


class Answer(NamedTuple):
    result: Done[Printed] | CurveBenchError
    matches: bool | None
    """Whether that is what the file expects, if they were compared."""


def run(
    device: Device,
    operation: RowOperation,
    rows: Rows,
    settings: Settings,
    progress: Progress = silent,
    *,
    interleave: bool = True,
) -> Iterator[list[Answer]]:
    """Each batch's results and refusals, in order. Its notices are given first."""
    unread, done, wanted = iter(rows), 0, operands.results(operation.declared.name)
    while some := list(islice(unread, ROWS_PER_BATCH)):
        step = f"running rows {done + 1} to {done + len(some)}{rows.extent()}"
        progress(step, None)
        jobs = [RowReader(row, settings, operation.reads) for row in some]
        requests = [_request(device, operation, job) for job in jobs]
        readable = [request for request in requests if isinstance(request, Request)]
        results = iter(batch.run(device, readable, partial(_relabel, progress, step), interleave=interleave))
        answers = []
        for number, (job, request) in enumerate(zip(jobs, requests, strict=True), done + 1):
            result = next(results) if isinstance(request, Request) else request
            if isinstance(result, CurveBenchError):
                line = job.row.line
                place = f"row {number}" if line in (None, number) else f"row {number} (line {line})"
                result = CurveBenchError(result.code, f"{place}: {result.message}")
            ours = result if isinstance(result, CurveBenchError) else result.value
            answers.append(Answer(result, expected.matches(job, wanted, ours) if settings.check else None))
        settings.notices.flush()
        done += len(some)
        yield answers


def _relabel(progress: Progress, step: str, _step: str, fraction: float | None) -> None:
    progress(step, fraction)


def _request(device: Device, operation: RowOperation, job: RowReader) -> Request[Printed] | CurveBenchError:
    if job.row.flaw:
        return CurveBenchError(Code.BAD_ROW, job.row.flaw)
    try:
        modulus = operation.modulus(job)  # First, as any field may turn out to tell the curve.
        if strange := list(unknown.fields(job.lookup, operation.declared.name, operation.names)):
            raise job.notices.unknown(strange)
        pinned = len(device.serving) > 1 and job.row.has("engine")
        return Request(operation.steps(job), modulus, job.row.text("engine").lower() if pinned else None)
    except CurveBenchError as error:
        return error
