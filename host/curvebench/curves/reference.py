"""The oracle. It judges the engines' results and never supplies one. None is the point at infinity."""

from ecdsa.ellipticcurve import INFINITY, CurveFp, PointJacobi

from curvebench.curves import textbook
from curvebench.curves.curve import Curve, Point
from curvebench.curves.textbook import add

__all__ = ["add", "multiply"]


def multiply(curve: Curve, k: int, point: Point | None) -> Point | None:
    """k * point, exactly, for any k >= 0 and any point of the curve."""
    # `ecdsa` takes a point with y = 0 for infinity. Only a curve with a cofactor has such a point.
    if point is None or curve.may_have_cofactor:
        return textbook.multiply(curve, k, point)
    product = PointJacobi(CurveFp(curve.p, curve.a, curve.b), *point, 1) * (k % curve.n)
    return None if product == INFINITY else (int(product.x()), int(product.y()))
