"""Seeded operands for each operation, and the oracle that knows its answer."""

import hashlib
import itertools
import random
from collections.abc import Callable, Iterator
from dataclasses import astuple
from functools import partial

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ed25519, x448, x25519
from ecdsa import rfc6979

from curvebench import operations, programs
from curvebench.bench.workload import Case, operands
from curvebench.curves import Curve, Point, edwards, montgomery, reference
from curvebench.errors import Code, CurveBenchError
from curvebench.keys import PrivateKey, Signature
from curvebench.ops import eddsa, points, signatures, xdh
from curvebench.ops.batch import Steps
from curvebench.programs import ProgramChoice
from curvebench.programs import eddsa as eddsa_jobs

_MESSAGE_BYTES = 32
_MOST_NONCES = 100


def of(op: str, curve: Curve, choice: ProgramChoice, seed: int) -> Iterator[Case]:
    """Without end. An operation with a curve of its own does not look at `curve`."""
    return MAKERS[operations.measured(op)](curve, choice, random.Random(seed))


def validation(curve: Curve, point: Point, *, invalid: bool = False) -> Case:
    steps = partial(points.validate, curve, point)
    return Case(curve.p, _on(curve, point), steps, partial(_is_key, curve, point), invalid=invalid)


def verification(
    curve: Curve,
    choice: ProgramChoice,
    key: Point,
    digest: bytes,
    signature: Signature,
    *,
    invalid: bool = False,
) -> Case:
    base, given = curve.generator, (key, digest, signature)
    parts = [
        programs.validate(curve, *base),
        *[programs.multiply(curve, choice, 1, *base)] * 2,
        programs.add(curve, *base, *base),
        programs.congruent(curve.n, 1, 1),
    ]
    return Case(
        curve.p,
        _on(curve, *given),
        partial(signatures.verify, curve, choice, *given),
        partial(_holds, curve, *given),
        later_in_parts=[*parts, programs.verifier_scalars(curve.n, 1, 1, 1), *parts],
        invalid=invalid,
    )


def ed25519_verification(public: bytes, message: bytes, signature: bytes, *, invalid: bool = False) -> Case:
    def oracle() -> bool:
        try:
            ed25519.Ed25519PublicKey.from_public_bytes(public).verify(signature, message)
        except InvalidSignature:
            return False
        return True

    given = public, message, signature
    return Case(edwards.P, given, partial(eddsa.verify, *given), oracle, invalid=invalid)


def signed(curve: Curve, rng: random.Random) -> tuple[Point, bytes, Signature]:
    """A public key, a digest and its signature."""
    d, digest = rng.randrange(1, curve.n), _digest(rng)
    key = reference.multiply(curve, d, curve.generator)
    assert key is not None  # 0 < d < n
    return key, digest, _signature(curve, d, digest)


def ed25519_signed(rng: random.Random) -> tuple[bytes, bytes, bytes]:
    """A public key, a message and its signature."""
    message = rng.randbytes(_MESSAGE_BYTES)
    public, signature = _ed25519(rng.randbytes(edwards.SIZE), message)
    return public, message, signature


def xdh_oracle(own: montgomery.Montgomery, k: bytes, u: bytes) -> bytes:
    if own == montgomery.X448:
        return x448.X448PrivateKey.from_private_bytes(k).exchange(x448.X448PublicKey.from_public_bytes(u))
    return x25519.X25519PrivateKey.from_private_bytes(k).exchange(x25519.X25519PublicKey.from_public_bytes(u))


def _mul(curve: Curve, choice: ProgramChoice, rng: random.Random) -> Iterator[Case]:
    def steps(k: int, point: Point) -> Steps[Point | None]:
        """The point is known to lie in the subgroup, so a cofactor costs no further job."""
        (outcome,) = yield [programs.multiply(curve, choice, k, *point)]
        return points.product(curve, k, outcome)

    while True:
        given = operands(curve, rng)
        yield Case(
            curve.p, _on(curve, *given), partial(steps, *given), partial(reference.multiply, curve, *given)
        )


def _add(curve: Curve, _choice: ProgramChoice, rng: random.Random) -> Iterator[Case]:
    while True:
        pair = [operands(curve, rng)[1] for _ in range(2)]
        yield Case(
            curve.p,
            _on(curve, *pair),
            partial(points.add, curve, *pair),
            partial(reference.add, curve, *pair),
        )


def _validate(curve: Curve, _choice: ProgramChoice, rng: random.Random) -> Iterator[Case]:
    for moved in itertools.cycle((0, 1)):
        x, y = operands(curve, rng)[1]
        point = x, (y + moved) % curve.p
        yield validation(curve, point, invalid=bool(moved))


def _keygen(curve: Curve, choice: ProgramChoice, rng: random.Random) -> Iterator[Case]:
    while True:
        key = PrivateKey(curve, rng.randrange(1, curve.n))
        oracle = partial(reference.multiply, curve, key.d, curve.generator)
        yield Case(curve.p, _on(curve, key.d), partial(points.keygen, choice, key), oracle)


def _ecdh(curve: Curve, choice: ProgramChoice, rng: random.Random) -> Iterator[Case]:
    while True:
        k, point = operands(curve, rng)
        yield Case(
            curve.p,
            _on(curve, k, point),
            partial(points.ecdh, curve, choice, k, point),
            partial(_x_of, curve, k, point),
            later_in_parts=[programs.multiply(curve, choice, k, *point)] if curve.may_have_cofactor else [],
        )


def _sign(curve: Curve, choice: ProgramChoice, rng: random.Random) -> Iterator[Case]:
    while True:
        key, digest = PrivateKey(curve, rng.randrange(1, curve.n)), _digest(rng)
        yield Case(
            curve.p,
            _on(curve, key.d, digest),
            partial(signatures.sign, choice, key, "SHA-256", digest),
            partial(_signature, curve, key.d, digest),
            later_in_parts=[programs.signature(curve.n, 1, 1, 1, 1)],
        )


def _verify(curve: Curve, choice: ProgramChoice, rng: random.Random) -> Iterator[Case]:
    for forged in itertools.cycle((False, True)):
        key, digest, signature = signed(curve, rng)
        yield verification(curve, choice, key, _digest(rng) if forged else digest, signature, invalid=forged)


def _xdh(own: montgomery.Montgomery, _: Curve, choice: ProgramChoice, rng: random.Random) -> Iterator[Case]:
    while True:
        given = rng.randbytes(own.size), xdh_oracle(own, rng.randbytes(own.size), own.base)
        yield Case(own.p, given, partial(xdh.exchange, own, choice, *given), partial(xdh_oracle, own, *given))


def _ed25519_sign(_curve: Curve, choice: ProgramChoice, rng: random.Random) -> Iterator[Case]:
    later = [eddsa_jobs.response(choice, 1, 1, 1)]
    while True:
        given = rng.randbytes(edwards.SIZE), rng.randbytes(_MESSAGE_BYTES)
        yield Case(edwards.P, given, partial(eddsa.sign, choice, *given), partial(_ed25519, *given), later)


def _ed25519_verify(_curve: Curve, _choice: ProgramChoice, rng: random.Random) -> Iterator[Case]:
    for forged in itertools.cycle((False, True)):
        public, message, signature = ed25519_signed(rng)
        yield ed25519_verification(public, message[::-1] if forged else message, signature, invalid=forged)


MAKERS: dict[operations.Operation, Callable[[Curve, ProgramChoice, random.Random], Iterator[Case]]] = {
    operations.MUL: _mul,
    operations.ADD: _add,
    operations.VALIDATE: _validate,
    operations.KEYGEN: _keygen,
    operations.ECDH: _ecdh,
    operations.SIGN: _sign,
    operations.VERIFY: _verify,
    operations.X25519: partial(_xdh, montgomery.X25519),
    operations.X448: partial(_xdh, montgomery.X448),
    operations.ED25519_SIGN: _ed25519_sign,
    operations.ED25519_VERIFY: _ed25519_verify,
}


def _on(curve: Curve, *given: object) -> tuple[object, ...]:
    """A curve is its numbers, whatever its name."""
    return *astuple(curve)[1:], *given


def _digest(rng: random.Random) -> bytes:
    return hashlib.sha256(rng.randbytes(_MESSAGE_BYTES)).digest()


def _x_of(curve: Curve, k: int, point: Point) -> int | None:
    product = reference.multiply(curve, k, point)
    return product[0] if product else None


def _number(curve: Curve, digest: bytes) -> int:
    return int(f"{int.from_bytes(digest):0{8 * len(digest)}b}"[: curve.n.bit_length()], 2)


def _signature(curve: Curve, d: int, digest: bytes) -> Signature:
    n = curve.n
    for attempt in range(_MOST_NONCES):
        k = rfc6979.generate_k(n, d, hashlib.sha256, digest, retry_gen=attempt)
        r = (_x_of(curve, k, curve.generator) or 0) % n
        if r and (s := (_number(curve, digest) + r * d) * pow(k, -1, n) % n):
            return Signature(r, s)
    raise CurveBenchError(
        Code.NO_SIGNATURE, f"{curve.name} is too small to sign: every nonce gives r = 0 or s = 0"
    )


def _is_key(curve: Curve, point: Point) -> bool:
    x, y = point
    on_curve = max(point) < curve.p and y * y % curve.p == curve.y_squared(x)
    return on_curve and reference.multiply(curve, curve.n, point) is None


def _holds(curve: Curve, key: Point, digest: bytes, signature: Signature) -> bool:
    (r, s), n = signature, curve.n
    if not (0 < r < n and 0 < s < n and _is_key(curve, key)):
        return False
    u1, u2 = (number * pow(s, -1, n) % n for number in (_number(curve, digest), r))
    total = reference.add(
        curve, reference.multiply(curve, u1, curve.generator), reference.multiply(curve, u2, key)
    )
    return total is not None and total[0] % n == r


def _ed25519(seed: bytes, message: bytes) -> tuple[bytes, bytes]:
    key = ed25519.Ed25519PrivateKey.from_private_bytes(seed)
    return key.public_key().public_bytes_raw(), key.sign(message)
