"""X25519 and X448: the ladder of RFC 7748, on u alone.

The state is the sum and the double that the last step made, each as (X, Z), and a digit says which to
double next. Every u is a point of the curve or of its twist, so no equation can judge a result. The
ladder's invariant does: its two points differ by the input, which comes twice for that purpose.
"""

from functools import partial

from curvebench.compiler import Builder, Candidate, EngineInfo, Value, Values
from curvebench.compiler.recoding import changes
from curvebench.compiler.terms import scalar
from curvebench.curves.montgomery import Montgomery
from curvebench.programs.choice import ProgramChoice
from curvebench.programs.digits import FIRST
from curvebench.programs.kernel import Kernel
from curvebench.programs.task import Task

_UNROLLS = (1, 4)


def exchange(curve: Montgomery, choice: ProgramChoice, k: int, u: int) -> Task:
    """The u of k * (u, v), for a clamped k. Status: "zero", where that is infinite."""
    kernel = Kernel(curve.p, curve.name, _candidates, (curve, choice.scaled, bool(choice.protect)))
    return Task.placing(kernel, "x x", choice.scale(curve.p), x=u, scalar=k)


def _candidates(_engine: EngineInfo, curve: Montgomery, randomise: bool, protect: bool) -> list[Candidate]:
    labels = {"coords": "xz", "method": "ladder", "variant": "RFC 7748"}
    return [Candidate(labels, partial(_write, curve, randomise, protect, unroll)) for unroll in _UNROLLS]


def _write(curve: Montgomery, randomise: bool, protect: bool, unroll: int, b: Builder) -> None:
    first, second, *factor = b.take_numbers(3 if randomise else 2)
    u, u_again, scale = b.enter(first), -b.enter_negated(second), [*map(b.enter, factor)]
    z = scale[0] if scale else b.constant(1)
    if protect:
        # No blinding: u may be on the twist, whose order is not the curve's.
        b.mask(z)
    x = u * z
    swaps = changes(scalar(1 << curve.bits), curve.bits - 1, 1 << FIRST)

    def step(state: Values) -> Values:
        xs, zs, xd, zd = state
        total: Values = xs + zs, xs - zs
        double: Values = xd + zd, xd - zd
        if protect:
            total, double = b.swap(b.digit_bit(FIRST), total, double)
        one, other = total[1] * double[0], total[0] * double[1]
        plus, minus = one + other, one - other
        chosen = total if protect else b.select_all(b.digit_bit(FIRST), total, double)
        return plus * plus, u * (minus * minus), *_double(curve, *chosen)

    # If the first step doubled the very numbers of this doubling, their return would show its bit.
    x2, z2 = (x * z, z * z) if protect else (x, z)
    state = (x, z, *_double(curve, x2 + z2, x2 - z2))
    b.phase("main loop")
    # The scalar's top bit made that state. Its lowest is 0, so the result is the double.
    x_next, z_next, x, z = b.loop(curve.bits - 1, swaps, state, step, unroll=unroll)

    b.phase("to affine")
    zero = b.constant(0)
    vanishes = b.is_zero(z)  # X alone is never 0: k is a multiple of the cofactor.
    if protect:  # The result stays out of the phases whose leakage is tested.
        inverse = 1 / z
        b.phase("check and output")
        quotient = b.select(vanishes, zero, x * inverse)
    else:
        quotient = b.select(vanishes, zero, x / z)
        b.phase("check and output")
    b.report("zero", vanishes, when=True)
    (given,) = b.give_outputs((quotient,))
    b.insist(b.is_zero(b.select(vanishes, given, _residual(curve, given, x_next, z_next, u_again))))


def _double(curve: Montgomery, plus: Value, minus: Value) -> Values:
    """From X + Z and X - Z."""
    aa, bb = plus * plus, minus * minus
    e = aa - bb
    return aa * bb, e * (aa + (curve.a - 2) // 4 * e)


def _residual(curve: Montgomery, first: Value, x: Value, z: Value, u: Value) -> Value:
    """0 exactly if u belongs to the sum or the difference of the points at `first` and at x / z."""
    fx, fz = first * x, first * z
    gap, rest = u * (fz - x), fx - z
    return gap * gap + rest * rest - (u + u) * ((fx + z) * (fz + x) + fx * (2 * curve.a * z))
