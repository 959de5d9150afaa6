"""Arithmetic modulo any odd number: single operations, and ECDSA's work modulo the group order."""

import operator

from curvebench.compiler import Builder
from curvebench.programs import ecdsa


def field(b: Builder, op: str) -> None:
    x, y = b.take_inputs(2)
    if op != "div":
        b.give_outputs((getattr(operator, op)(x, y),))
        return
    # The modulus may be composite, where Fermat's inverse is wrong and a true one may not exist.
    inverse = b.constant(1) / y
    inverted = b.is_zero(inverse * y - 1)
    b.report("no-inverse", inverted, when=False)
    b.give_outputs((b.select(inverted, x * inverse, b.constant(0)),))


def signature(b: Builder) -> None:
    """Takes x, e, d, k and their sum, by which a damaged one is caught."""
    numbers = b.take_numbers(5)
    first = tuple(map(b.enter, numbers[:4]))
    b.afresh()
    x, e, d, k = map(b.enter_negated, numbers[:4])
    b.insist(b.is_zero(x + e + d + k + b.enter(numbers[4])))
    b.insist(b.is_zero(ecdsa.give_signature(b, first, (x, e, d, k), lambda value: value)))


def verifier_scalars(b: Builder) -> None:
    e, r, s = b.take_inputs(3)
    w = b.constant(1) / s
    b.give_outputs((e * w, r * w))


def congruent(b: Builder) -> None:
    x, r = b.take_inputs(2)
    b.report("equal", b.is_zero(x - r), when=True)
