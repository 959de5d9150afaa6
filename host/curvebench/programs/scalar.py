"""Scalar multiplication: the checks and conversions around every method, and the list of methods."""

from collections.abc import Callable, Iterator
from functools import partial

from curvebench.compiler import Builder, EngineInfo, Value, Values
from curvebench.curves import Curve
from curvebench.errors import CurveBenchError
from curvebench.programs import points
from curvebench.programs.choice import COORDS, ProgramChoice
from curvebench.programs.coordinates import FULL_POINT
from curvebench.programs.methods import LADDERS, double_add, ladder, window
from curvebench.programs.task import Candidate

Method = Callable[[Builder, Value, Value, Value], Values]
"""From x, y and a nonzero scale to the homogeneous (X, Y, Z) of k * (x, y), for k from 1 to n - 1."""

_UNROLLS = (1, 4)


def candidates(engine: EngineInfo, curve: Curve, choice: ProgramChoice) -> list[Candidate]:
    # Affine coordinates cannot be randomised, and never win with Fermat's inversion.
    affine = engine.divider and not choice.randomise
    allowed = [choice.coords] if choice.coords else [c for c in COORDS if affine or c != "affine"]
    found = [
        Candidate(
            {"coords": coords, "method": method, "variant": variant},
            partial(_write, curve=curve, method=multiply, randomise=choice.randomise),
        )
        for coords in allowed
        for method, variant, multiply in _methods(curve, coords)
        if (method == choice.method if choice.method else method != "double-add")
        and choice.variant in (None, variant)
    ]
    if not found:
        raise CurveBenchError(
            "impossible-program", f"no program on {curve.name} has variant {choice.variant!r}"
        )
    return found


def _methods(curve: Curve, coords: str) -> Iterator[tuple[str, str, Method]]:
    if coords in LADDERS:
        ladders = {name: make(curve) for name, make in LADDERS[coords].items()}
    else:
        system = FULL_POINT[coords](curve)
        ladders = {"two points": ladder.TwoPoints(system)}
        yield "double-add", "right to left", partial(double_add.multiply, system)
        for width in window.widths(curve.n):
            yield "window", f"{width}-bit window", partial(window.multiply, system, width)
    for name, steps in ladders.items():
        for unroll in _UNROLLS:
            yield "ladder", name, partial(ladder.multiply, steps, unroll)


def _write(b: Builder, curve: Curve, method: Method, randomise: bool) -> None:
    x, y, *scale = b.take_inputs(3 if randomise else 2)
    on_curve = b.is_zero(points.residual(curve, x, y))
    px, py, pz = method(b, x, y, scale[0] if scale else b.constant(1))
    # No method is asked for k = 0: it has multiplied by something else, in the same time.
    b.next_digit(lambda k: int(k == 0))
    points.finish(b, curve, (px, py, b.select(b.digit_bit(0), b.constant(0), pz)), on_curve)
