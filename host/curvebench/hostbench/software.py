"""OpenSSL's speed in software on the jobs of the host benchmark, through `cryptography`."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.backends.openssl import backend
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, utils, x25519

from curvebench import curves, operations
from curvebench.bench.host_work import Job, Work
from curvebench.curves import Point

_CURVES = (
    *(ec.SECP192R1(), ec.SECP224R1(), ec.SECP256R1(), ec.SECP384R1(), ec.SECP521R1(), ec.SECP256K1()),
    *(ec.BrainpoolP256R1(), ec.BrainpoolP384R1(), ec.BrainpoolP512R1()),
)
_ECDSA = ec.ECDSA(utils.Prehashed(hashes.SHA256()))
_SHORTEST_S = 0.2

_Call = tuple[Callable[[], Any], Any]
"""A job with its keys loaded, and what it must return. None where that is random, or where it only raises."""


def version() -> str:
    return backend.openssl_version_text()


def ops_per_s(work: Work) -> float | None:
    """On one thread. None if OpenSSL lacks the curve."""
    theirs = next((each for each in _CURVES if curves.named(each.name) == work.curve), None)
    try:
        calls = [
            _on_own_curve(job) if operations.named(job.op).curve else _on(theirs, job) for job in work.jobs
        ]
    except UnsupportedAlgorithm:
        return None
    for job, (call, expected) in zip(work.jobs, calls, strict=True):
        try:
            right = expected in (call(), None)
        except InvalidSignature:
            right = False
        if not right:
            raise work.mismatch("OpenSSL", job.op)
    done, began = 0, time.perf_counter()
    while (seconds := time.perf_counter() - began) < _SHORTEST_S:
        for call, _ in calls:
            call()
        done += len(calls)
    return done / seconds


def _on(curve: ec.EllipticCurve | None, job: Job) -> _Call:
    if curve is None:
        raise UnsupportedAlgorithm("no such curve")

    def public(point: Point) -> ec.EllipticCurvePublicKey:
        return ec.EllipticCurvePublicNumbers(*point, curve).public_key()

    if job.op == operations.VERIFY.name:
        key, digest, signature = job.operands
        return partial(public(key).verify, utils.encode_dss_signature(*signature), digest, _ECDSA), None
    private = ec.derive_private_key(job.operands[0], curve)
    if job.op == operations.KEYGEN.name:
        return partial(ec.generate_private_key, curve), None
    if job.op == operations.SIGN.name:
        return partial(private.sign, job.operands[1], _ECDSA), None
    x = job.expected[0] if job.op == operations.MUL.name else job.expected
    return partial(private.exchange, ec.ECDH(), public(job.operands[1])), x.to_bytes(
        (curve.key_size + 7) // 8
    )


def _on_own_curve(job: Job) -> _Call:
    key, data, *signature = job.operands
    if job.op == operations.X25519.name:
        peer = x25519.X25519PublicKey.from_public_bytes(data)
        return partial(x25519.X25519PrivateKey.from_private_bytes(key).exchange, peer), job.expected
    if signature:
        return partial(ed25519.Ed25519PublicKey.from_public_bytes(key).verify, signature[0], data), None
    return partial(ed25519.Ed25519PrivateKey.from_private_bytes(key).sign, data), job.expected[1]
