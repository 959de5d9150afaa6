"""Checks on points, their way out of the engine, and the sum of any two."""

from curvebench.compiler import Builder, Condition, Value, Values
from curvebench.curves import Curve
from curvebench.programs.coordinates.complete import Complete
from curvebench.programs.coordinates.projective import chord


def residual(curve: Curve, x: Value, y: Value) -> Value:
    """0 exactly on the curve."""
    return y * y - ((x * x + curve.a) * x + curve.b)


def finish(b: Builder, curve: Curve, point: Values, input_on_curve: Condition) -> None:
    """Outputs a homogeneous point as affine, or zeros if it is infinite or a check failed."""
    zero, one = b.constant(0), b.constant(1)
    px, py, pz = point
    b.phase("to affine")
    infinite = b.is_zero(pz)
    inverse = one / pz
    x, y = px * inverse, py * inverse

    b.phase("check and output")
    error = b.select(infinite, zero, residual(curve, x, y))
    sound = b.is_zero(b.select(input_on_curve, error, zero))
    b.report("off-curve", input_on_curve, when=False)
    b.report("infinity", infinite, when=True)
    b.report("fault", sound, when=False)
    result = b.select_all(infinite, (zero, zero), (x, y))
    for check in (input_on_curve, sound):
        result = b.select_all(check, result, (zero, zero))
    b.give_outputs(result)


def add(b: Builder, curve: Curve) -> None:
    x1, y1, x2, y2 = b.take_inputs(4)
    first, second = residual(curve, x1, y1), residual(curve, x2, y2)
    on_curve = b.is_zero(b.select(b.is_zero(first), second, first))
    # With equal x the line is the tangent, or vertical: then y1 + y2 = 0, and so Z = 0.
    rise, run = b.select_all(b.is_zero(x2 - x1), (3 * (x1 * x1) + curve.a, y1 + y2), (y2 - y1, x2 - x1))
    finish(b, curve, chord(rise, run, x1, y1, x1 + x2, b.constant(1)), on_curve)


def validate(b: Builder, curve: Curve) -> None:
    x, y = b.take_inputs(2)
    b.report("off-curve", b.is_zero(residual(curve, x, y)), when=False)
    if not curve.may_have_cofactor:
        return
    # The complete formulas are right within the subgroup. Outside it they are right too, or else give
    # (0, 0, 0), which then stays. So n * P comes out as (0, Y, 0), with Y not 0, just for members.
    system = Complete(curve)
    point = system.lift(x, y, b.constant(1))
    bits = [int(bit) for bit in f"{curve.n:b}"[1:]]

    def step(q: Values) -> Values:
        q = system.double(q)
        return b.select_all(b.digit_bit(0), system.add(q, point), q)

    _, qy, qz = b.loop(len(bits), lambda _: bits, point, step)
    b.report("outside-subgroup", b.is_zero(b.select(b.is_zero(qz), qy, b.constant(0))), when=True)
