"""Arithmetic modulo any odd number: single operations, and ECDSA's work modulo the group order."""

import operator

from curvebench.compiler import Builder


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
    r, k, e, d = b.take_inputs(4)
    b.give_outputs((r, (e + r * d) / k))


def verifier_scalars(b: Builder) -> None:
    e, r, s = b.take_inputs(3)
    w = b.constant(1) / s
    b.give_outputs((e * w, r * w))


def congruent(b: Builder) -> None:
    x, r = b.take_inputs(2)
    b.report("equal", b.is_zero(x - r), when=True)
