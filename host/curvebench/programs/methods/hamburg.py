"""Hamburg's ladder (TCHES 2020): 11 products a bit, in three rounds on four lanes, for any a.

The two points, one of them negated, lie on a line with P: P + A + B = 0. A step makes them A - B
and 2B. They share a Jacobian Z that is never computed. For each the state holds X, its x less that
of P, and Y, twice its y. With them go G = (XA - XB)^2, and M, twice the slope of the line.
"""

from curvebench.compiler import Condition, EngineInfo, Value, Values
from curvebench.programs.methods.ladder import Steps


class Hamburg(Steps):
    """State (XA, YA, XB, YB, G, M)."""

    def start(self, x: Value, y: Value, scale: Value) -> Values:
        z = 2 * y * scale
        slope = (3 * (x * x) + self.curve.a) * scale
        ya = 2 * y * z * (z * z)
        xb = slope * slope - 3 * x * (z * z)
        return x * 0, ya, xb, ya + 2 * slope * xb, xb * xb, 2 * slope

    def step(self, state: Values, x: Value, take_sum: Condition) -> Values:
        x_sum, y_sum, x_double, y_double, g, _ = state
        b = x.builder
        xa, xb, yb = b.select_all(take_sum, (x_double, x_sum, y_sum), (x_sum, x_double, y_double))
        xbg, h, both = xb * g, yb * yb, y_sum * y_double
        j, k = xbg - both, xa * g * h
        m = j + (xbg - h)
        xs, xt = b.blur(h * both, 0), xbg * j + b.blur(k, 0)
        ys = b.blur(h * ((j - h) * both + k), 1)
        gap = xt - xs
        return xs, ys, xt, ys + m * gap, gap * gap, m

    def result(self, state: Values, x: Value, y: Value, take_sum: Condition) -> Values:
        """Z comes back as a fraction, from what the line says of P."""
        xa, ya, xb, yb, _, m = state
        b = x.builder
        yp = ya - m * xa  # 2 y Z^3
        xp = m * m - 4 * (xa + xb)  # 12 x Z^2
        az4 = 2 * xa * xb + m * yp  # 2 a Z^4 where x = 0. With a = 0 too, P has order 3: no ladder runs.
        top, bottom = b.select_all(b.is_zero(x), (az4 * y, self.curve.a * yp), (6 * x * yp, y * xp))
        rx, ry = b.select_all(take_sum, (xa, ya), (xb, yb))
        z = 2 * top * (top * top)
        return x * z + 2 * rx * top * (bottom * bottom), ry * bottom * (bottom * bottom), z


class ShortChain(Hamburg):
    """The same step, multiplied out so that fewer sums stand between two products."""

    def suits(self, engine: EngineInfo) -> bool:
        """Where the waits set the time: a deep pipeline, with a sum in every cycle."""
        return engine.read_ports == 2 and engine.mul_latency >= 3 * engine.mul_interval

    def step(self, state: Values, x: Value, take_sum: Condition) -> Values:
        x_sum, y_sum, x_double, y_double, g, _ = state
        b = x.builder
        xa, xb, yb = b.select_all(take_sum, (x_double, x_sum, y_sum), (x_sum, x_double, y_double))
        xbg, h, both, xag = xb * g, yb * yb, y_sum * y_double, xa * g
        j, u = xbg - both, h * (xag - both)
        m, xs, gap = j + (xbg - h), b.blur(h * both, 0), xbg * j + u
        ys = b.blur(h * (j * both + u), 1)
        return xs, ys, gap + xs, ys + m * gap, gap * gap, m
