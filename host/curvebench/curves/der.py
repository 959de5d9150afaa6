"""A curve as ECParameters (RFC 5480, SEC 1): its OID, or its parameters spelt out.

`cryptography` reads neither a bare ECParameters nor a curve outside its nine, so `ecdsa` does it.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import ecdsa.curves
from ecdsa import der, numbertheory
from ecdsa.ellipticcurve import CurveFp, PointJacobi
from ecdsa.errors import MalformedPointError

from curvebench.curves import checks, standard
from curvebench.curves.curve import Curve
from curvebench.errors import Code, CurveBenchError

_PARSER_ERRORS = (
    *(der.UnexpectedDER, MalformedPointError, numbertheory.Error),
    *(ValueError, IndexError, AssertionError, ArithmeticError, RuntimeError),
)
# Seven numbers of the widest field, and a seed.
_MAX_BYTES = checks.MAX_BITS // 8 * 9


@contextmanager
def malformed_as(code: Code, message: str) -> Iterator[None]:
    """Replace a parser's errors, which can quote the bytes of a key."""
    try:
        yield
    except _PARSER_ERRORS:
        raise CurveBenchError(code, message) from None


def encode(curve: Curve) -> bytes:
    """A standard curve by its OID, any other by its parameters."""
    if known := standard.standard_form(curve):
        return bytes(der.encode_oid(*map(int, standard.oid(known.name).split("."))))
    equation = CurveFp(curve.p, curve.a, curve.b, curve.h)
    generator = PointJacobi(equation, *curve.generator, 1, curve.n)
    return bytes(ecdsa.curves.Curve("", equation, generator, None).to_der())


def decode(data: bytes, name: str) -> Curve:
    """Parameters of no standard curve are checked, and called `name`. For use under `malformed_as`."""
    if not der.is_sequence(data):
        numbers, rest = der.remove_object(data)
        if rest:
            raise ValueError("bytes follow the OID")
        return standard.named(".".join(map(str, numbers)))
    if len(data) > _MAX_BYTES:
        raise CurveBenchError(Code.BAD_CURVE, f"curve {name}: p is wider than {checks.MAX_BITS} bits")
    try:
        described = ecdsa.curves.Curve.from_der(data)
    except ecdsa.curves.UnknownCurveError:
        raise CurveBenchError(Code.UNKNOWN_CURVE, f"curve {name} is not over a prime field") from None
    equation, generator = described.curve, described.generator
    p, (n, h) = int(equation.p()), _order_and_cofactor(data)
    a, b, gx, gy = map(int, (equation.a() % p, equation.b(), generator.x(), generator.y()))
    curve = Curve(name, p, a, b, gx, gy, n, checks.likely_cofactor(p, n) if h is None else h)
    return standard.standard_form(curve) or checks.checked(curve)


def _order_and_cofactor(data: bytes) -> tuple[int, int | None]:
    """As they are written. `ecdsa` puts a standard curve's in their place if the other numbers are its."""
    rest, _ = der.remove_sequence(data)
    for skip in (der.remove_integer, der.remove_sequence, der.remove_sequence, der.remove_octet_string):
        _, rest = skip(rest)
    order, rest = der.remove_integer(rest)
    return int(order), int(der.remove_integer(rest)[0]) if rest else None
