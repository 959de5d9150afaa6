"""Scalar multiplication: the checks and conversions around every method, and the list of methods."""

from collections.abc import Callable, Iterator
from functools import partial

from curvebench.compiler import Builder, Candidate, EngineInfo, Value, Values, terms
from curvebench.compiler.recoding import Tap, digit
from curvebench.curves import Curve
from curvebench.errors import Code, CurveBenchError
from curvebench.programs import digits, points
from curvebench.programs.choice import COORDS, ProgramChoice
from curvebench.programs.coordinates import FULL_POINT
from curvebench.programs.methods import LADDERS, double_add, ladder, window

Method = Callable[[Builder, Value, Value, Value], Values]
"""From x, y and a nonzero scale to the homogeneous (X, Y, Z) of k * (x, y)."""

_UNROLLS = (1, 4)


def candidates(engine: EngineInfo, curve: Curve, choice: ProgramChoice, untrusted: bool) -> list[Candidate]:
    """Every point is checked against the curve; an `untrusted` one for its range and order too."""
    return [
        Candidate(
            labels, partial(_write, curve=curve, method=method, scaled=choice.scaled, untrusted=untrusted)
        )
        for labels, method in methods(engine, curve, choice)
    ]


def methods(engine: EngineInfo, curve: Curve, choice: ProgramChoice) -> list[tuple[dict[str, str], Method]]:
    """The methods that the choice leaves open, for k from 0 to n - 1, each with its labels."""
    # Affine coordinates cannot be randomised, and never win with Fermat's inversion.
    affine = engine.divider and not choice.scaled
    allowed = [choice.coords] if choice.coords else [c for c in COORDS if affine or c != "affine"]
    wanted = "ladder" if choice.protect else choice.method
    choice.check(curve)
    own = {"formula_hash": choice.formula.digest} if choice.formula else {}
    found: list[tuple[dict[str, str], Method]] = [
        (
            {"coords": coords, "method": method, "variant": variant, **own},
            partial(_any_scalar, curve, multiply, bool(choice.protect)),
        )
        for coords in allowed
        for method, variant, multiply in _methods(engine, curve, coords, choice)
        if (method == wanted if wanted else method != "double-add") and choice.variant in (None, variant)
    ]
    if not found:
        raise CurveBenchError(
            Code.IMPOSSIBLE_PROGRAM, f"no program on {curve.name} has variant {choice.variant!r}"
        )
    return found


def _methods(
    engine: EngineInfo, curve: Curve, coords: str, choice: ProgramChoice
) -> Iterator[tuple[str, str, Method]]:
    if coords in LADDERS:
        ladders = {name: make(curve) for name, make in LADDERS[coords].items()}
    else:
        system = choice.own_system(curve) or FULL_POINT[coords](curve)
        ladders = {"two points": ladder.TwoPoints(system)}
        yield "double-add", "right to left", partial(double_add.multiply, system)
        for width in window.widths(curve.n):
            yield "window", f"{width}-bit window", partial(window.multiply, system, width)
    for name, steps in ladders.items():
        for unroll in _UNROLLS if steps.suits(engine) else ():
            yield "ladder", name, partial(ladder.multiply, steps, unroll)


def _any_scalar(
    curve: Curve, method: Method, protect: bool, b: Builder, x: Value, y: Value, scale: Value
) -> Values:
    if protect:
        b.mask(scale)
    px, py, pz = method(b, x, y, scale)
    # No method is asked for k = 0: it has multiplied by something else, in the same time.
    b.next_digit(digit(Tap(terms.scalar(curve.n).equals(0), 1 << digits.FIRST)))
    return px, py, b.select(b.digit_bit(digits.FIRST), b.constant(0), pz)


def _write(b: Builder, curve: Curve, method: Method, scaled: bool, untrusted: bool) -> None:
    numbers = b.take_numbers(3 if scaled else 2)
    x, y, *scale = map(b.enter, numbers)
    checks = points.check_range(b, numbers[:2]) if untrusted else []
    checks.append(points.check_on_curve(b, curve, x, y))
    if untrusted and curve.may_have_cofactor:
        checks.append(points.check_order(b, curve, x, y))
    points.finish(b, curve, method(b, x, y, scale[0] if scale else b.constant(1)), checks)
