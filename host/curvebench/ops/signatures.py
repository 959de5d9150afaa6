"""ECDSA (FIPS 186-5), with the deterministic nonces of RFC 6979."""

from dataclasses import replace
from functools import partial

from ecdsa import rfc6979

from curvebench import programs
from curvebench.curves import Curve, Point
from curvebench.errors import Code, CurveBenchError
from curvebench.keys import PrivateKey, Signature
from curvebench.ops import hashes, points
from curvebench.ops.batch import Steps, fault, if_it_fits, reloading
from curvebench.programs import ProgramChoice, blinding

# Only a tiny curve needs a second nonce, and on the tiniest no nonce works.
_MAX_NONCES = 100

VARIABLE_TIME = (
    "double-add is variable-time: the time of a signature tells about its nonce, "
    "and enough of those give away the key"
)


def sign(choice: ProgramChoice, key: PrivateKey, hash_name: str, digest: bytes) -> Steps[Signature]:
    """s is left as it comes, and not moved to the low half. The hash is the one that derives the nonce."""
    curve, hasher = key.curve, hashes.named(hash_name)
    for attempt in range(_MAX_NONCES):
        k = rfc6979.generate_k(curve.n, key.d, hasher, digest, retry_gen=attempt)
        # A fault that clears the lanes' modulus gives r = 0 too, so a nonce is given up only the second time.
        for _ in range(2):
            if signature := (yield from _attempt(choice, key, digest, k)):
                return signature
    raise CurveBenchError(
        Code.NO_SIGNATURE,
        f"{_MAX_NONCES} nonces all gave r = 0 or s = 0: {curve.name} is too small to sign this",
    )


def sign_with(choice: ProgramChoice, key: PrivateKey, digest: bytes, nonce: int) -> Steps[Signature]:
    """With the caller's nonce, as NIST's vectors have it."""
    if not 0 < nonce < key.curve.n:
        raise CurveBenchError(Code.OUT_OF_RANGE, "the nonce k is out of range: not in 1..n-1")
    if signature := (yield from _attempt(choice, key, digest, nonce)):
        return signature
    raise CurveBenchError(Code.NO_SIGNATURE, "the nonce k gives r = 0 or s = 0")


def _attempt(choice: ProgramChoice, key: PrivateKey, digest: bytes, k: int) -> Steps[Signature | None]:
    curve, e = key.curve, leftmost(key.curve, digest)
    outcome = yield from if_it_fits(programs.sign(curve, choice, e, key.d, k))
    if outcome is None:
        point = yield from points.multiply(curve, choice, k, curve.generator)
        assert point is not None  # 0 < k < n
        d = key.d
        if choice.protect:
            e, d, k = blinding.signing_operands(curve.n, e, d, k, choice.rng)
        (outcome,) = yield [programs.signature(curve.n, point[0], k, e, d)]
    r, s = outcome.values
    # A stray "zero" must not lead to the next nonce: that would release another signature than RFC 6979's.
    if outcome.status != (set() if r and s else {"zero"}) or max(r, s) >= curve.n:
        raise fault("its arithmetic modulo n failed")
    return Signature(r, s) if r and s else None


def verify(
    curve: Curve, choice: ProgramChoice, point: Point | None, digest: bytes, signature: Signature | None
) -> Steps[bool]:
    """Whether the key is a valid point and the signature is its signature of the digest.

    The single program has its own method, so `choice` matters only where that does not fit.
    """
    if point is None or signature is None or min(*point, *signature) < 0:
        return False
    e = leftmost(curve, digest)
    task = programs.verify(curve, e, *signature, *point)
    if outcome := (yield from if_it_fits(task)):
        return not (yield from points.objections(curve, task, outcome))
    # These jobs do not vouch for each other, so either verdict takes two runs.
    in_parts = partial(_verify_in_parts, curve, replace(choice, protect=False), point, e, *signature)
    valid = yield from in_parts()
    if valid != (yield from reloading(in_parts())):
        raise fault("a second run did not confirm it")
    return valid


def _verify_in_parts(
    curve: Curve, choice: ProgramChoice, point: Point, e: int, r: int, s: int
) -> Steps[bool]:
    if not (0 < r < curve.n and 0 < s < curve.n and max(point) < curve.p):
        return False
    (scalars,) = yield [programs.verifier_scalars(curve.n, e, r, s)]
    u1, u2 = scalars.values
    if scalars.status or u1 >= curve.n or not 0 < u2 < curve.n:
        raise fault("its arithmetic modulo n failed")
    if not (yield from points.validate(curve, point)):
        return False

    of_generator, of_key = yield [
        programs.multiply(curve, choice, u1, *curve.generator),
        programs.multiply(curve, choice, u2, *point),
    ]
    first, total = points.product(curve, u1, of_generator), points.product(curve, u2, of_key)
    if first is not None and total is not None:
        (outcome,) = yield [programs.add(curve, *first, *total)]
        total = points.total(curve, first, total, outcome)
    if total is None:
        return False
    (comparison,) = yield [programs.congruent(curve.n, total[0], r)]
    return "equal" in comparison.status


def leftmost(curve: Curve, digest: bytes) -> int:
    """As many of the digest's leading bits as n has."""
    return int.from_bytes(digest) >> max(0, 8 * len(digest) - curve.n.bit_length())
