"""Multiples of the generator: the ways to compute one, and key generation."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from curvebench.compiler import Builder, Candidate, EngineInfo, Value, Values
from curvebench.curves import Curve
from curvebench.programs import points, scalar
from curvebench.programs.choice import ProgramChoice
from curvebench.programs.methods import comb

Method = Callable[[Builder, Value], Values]
"""From a nonzero scale to the homogeneous k * G."""


def rules_out_comb(coords: str | None, method: str | None) -> bool:
    return bool(method) or coords not in (None, comb.COORDS)


def methods(
    engine: EngineInfo, curve: Curve, choice: ProgramChoice
) -> Iterator[tuple[dict[str, str], Method]]:
    """Combs, unless the choice rules them out, and a variable-base method for where none fits."""
    choice.check(curve)
    chosen = rules_out_comb(choice.coords, choice.method) or (choice.randomise and not choice.protect)
    shapes = [] if chosen else comb.shapes(curve, bool(choice.protect))
    combs = [shape for shape in shapes if choice.variant in (None, shape.name)]
    for shape in combs:
        labels = {"coords": comb.COORDS, "method": "comb", "variant": shape.name}
        yield labels, partial(comb.multiply, curve, shape)
    if not (combs and choice.variant):
        ladder = choice if chosen or choice.coords or choice.variant else replace(choice, coords="hamburg")
        for labels, method in scalar.methods(engine, curve, ladder):
            yield labels, partial(_variable_base, curve, method)


def candidates(engine: EngineInfo, curve: Curve, choice: ProgramChoice, ranged: bool) -> list[Candidate]:
    return [
        Candidate(labels, partial(_keygen, curve=curve, method=method, scaled=choice.scaled, ranged=ranged))
        for labels, method in methods(engine, curve, choice)
    ]


def _variable_base(curve: Curve, method: scalar.Method, b: Builder, scale: Value) -> Values:
    return method(b, b.constant(curve.gx), b.constant(curve.gy), scale)


def _keygen(b: Builder, curve: Curve, method: Method, scaled: bool, ranged: bool) -> None:
    """If `ranged`, d comes as a number too, to be held against n."""
    numbers, checks = b.take_numbers(ranged + scaled), []
    if ranged:
        b.use_modulus(curve.n)
        checks = points.check_range(b, numbers[:1])
        b.use_modulus(curve.p)
    points.finish(b, curve, method(b, b.enter(numbers[-1]) if scaled else b.constant(1)), checks)
