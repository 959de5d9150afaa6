"""Checks on points, their way out of the engine, and the sum of any two."""

from collections.abc import Callable, Sequence

from curvebench.compiler import Builder, Condition, Numbers, Value, Values
from curvebench.compiler.recoding import fixed
from curvebench.curves import Curve
from curvebench.programs import digits
from curvebench.programs.coordinates.complete import Complete
from curvebench.programs.coordinates.projective import chord


def residual(curve: Curve, x: Value, y: Value) -> Value:
    """0 exactly on the curve."""
    return y * y - ((x * x + curve.a) * x + curve.b)


def check_range(b: Builder, numbers: Numbers) -> list[Condition]:
    """Each check reports its failure, and returns what holds if it passes."""
    checks = list(b.in_range(numbers))
    for check in checks:
        b.report("out-of-range", check, when=False)
    return checks


def check_on_curve(b: Builder, curve: Curve, x: Value, y: Value) -> Condition:
    on_curve = b.is_zero(residual(curve, x, y))
    b.report("off-curve", on_curve, when=False)
    return on_curve


def check_order(b: Builder, curve: Curve, x: Value, y: Value) -> Condition:
    member = b.is_zero(_outside(b, curve, x, y))
    b.report("outside-subgroup", member, when=False)
    return member


def _outside(b: Builder, curve: Curve, x: Value, y: Value) -> Value:
    """0 exactly in the subgroup, where the complete formulas are right. Outside it they are right too, or
    else give (0, 0, 0), which then stays. So n * P comes out as (0, Y, 0), with Y not 0, just for members."""
    system, one = Complete(curve), b.constant(1)
    bits = [int(bit) << digits.FIRST for bit in f"{curve.n:b}"[1:]]

    def step(q: Values) -> Values:
        q = system.double(q)
        return b.select_all(b.digit_bit(digits.FIRST), system.add_affine(q, x, y), q)

    b.phase("subgroup check")
    _, qy, qz = b.loop(len(bits), fixed(bits), (x, y, one), step)
    return b.select(b.is_zero(qy), one, qz)


def check_key(b: Builder, curve: Curve, numbers: Numbers) -> Values:
    """The point, with a report unless it is on the curve and of order n."""
    x, y = map(b.enter, numbers)
    check_on_curve(b, curve, x, y)
    if curve.may_have_cofactor:
        check_order(b, curve, x, y)
    return x, y


def key_again(b: Builder, curve: Curve, numbers: Numbers) -> Values:
    """`check_key` once more, with no flag for its verdict: x comes back unchanged only if the point passes.

    y comes back unchanged only if the equation gives a known answer. A damaged constant or modulus, which
    could mislead both checks alike, spoils that. Call it in a later block than `check_key`.
    """
    x, y = map(b.enter, numbers)
    outside = _outside(b, curve, x, y) if curve.may_have_cofactor else 0
    return x + residual(curve, x, y) + outside, y + known_answer(b, lambda c: residual(curve, c, c))


def known_answer(b: Builder, formula: Callable[[Value], Value]) -> Value:
    """0 if the engine makes the same of the formula, on a wide square, as the compiler does."""
    c = b.constant(2 * b.modulus // 3 | 1)
    return formula(b.apply(b.system.mul, c, c)) - formula(c * c)


def opposite(value: Value) -> Value:
    """By a subtraction. A minus sign would move out of a product, and turn that product's error round."""
    b = value.builder
    return b.apply(b.system.sub, b.constant(0), value)


def provided(checks: Sequence[Condition], value: Value) -> Value:
    """The value if every check passed, else 0."""
    b = value.builder
    for check in checks:
        value = b.select(check, value, b.constant(0))
    return value


def dead(zero: Value) -> Condition:
    """Whether a value that should be 0 is -1 too. Lanes that have lost their modulus find everything 0."""
    return zero.builder.is_zero(zero + 1)


def finish(b: Builder, curve: Curve, point: Values, checks: Sequence[Condition] = ()) -> None:
    """Outputs a homogeneous point as affine, or zeros if it is infinite or a check failed.

    The job fails unless the very numbers that leave are on the curve.
    """
    px, py, pz = point
    b.phase("to affine")
    inverse = b.constant(1) / pz
    infinite = b.is_zero(pz)
    b.report("infinity", infinite, when=True)

    b.phase("check and output")

    def kept(value: Value) -> Value:
        return b.select(infinite, b.constant(0), provided(checks, value))

    inverse = kept(inverse)
    x, y = b.give_outputs((px * inverse, py * inverse))
    # Zeros satisfy the equation without its b.
    error = y * y - kept(b.constant(curve.b)) - (x * x + curve.a) * x
    b.insist(b.is_zero(error))
    if b.checked:
        b.report("fault", dead(error), when=True)


def add(b: Builder, curve: Curve) -> None:
    x1, y1, x2, y2 = b.take_inputs(4)
    checks = [check_on_curve(b, curve, x1, y1), check_on_curve(b, curve, x2, y2)]
    # With equal x the line is the tangent, or vertical: then y1 + y2 = 0, and so Z = 0.
    rise, run = b.select_all(b.is_zero(x2 - x1), (3 * (x1 * x1) + curve.a, y1 + y2), (y2 - y1, x2 - x1))
    finish(b, curve, chord(rise, run, x1, y1, x1 + x2, b.constant(1)), checks)


def validate(b: Builder, curve: Curve) -> None:
    numbers = b.take_numbers(2)
    x, y = check_key(b, curve, numbers)
    for base in (3, 5):
        b.report("off-curve", b.is_zero(_scaled_residual(curve, x, y, pow(base, 1000, curve.p))), when=False)
    b.phase("check again")
    b.give_numbers(b.canonical(key_again(b, curve, numbers)))


def _scaled_residual(curve: Curve, x: Value, y: Value, scale: int) -> Value:
    """`residual` times the scale's square, by products of other numbers.

    A damaged entry in a lane's table adds one error to every product that reads it. A forger can choose x
    and y so that this error hides the residual from two checks, but has no unknown left for a third, as long
    as the scales are wide and unrelated.
    """
    u, v, square = x * scale, y * scale, scale * scale
    return v * v - ((u * u + curve.a * square) * x + curve.b * square)
