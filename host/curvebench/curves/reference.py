"""The oracle. It judges the engines' results and never supplies one. None is the point at infinity."""

from ecdsa.ellipticcurve import INFINITY, CurveFp, PointJacobi

from curvebench.curves import textbook
from curvebench.curves.curve import Curve, Point
from curvebench.curves.textbook import add

__all__ = ["add", "multiply"]

_SMALL_BITS = 128


def multiply(curve: Curve, k: int, point: Point | None) -> Point | None:
    """k * point, exactly, for any k >= 0 and any point of the curve."""
    # `ecdsa` takes a point with y = 0 for infinity, which needs a cofactor. It also misses a doubling when
    # a running Z happens to be 1, which needs a small field.
    if point is None or curve.may_have_cofactor or curve.p.bit_length() < _SMALL_BITS:
        return textbook.multiply(curve, k, point)
    product = PointJacobi(CurveFp(curve.p, curve.a, curve.b), *point, 1) * (k % curve.n)
    return None if product == INFINITY else (int(product.x()), int(product.y()))
