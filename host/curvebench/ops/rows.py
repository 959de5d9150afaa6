"""The operations of `curvebench run`: what each reads from a row, and what it prints."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from curvebench import hextext
from curvebench.curves import Curve, Point
from curvebench.device import Device
from curvebench.errors import CurveBenchError
from curvebench.inputs import Columns, Row
from curvebench.keys import PrivateKey
from curvebench.ops import batch, field, points, signatures
from curvebench.ops.batch import Done, Request, Steps
from curvebench.ops.job import Job
from curvebench.programs import ProgramChoice
from curvebench.progress import Progress, silent

Printed = dict[str, str | bool]

ROWS_PER_BATCH = 128
"""Enough to keep a cluster busy and reloads rare; few enough that results flow."""


@dataclass(frozen=True)
class Operation:
    steps: Callable[[Job], Steps[Printed]]
    columns: Columns
    prints: tuple[str, ...]
    multiplies: bool = False
    """Whether it multiplies a point, so that coordinates and method matter."""
    modulus: Callable[[Job], int] = lambda job: job.curve.p


def named(name: str) -> Operation:
    """The operation that --op names."""
    if operation := OPERATIONS.get(name.strip().lower()):
        return operation
    raise CurveBenchError(
        "unknown-op", f"unknown op {hextext.quoted(name)}; the ops are {', '.join(OPERATIONS)}"
    )


def run(
    device: Device,
    operation: Operation,
    rows: Sequence[Row],
    curve: Curve,
    choice: ProgramChoice,
    progress: Progress = silent,
) -> Iterator[Done[Printed] | CurveBenchError]:
    """Each row's result or refusal, in order, a batch at a time."""
    for first in range(0, len(rows), ROWS_PER_BATCH):
        some = rows[first : first + ROWS_PER_BATCH]
        step = f"running rows {first + 1} to {first + len(some)} of {len(rows)}"
        progress(step, None)
        requests = [_request(device, operation, Job(row, curve, choice)) for row in some]
        readable = [request for request in requests if isinstance(request, Request)]
        results = iter(batch.run(device, readable, partial(_relabel, progress, step)))
        for number, (row, request) in enumerate(zip(some, requests, strict=True), first + 1):
            result = next(results) if isinstance(request, Request) else request
            if isinstance(result, CurveBenchError):
                place = f"row {number}" if row.line in (None, number) else f"row {number} (line {row.line})"
                result = CurveBenchError(result.code, f"{place}: {result.message}")
            yield result


def _relabel(progress: Progress, step: str, _step: str, fraction: float | None) -> None:
    progress(step, fraction)


def _request(device: Device, operation: Operation, job: Job) -> Request[Printed] | CurveBenchError:
    if job.row.flaw:
        return CurveBenchError("bad-row", job.row.flaw)
    try:
        pinned = len(device.serving) > 1 and job.row.has("engine")
        engine = job.row.text("engine").lower() if pinned else None
        return Request(operation.steps(job), operation.modulus(job), engine)
    except CurveBenchError as error:
        return error


def _mul(job: Job) -> Steps[Printed]:
    point = job.point("px", "py") if any(map(job.row.has, ("px", "py", "point"))) else job.curve.generator
    return _printed((yield from points.multiply(job.curve, job.choice, job.secret("k"), point)))


def _add(job: Job) -> Steps[Printed]:
    px, py, qx, qy = map(job.row.number, ("px", "py", "qx", "qy"))
    return _printed((yield from points.add(job.curve, (px, py), (qx, qy))))


def _validate(job: Job) -> Steps[Printed]:
    return {"valid": (yield from points.validate(job.curve, job.point_to_judge("px", "py")))}


def _ecdh(job: Job) -> Steps[Printed]:
    x = yield from points.ecdh(job.curve, job.choice, job.secret("k"), job.point("px", "py"))
    return {"x": f"{x:x}"}


def _sign(job: Job) -> Steps[Printed]:
    key = PrivateKey(job.curve, job.secret("d"))
    r, s = yield from signatures.sign(job.choice, key, job.row.text("hash"), job.row.octets("msg"))
    return {"r": f"{r:x}", "s": f"{s:x}"}


def _verify(job: Job) -> Steps[Printed]:
    point, signature = job.point_to_judge("qx", "qy"), job.signature()
    hash_name, message = job.row.text("hash"), job.row.octets("msg")
    return {
        "valid": (yield from signatures.verify(job.curve, job.choice, point, hash_name, message, signature))
    }


def _field(op: str, job: Job) -> Steps[Printed]:
    value = yield from field.compute(op, _field_modulus(job), job.row.number("a"), job.row.number("b"))
    return {"value": f"{value:x}"}


def _field_modulus(job: Job) -> int:
    return job.row.number("m") if job.row.has("m") else job.curve.p


def _printed(point: Point | None) -> Printed:
    x, y = point or (0, 0)
    return {"x": f"{x:x}", "y": f"{y:x}", "infinity": point is None}


_POINT = ("x", "y", "infinity")
_NIST_KEY_PAIR = {"k": ("d",)}
_NIST_PUBLIC_KEY = {"px": ("qx",), "py": ("qy",)}
_NIST_AGREEMENT = {"k": ("diut", "dsiut"), "px": ("qcavsx", "qscavsx"), "py": ("qcavsy", "qscavsy")}

OPERATIONS = {
    "mul": Operation(
        _mul, Columns(("k", "px", "py", "point", "key"), _NIST_KEY_PAIR), _POINT, multiplies=True
    ),
    "add": Operation(_add, Columns(("px", "py", "qx", "qy")), _POINT),
    "validate": Operation(_validate, Columns(("px", "py", "point"), _NIST_PUBLIC_KEY), ("valid",)),
    "ecdh": Operation(
        _ecdh, Columns(("k", "px", "py", "point", "key"), _NIST_AGREEMENT), ("x",), multiplies=True
    ),
    "sign": Operation(_sign, Columns(("hash", "msg", "d", "key")), ("r", "s"), multiplies=True),
    "verify": Operation(
        _verify,
        Columns(("hash", "msg", "qx", "qy", "r", "s", "point", "signature")),
        ("valid",),
        multiplies=True,
    ),
} | {
    f"field-{op}": Operation(
        partial(_field, op), Columns(("a", "b", "m")), ("value",), modulus=_field_modulus
    )
    for op in ("mul", "add", "sub", "div")
}
