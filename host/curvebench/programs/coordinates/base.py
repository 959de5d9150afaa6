"""What a method asks of a coordinate system."""

from abc import ABC, abstractmethod

from curvebench.compiler import Value, Values
from curvebench.curves import Curve


class Coordinates(ABC):
    """A point is a tuple whose second value changes sign with the point.

    The methods never use the sum of equal or opposite points, or anything made from infinity. The
    defaults here suit homogeneous coordinates, x = X/Z and y = Y/Z.
    """

    def __init__(self, curve: Curve) -> None:
        self.curve = curve

    @abstractmethod
    def double(self, point: Values) -> Values: ...

    @abstractmethod
    def add(self, point: Values, addend: Values) -> Values:
        """`addend` has been through `prepare`."""

    def double_often(self, point: Values, times: int) -> Values:
        for _ in range(times):
            point = self.double(point)
        return point

    def prepare(self, point: Values) -> Values:
        """The point, followed by anything that saves work if it is added many times."""
        return point

    def lift(self, x: Value, y: Value, scale: Value) -> Values:
        return x * scale, y * scale, scale

    def homogeneous(self, point: Values) -> Values:
        return point
