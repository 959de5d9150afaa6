"""The host benchmark of OpenSSL with the provider. A batch's size is the number of threads."""

from collections.abc import Sequence

from cryptography.hazmat.primitives.asymmetric import utils

from curvebench import operations, provider
from curvebench.bench import cases, host_programs
from curvebench.bench.host_work import Job, Timing, Work, summarise
from curvebench.bench.models import HostBatch
from curvebench.curves import Curve, Point, reference, standard
from curvebench.errors import Code, CurveBenchError
from curvebench.hostbench import threads
from curvebench.hostbench.threads import Answer, Call, Group
from curvebench.keys import Signature
from curvebench.progress import Progress


def measure(
    link: Sequence[str], descriptions: Sequence[str], work: Work, progress: Progress
) -> tuple[list[HostBatch], dict[str, str]]:
    """And the version of the OpenSSL that ran."""
    if work.sizes[-1] > threads.MOST_THREADS:
        raise CurveBenchError(
            Code.BAD_REQUEST, f"--host openssl takes at most {threads.MOST_THREADS} threads"
        )
    progress("Building the provider", None)
    offers = provider.offers(descriptions, [work.curve], work.choice)
    if lacking := [op for op in work.ops if not any(op in offer.abilities for offer in offers)]:
        raise CurveBenchError(
            Code.BAD_REQUEST,
            f"the provider would leave {lacking[0]} on {work.curve.name} to software: it takes a curve that "
            "OpenSSL names, with no cofactor, and a program that fits an engine",
        )
    programs = threads.build(offers)
    calls = [_call(work.curve, job) for job in work.jobs]
    progress("Timing the provider", None)
    warm_up = work.sizes[-1], calls[: max(work.sizes[-1], len(work.ops))]
    timed = [(size, calls) for size in work.sizes]
    (_, *groups), errors = threads.run(programs.threads, programs.environment(link), [warm_up, *timed])
    progress("Judging the results", None)
    batches = [
        summarise(size, [_timing(work, group, errors)])
        for size, group in zip(work.sizes, groups, strict=True)
    ]
    return batches, {"libcrypto": groups[0].openssl}


def _timing(work: Work, group: Group, errors: str) -> Timing:
    counts = group.counters
    if counts is None or any(answer.status < 0 for answer in group.answers):
        raise host_programs.failure("OpenSSL reported an error", errors)
    if counts.jobs < work.count:
        raise host_programs.failure(f"the cluster counted only {counts.jobs} of {work.count} jobs", errors)
    for job, answer in zip(work.jobs, group.answers, strict=True):
        if answer.status != 1 or not _right(work, job, answer):
            raise work.mismatch("the provider", job.op)
    waited, latencies = max(0.0, group.wall - group.cpu), [answer.seconds for answer in group.answers]
    return Timing(
        *(group.wall, waited, group.wall, group.cpu, latencies),
        *(counts.cycles, counts.busy, counts.words, counts.sent_words, counts.load_words),
    )


def _encoded(curve: Curve, point: Point | None) -> bytes:
    return b"\4" + b"".join(number.to_bytes(curve.coordinate_bytes) for number in point) if point else b"\0"


def _call(curve: Curve, job: Job) -> Call:
    first, *others = job.operands
    match operations.named(job.op):
        case operations.X25519:
            return Call("exchange", "X25519", first, others[0])
        case operations.ED25519_SIGN:
            return Call("sign", "ED25519", first, data=others[0])
        case operations.ED25519_VERIFY:
            return Call("verify", "ED25519", b"", first, *others)
    name = (standard.standard_form(curve) or curve).name
    if job.op == operations.VERIFY.name:
        return Call(
            "verify", name, b"", _encoded(curve, first), others[0], utils.encode_dss_signature(*others[1])
        )
    private = first.to_bytes(curve.coordinate_bytes + 1)
    if job.op == operations.ECDH.name:
        return Call("exchange", name, private, _encoded(curve, others[0]))
    return Call("sign", name, private, data=others[0]) if others else Call("keygen", name)


def _right(work: Work, job: Job, answer: Answer) -> bool:
    """OpenSSL draws its own keys and nonces, so those results are checked and not compared."""
    curve, result = work.curve, answer.result
    match operations.named(job.op):
        case operations.KEYGEN:
            key = reference.multiply(curve, int.from_bytes(answer.private), curve.generator)
            return key is not None and result == _encoded(curve, key)
        case operations.SIGN:
            d, digest = job.operands
            key = reference.multiply(curve, d, curve.generator)
            assert key is not None  # 0 < d < n
            signature = Signature(*utils.decode_dss_signature(result))
            return bool(cases.verification(curve, work.choice, key, digest, signature).oracle())
        case operations.ECDH:
            return bool(result == job.expected.to_bytes(curve.coordinate_bytes))
        case operations.X25519:
            return bool(result == job.expected)
        case operations.ED25519_SIGN:
            return bool(result == job.expected[1])
    return True
