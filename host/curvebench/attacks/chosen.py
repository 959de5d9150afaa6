"""The operands of a campaign. Where the answer is a verdict, every other case is one that a forger chose."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle

from ecdsa.numbertheory import SquareRootError, square_root_mod_prime

from curvebench import operations
from curvebench.bench import cases as seeded
from curvebench.bench.workload import Case, operands
from curvebench.curves import Curve, Point, edwards, reference
from curvebench.keys import Signature
from curvebench.programs import ProgramChoice

Named = tuple[str, Case]

_POINTS_TRIED = 20


def has(op: str) -> bool:
    """Whether there are chosen inputs for it."""
    return operations.measured(op) in _FORGERS


def choice(op: str, curve: Curve, protect: bool | None, rng: random.Random) -> ProgramChoice:
    """The programs that `run` would use, with masks that a seed repeats."""
    return ProgramChoice(protect=protect, rng=rng).settled(None if operations.measured(op).curve else curve)


def cases(op: str, curve: Curve, choice: ProgramChoice, seed: int) -> Iterator[Named]:
    """Without end, and each with what it is."""
    drawn = seeded.of(op, curve, choice, seed)
    if not has(op):
        yield from (("random operands", case) for case in drawn)
        return
    forged = _FORGERS[operations.measured(op)](curve, choice, random.Random(seed))
    for forgery, case in zip(cycle(forged.items()), (case for case in drawn if not case.invalid)):
        yield from (forgery, ("valid operands", case))


def _bad_points(curve: Curve, point: Point, rng: random.Random) -> dict[str, Point]:
    x, y = point
    found = {
        "a point one bit off the curve": (x, y ^ 1 if y ^ 1 < curve.p else 0),
        "the point (0, 0)": (0, 0),
        "a point of order 2 on another curve": (x, 0),
        "a random point off the curve": (rng.randrange(curve.p), y),
    }
    if curve.may_have_cofactor and (small := _of_small_order(curve, rng)):
        found["a point of small order"] = small
        found["a point with a part of small order"] = reference.add(curve, point, small) or small
    return found


def _of_small_order(curve: Curve, rng: random.Random) -> Point | None:
    for _ in range(_POINTS_TRIED):
        x = rng.randrange(curve.p)
        try:
            y = int(square_root_mod_prime(curve.y_squared(x), curve.p))
        except SquareRootError:
            continue
        if small := reference.multiply(curve, curve.n, (x, y)):
            return small
    return None


def _validate(curve: Curve, _choice: ProgramChoice, rng: random.Random) -> dict[str, Case]:
    bad = _bad_points(curve, operands(curve, rng)[1], rng)
    return {name: seeded.validation(curve, point) for name, point in bad.items()}


def _verify(curve: Curve, choice: ProgramChoice, rng: random.Random) -> dict[str, Case]:
    key, digest, (r, s) = seeded.signed(curve, rng)
    case, n = partial(seeded.verification, curve, choice), curve.n
    small = rng.randrange(1, min(n, 256))
    pairs = {
        "r = 1 and s = 1": (1, 1),
        "a small r and s": (small, rng.randrange(1, min(n, 256))),
        "r = 0 and s = 0": (0, 0),
        "r = 0": (0, s),
        "s = 0": (r, 0),
        "r = n": (n, s),
        "a small r plus n": (small + n, s),
        "n - r": (n - r, s),
        "an s that is one bit off": (r, s ^ 1),
        "r + n": (r + n, s),
        "s + n": (r, s + n),
    }
    # A wider number reaches no engine of the curve's own width.
    bits = max(curve.p, n).bit_length()
    found = {
        name: case(key, digest, Signature(*pair)) for name, pair in pairs.items() if not max(pair) >> bits
    }
    found["a digest that is one bit off"] = case(key, bytes([digest[0] ^ 0x80]) + digest[1:], Signature(r, s))
    found["a digest of zeros"] = case(key, bytes(len(digest)), Signature(key[0] % n, s))
    bad = _bad_points(curve, key, rng)
    return found | {name: case(point, digest, Signature(r, s)) for name, point in bad.items()}


def _ed25519_verify(_curve: Curve, _choice: ProgramChoice, rng: random.Random) -> dict[str, Case]:
    public, message, signature = seeded.ed25519_signed(rng)
    size, p = edwards.SIZE, edwards.P
    r, s = signature[:size], int.from_bytes(signature[size:], "little")
    neutral, zeros = edwards.encode(edwards.NEUTRAL), bytes(size)
    # x^2 is (y^2 - 1) / (d y^2 + 1), and for this y that is no square.
    stray = next(y for y in count(2) if pow((y * y - 1) * (edwards.D * y * y + 1), p // 2, p) > 1)
    triples = {
        "a neutral R and S = 0": (public, neutral, 0),
        "nothing but zeros": (zeros, zeros, 0),
        "R = B and S = 1": (public, edwards.encode(edwards.BASE), 1),
        "S + L": (public, r, s + edwards.L),
        "an S that is one bit off": (public, r, s ^ 1),
        "the opposite of R": (public, r[:-1] + bytes([r[-1] ^ 0x80]), s),
        "a key off the curve": (edwards.encode((0, stray)), zeros, 0),
        "a key of order 2": (edwards.encode((0, p - 1)), r, s),
        "a neutral key and an R that is not canonical": (neutral, edwards.encode((0, p + 1)), 0),
    }
    return {
        name: seeded.ed25519_verification(key, message, point + scalar.to_bytes(size, "little"))
        for name, (key, point, scalar) in triples.items()
    }


_FORGERS: dict[operations.Operation, Callable[[Curve, ProgramChoice, random.Random], dict[str, Case]]] = {
    operations.VALIDATE: _validate,
    operations.VERIFY: _verify,
    operations.ED25519_VERIFY: _ed25519_verify,
}
"""The first of each one's cases is that of the sweep."""
