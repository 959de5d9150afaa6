"""ECDSA's signing and verification, each one program that works modulo both p and n."""

from collections.abc import Callable
from functools import partial

from curvebench.compiler import Builder, Candidate, EngineInfo, Value, Values
from curvebench.curves import Curve
from curvebench.errors import Code, MisfitError
from curvebench.programs import fixed_base, points
from curvebench.programs.choice import ProgramChoice
from curvebench.programs.methods import straus


def signers(engine: EngineInfo, curve: Curve, choice: ProgramChoice) -> list[Candidate]:
    return [
        Candidate(labels, partial(_sign, curve=curve, method=method, choice=choice))
        for labels, method in fixed_base.methods(engine, curve, choice)
    ]


def verifiers(engine: EngineInfo, curve: Curve) -> list[Candidate]:
    if not straus.suits(engine, curve):
        raise MisfitError(Code.PROGRAM_TOO_LARGE, f"the tables have more points than {curve.name}")
    # Beside the subgroup checks, some engines have room for only one main loop.
    return [
        Candidate(
            {"coords": coords, "method": "straus", "variant": f"{engine.window_bits}-bit windows"},
            partial(_verify, curve=curve, only_complete=coords == "complete"),
        )
        for coords in (("jacobian", "complete") if curve.may_have_cofactor else ("jacobian",))
    ]


def give_signature(
    b: Builder, first: Values, second: Values, kept: Callable[[Value], Value], inverse: Value | None = None
) -> Value:
    """Modulo n: outputs r and s from the first copy of (x, e, d, k), and judges them by the second.

    The second is of `enter_negated`. Returns 0 if the numbers that leave are right. `kept` may turn the
    outputs into zeros. `inverse` is that of k, if it is known. A factor that e, d and k share changes
    nothing.
    """
    x, e, d, k = first
    r, s = b.give_outputs((kept(x), kept((e + x * d) * inverse if inverse else (e + x * d) / k)))
    for half in (r, s):
        b.report("zero", b.is_zero(half), when=True)
    minus_x, minus_e, minus_d, minus_k = second
    # This is c * (r - x), written so that it is not 0 under a damaged modulus, where the equation of s
    # may well hold: one of the differences borrows, and c * c is reduced by the host.
    c = b.constant(2 * b.modulus // 3 | 1)
    gap = c * (r - minus_e) + c * (minus_e + minus_x + c) - c * c
    # Every product is added, so that no two equal errors cancel.
    return gap + (s * points.opposite(minus_k) + minus_e + r * minus_d)


def _sign(b: Builder, curve: Curve, method: fixed_base.Method, choice: ProgramChoice) -> None:
    """Takes e, d and k twice. A damaged copy can then spoil the signature or its check, but not both."""
    numbers = b.take_numbers(7 if choice.scaled else 6)
    one = b.constant(1)
    px, py, pz = method(b, b.enter(numbers[6]) if choice.scaled else one)
    b.phase("to affine")
    inverse = one / pz

    b.phase("check the point")
    y = py * inverse
    (x,) = b.canonical((px * inverse,))
    witness = b.copy(x)
    residual = points.residual(curve, b.enter(witness), y)
    # The second is for Z = 0, and for lanes that find everything 0: see `points.dead`.
    on_curve, degenerate = b.is_zero(residual), b.is_zero(pz, residual + 1)

    if choice.protect:
        # The host has masked e, d and k, and so reduced them. Their phase is kept apart from r and s.
        b.use_modulus(curve.n)
        b.phase("modulo n")
        in_range, masked = [], (*map(b.enter, numbers[:3]), *map(b.enter_negated, numbers[3:6]))
        zero, over_k = b.is_zero(*masked[1:3]), one / masked[2]
        b.phase("check and output")
        first, second = (b.enter(x), *masked[:3]), (b.enter_negated(witness), *masked[3:])
    else:
        b.phase("modulo n")
        b.use_modulus(curve.n)
        in_range = points.check_range(b, numbers[1:3])
        first = tuple(map(b.enter, (x, *numbers[:3])))
        second = tuple(map(b.enter_negated, (witness, *numbers[3:6])))
        zero, over_k = b.is_zero(*first[2:]), None
    b.report("out-of-range", zero, when=True)

    def kept(value: Value) -> Value:
        return b.select(zero, b.constant(0), points.provided(in_range, value))

    error = give_signature(b, first, second, kept, over_k)
    error = b.select(degenerate, b.constant(1), b.select(on_curve, error, b.constant(1)))
    b.insist(b.is_zero(kept(error)))


def _verify(b: Builder, curve: Curve, only_complete: bool) -> None:
    """Starts modulo n. A signature is valid if nothing is reported and all five numbers come back."""
    numbers = b.take_numbers(5)
    points.check_range(b, numbers[1:3])
    e, r, s = map(b.enter, numbers[:3])
    b.report("out-of-range", b.is_zero(r, s), when=True)
    b.phase("scalars")
    w = b.constant(1) / s
    recoded = straus.recode(b, curve, (e * w, r * w))

    b.phase("check the key")
    b.use_modulus(curve.p)
    points.check_range(b, numbers[3:])
    key = points.check_key(b, curve, numbers[3:])
    px, py, pz = straus.multiply(b, curve, recoded, key, only_complete=only_complete)

    b.phase("compare")
    b.report("infinity", b.is_zero(pz), when=True)
    if curve.p > 2 * curve.n:
        x = px / pz
    else:
        # Only r and r + n can be the x of a valid signature, and to try both is cheaper than to divide.
        r = b.enter(numbers[1])
        x = b.select(b.is_zero(r * pz - px), r, r + curve.n)
        b.report("mismatch", b.is_zero(x * pz - px), when=False)

    b.phase("check again")
    qx, qy = points.key_again(b, curve, numbers[3:])
    gap = b.select(b.is_zero(pz), b.constant(1), x * pz - px)
    zz = pz * pz
    astray = (py * py - curve.b * zz) * pz - (px * px + curve.a * zz) * px
    flagged, returned, *again = b.canonical((x, x + gap, qx + astray, qy))

    b.use_modulus(curve.n)
    r, s = map(b.enter, numbers[1:3])
    b.report("mismatch", b.is_zero(b.enter(flagged) - r), when=False)
    u1, u2 = straus.scalars(b, curve, recoded)
    error = u2 * s - r + points.known_answer(b, lambda c: c)
    b.give_numbers((*b.canonical((u1 * s, b.enter(returned), s + error)), *again))
