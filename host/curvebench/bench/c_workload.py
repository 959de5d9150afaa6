"""The C benchmark's images and jobs, compiled in so that a board needs no other file."""

import json
from collections.abc import Iterator, Sequence
from importlib import metadata

from curvebench import image, operations, paths, revision
from curvebench.bench.host_work import OPERANDS, Job, Work, default_jobs
from curvebench.curves import Curve
from curvebench.errors import Code, CurveBenchError, MisfitError
from curvebench.image import c_source
from curvebench.ops.signatures import leftmost
from curvebench.programs import ProgramChoice

CASES = 16
"""Of each op. They are the first that `bench-host` draws from the same seed."""
_HELPERS = {operations.ED25519_SIGN.name: [operations.ED25519_KEYGEN.name]}


def source(
    name: str,
    descriptions: Sequence[str],
    curve: Curve,
    choice: ProgramChoice,
    ops: Sequence[str] | None = None,
    seed: int = 1,
) -> str:
    """workload.c, with images for each kind of engine that they fit.

    Without `ops` it has `mul`, and every other op that the design and the curve allow.
    """
    arrays, images, listed = "", "", ""
    for index, op in enumerate(dict.fromkeys(ops or OPERANDS)):
        try:
            made = [
                data
                for each in (*_HELPERS.get(op, ()), op)
                for data in image.for_each(descriptions, each, curve, choice).values()
            ]
            jobs = Work([op], curve, choice, [1], CASES, seed).jobs
            size = image.parse(made[-1]).group.size
            cases = [(b"".join(_operands(job, curve, size)), _result(job, size)) for job in jobs]
        except CurveBenchError as error:
            if ops or not index or not (isinstance(error, MisfitError) or error.code == Code.NO_SIGNATURE):
                raise
            continue
        for place, data in enumerate(made):
            read, array = image.parse(data), f"image_{index}_{place}"
            arrays += f"static {c_source.array(array, data)}"
            images += f"    {{{c_source.operation(read)}, {read.protected:d}, {array}, sizeof {array}}},\n"
        arrays += "static " + c_source.array(f"cases_{index}", b"".join(b"".join(case) for case in cases))
        title = _literal(json.dumps(operations.named(op).curve or curve.name)[1:-1])
        sizes = f"{size}, {len(cases[0][0])}, {len(cases[0][1])}"
        listed += f'    {{"{op}", {title}, {c_source.operation(read)}, {sizes}, cases_{index}}},\n'
    names = (name, revision.commit(paths.ROOT), metadata.version("curvebench"))
    return (
        f'// Written by CurveBench.\n#include "benchmark.h"\n\n{arrays}\n'
        f"static const cb_workload_op ops[] = {{\n{listed}}};\n\n"
        f"static const cb_workload_image images[] = {{\n{images}}};\n\n"
        f"const cb_workload cb_benchmark_workload = {{\n"
        f"    {', '.join(_literal(json.dumps(each)) for each in (*names, seed))},\n"
        f"    ops, images, sizeof ops / sizeof *ops, sizeof images / sizeof *images, {CASES},\n"
        f"    {default_jobs(len(descriptions))},\n}};\n"
    )


def _operands(job: Job, curve: Curve, size: int) -> Iterator[bytes]:
    """In the order of `describe` in driver/benchmark/timing.c, where a message or a digest comes last."""
    given = job.operands
    if job.op == operations.SIGN.name:
        (d, digest), (r, s) = given, job.expected
        given = d, (leftmost(curve, digest) + r * d) * pow(s, -1, curve.n) % curve.n, digest
    elif job.op in (operations.VERIFY.name, operations.ED25519_VERIFY.name):
        key, message, signature = given
        given = key, signature, message
    return (_packed(each, size) for each in given)


def _result(job: Job, size: int) -> bytes:
    if job.op == operations.ED25519_SIGN.name:
        return _packed(job.expected[1], size)
    return b"" if job.expected is True else _packed(job.expected, size)


def _packed(value: bytes | int | Sequence[int], size: int) -> bytes:
    if isinstance(value, bytes):
        return value
    return b"".join(number.to_bytes(size) for number in ([value] if isinstance(value, int) else value))


def _literal(text: str) -> str:
    """A C string of ASCII text. A question mark could start a trigraph."""
    return json.dumps(text).replace("?", r"\?")
