"""Jacobian coordinates, x = X/Z^2 and y = Y/Z^3."""

from curvebench.compiler import Value, Values
from curvebench.programs.coordinates.base import Coordinates


class Jacobian(Coordinates):
    def double(self, point: Values) -> Values:
        return self.double_often(point, 1)

    def double_often(self, point: Values, times: int) -> Values:
        """7 products each if a is 0, and 8 otherwise. A general a takes 2 more at the start."""
        x, y, z = point
        a = self.curve.a
        minus_3 = a == self.curve.p - 3
        az4 = (0 if minus_3 else a) * (z * z * (z * z))
        for _ in range(times):
            yy2 = 2 * y * y
            s = 2 * x * yy2
            m = 3 * ((x - z * z) * (x + z * z)) if minus_3 else 3 * (x * x) + az4
            y4_8 = 2 * (yy2 * yy2)
            z = 2 * y * z
            x = m * m - 2 * s
            y = m * (s - x) - y4_8
            az4 *= 2 * y4_8
        return x, y, z

    def add(self, point: Values, addend: Values) -> Values:
        """14 products."""
        x1, y1, z1 = point
        x2, y2, z2, z2_2, z2_3 = addend
        z1_2 = z1 * z1
        u1, s1 = x1 * z2_2, y1 * z2_3
        h = x2 * z1_2 - u1
        r = y2 * z1 * z1_2 - s1
        h3, v = h * h * h, u1 * (h * h)
        x3 = r * r - h3 - 2 * v
        return x3, r * (v - x3) - s1 * h3, z1 * z2 * h

    def prepare(self, point: Values) -> Values:
        z = point[2]
        return (*point, z * z, z * z * z)

    def lift(self, x: Value, y: Value, scale: Value) -> Values:
        return x * (scale * scale), y * scale * (scale * scale), scale

    def homogeneous(self, point: Values) -> Values:
        x, y, z = point
        return x * z, y, z * z * z
