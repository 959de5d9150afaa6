"""(x, y) as they are. Each operation divides once."""

from curvebench.compiler import Value, Values
from curvebench.programs.coordinates.base import Coordinates


class Affine(Coordinates):
    def double(self, point: Values) -> Values:
        x, y = point
        return _third_point((3 * (x * x) + self.curve.a) / (2 * y), x, y, x)

    def add(self, point: Values, addend: Values) -> Values:
        (x1, y1), (x2, y2) = point, addend
        return _third_point((y2 - y1) / (x2 - x1), x1, y1, x2)

    def lift(self, x: Value, y: Value, scale: Value) -> Values:
        return x, y

    def homogeneous(self, point: Values) -> Values:
        return (*point, point[0].builder.constant(1))


def _third_point(slope: Value, x1: Value, y1: Value, x2: Value) -> Values:
    x3 = slope * slope - (x1 + x2)
    return x3, slope * (x1 - x3) - y1
