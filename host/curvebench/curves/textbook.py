"""The chord-and-tangent group law, with every special case spelt out. Slow, and right for any point."""

from curvebench.curves.curve import Curve, Point


def add(curve: Curve, first: Point | None, second: Point | None) -> Point | None:
    if first is None or second is None:
        return first or second
    p = curve.p
    (x1, y1), (x2, y2) = first, second
    if x1 != x2:
        slope = (y2 - y1) * pow(x2 - x1, -1, p)
    elif (y1 + y2) % p:
        slope = (3 * x1 * x1 + curve.a) * pow(2 * y1, -1, p)
    else:
        return None
    x = (slope * slope - x1 - x2) % p
    return x, (slope * (x1 - x) - y1) % p


def multiply(curve: Curve, k: int, point: Point | None) -> Point | None:
    """k * point for k >= 0. It does not reduce k, so it assumes nothing about the point's order."""
    total = None
    for bit in f"{k:b}":
        total = add(curve, total, total)
        if bit == "1":
            total = add(curve, total, point)
    return total
