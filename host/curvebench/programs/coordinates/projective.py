"""Homogeneous coordinates, x = X/Z and y = Y/Z, with the chord and tangent formulas."""

from curvebench.compiler import Value, Values
from curvebench.programs.coordinates.base import Coordinates


class Projective(Coordinates):
    def double(self, point: Values) -> Values:
        """11 products in three rounds, and two more unless a is -3 or 0."""
        x, y, z = point
        a = self.curve.a
        w = 3 * ((x - z) * (x + z)) if a == self.curve.p - 3 else 3 * (x * x) + a * (z * z)
        s = 2 * y * z
        r = s * y
        b = 2 * x * y * s
        h = w * w - 2 * b
        return h * s, w * (b - h) - 2 * (r * r), s * s * s

    def add(self, point: Values, addend: Values) -> Values:
        """15 products, in four rounds."""
        (x1, y1, z1), (x2, y2, z2) = point, addend
        u1, u2, s1 = x1 * z2, x2 * z1, y1 * z2
        return chord(y2 * z1 - s1, u2 - u1, u1, s1, u1 + u2, z1 * z2)


def chord(rise: Value, run: Value, x: Value, y: Value, x_sum: Value, z: Value) -> Values:
    """The sum of two points on a line of slope rise/run: one is (x/z, y/z), their x add to x_sum/z."""
    square = run * run
    cube = square * run
    t = rise * rise * z - square * x_sum
    return run * t, rise * (square * x - t) - cube * y, cube * z
