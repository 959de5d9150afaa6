"""Ed25519 (RFC 8032), without a context or a prehash."""

import hashlib
from functools import partial

from curvebench.curves import edwards
from curvebench.curves.edwards import SIZE, L, P
from curvebench.curves.montgomery import X25519
from curvebench.device import Outcome
from curvebench.ops.batch import Steps, confirmed, fault
from curvebench.programs import ProgramChoice, eddsa


def public_key(choice: ProgramChoice, seed: bytes) -> Steps[bytes]:
    (outcome,) = yield [eddsa.multiply_base(choice, _expand(seed)[0])]
    return _encoded(outcome)


def sign(choice: ProgramChoice, seed: bytes, message: bytes) -> Steps[tuple[bytes, bytes]]:
    """The public key and the signature.

    The public key is always computed: two signatures of a message under different ones give away the seed's
    scalar.
    """
    a, r = scalars(seed, message)
    public, commitment = map(_encoded, (yield [eddsa.multiply_base(choice, k) for k in (a, r)]))
    (outcome,) = yield [eddsa.response(choice, r, hashed(commitment, public, message), a)]
    (s,) = outcome.values
    if outcome.status or s >= L:
        raise fault("its arithmetic modulo L failed")
    return public, commitment + s.to_bytes(SIZE, "little")


def scalars(seed: bytes, message: bytes) -> tuple[int, int]:
    """The key's scalar, and the nonce."""
    a, prefix = _expand(seed)
    return a, hashed(prefix, message)


def verify(public: bytes, message: bytes, signature: bytes) -> Steps[bool]:
    """False for a bad key as well as for a bad signature, and for either at a wrong length."""
    if (len(public), len(signature)) != (SIZE, 2 * SIZE):
        return False
    task = eddsa.verification(public, signature, hashed(signature[:SIZE], public, message))
    (outcome,) = yield [task]
    return not (yield from confirmed(task, outcome, partial(_objections, public, signature)))


def _objections(public: bytes, signature: bytes, outcome: Outcome) -> frozenset[str]:
    """The job's status, or "mismatch" unless its point is R. No flag alone lets a signature pass."""
    if outcome.status:
        return outcome.status
    x, y, key_x, key_y = outcome.values
    sign, given_y = edwards.split(public)
    # A key whose x is 0 may have either sign. Lanes without a modulus return zeros.
    if key_y != given_y % P or (key_x and key_x % 2 != sign) or not (x or y) or max(x, y) >= P:
        raise fault("its points contradict its status")
    if int.from_bytes(signature[SIZE:], "little") >= L:
        raise fault("it let S pass out of range")
    return frozenset() if edwards.encode((x, y)) == signature[:SIZE] else frozenset({"mismatch"})


def _expand(seed: bytes) -> tuple[int, bytes]:
    digest = hashlib.sha512(seed).digest()
    return X25519.clamp(digest[:SIZE]), digest[SIZE:]


def hashed(*parts: bytes) -> int:
    return int.from_bytes(hashlib.sha512(b"".join(parts)).digest(), "little")


def _encoded(outcome: Outcome) -> bytes:
    x, y = outcome.values
    if outcome.status or max(x, y) >= P:
        raise fault("it failed the on-curve check")
    return edwards.encode((x, y))
