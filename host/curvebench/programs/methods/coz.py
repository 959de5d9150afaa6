"""The Co-Z ladder of Hutter, Joye and Sierra, in each form that Peng schedules.

Both points are x-only and share one Z. With X2 the point to double,

    U = (X1 - X2)^2                 X1' = V (2 (X1 + X2) (X1 X2 + a Z^2) + 4b Z^3 - x Z U)
    V = 4 X2 (X2^2 + a Z^2) + 4b Z^3    X2' = U ((X2^2 - a Z^2)^2 - 8b Z^3 X2)    Z' = U V Z

Everything but X2 itself is symmetric in the two points, so a step selects, and need not swap.
"""

from curvebench.compiler import Condition, Value, Values
from curvebench.programs.methods.ladder import Steps


class Algorithm3(Steps):
    """State (X1, X2, Z): 16 products in five rounds."""

    def start(self, x: Value, y: Value, scale: Value) -> Values:
        z = 4 * (y * y) * scale
        t = x * x - self.curve.a
        return x * z, (t * t - 8 * self.curve.b * x) * scale, z

    def step(self, state: Values, x: Value, take_sum: Condition) -> Values:
        z = state[2]
        u, v, f, g = _terms(state, take_sum, self.curve.a * (z * z), self._b4_z3(z))
        return v * (f - x * (z * u)), u * g, z * u * v

    def result(self, state: Values, x: Value, y: Value, take_sum: Condition) -> Values:
        """Algorithm 5: y from the two x and P."""
        x1, x2 = x.builder.select_all(take_sum, state[:2], state[1::-1])
        z = state[2]
        xz, zz = x * z, z * z
        gap = xz - x1
        py = 2 * ((x1 * xz + self.curve.a * zz) * (xz + x1) - x2 * (gap * gap)) + 4 * self.curve.b * z * zz
        return 4 * y * zz * x1, py, 4 * y * zz * z

    def _b4_z3(self, z: Value) -> Value:
        return 4 * self.curve.b * (z * z * z)


class Rewritten(Algorithm3):
    """Section 3.3: 4b Z^3 as (4b Z) Z^2 saves a round."""

    def _b4_z3(self, z: Value) -> Value:
        return 4 * self.curve.b * z * (z * z)


class Table2(Algorithm3):
    """Multiplied out into 25 products, which 12 lanes do in three rounds."""

    def step(self, state: Values, x: Value, take_sum: Condition) -> Values:
        z = state[2]
        total, double, x2, again = _chosen(state, take_sum)
        a, b4 = self.curve.a, 4 * self.curve.b
        both = 2 * (total + double)
        u = (total - double) * (total - double)
        xx, zz, az, xz = x2 * again, z * z, a * z, x2 * z
        tb = b4 * z * zz
        v = 4 * x2 * xx + tb + 4 * az * xz
        f = both * (total * double) + tb + (both * z * az - u * (x * z))
        return v * f, u * xx * (xx - 2 * az * z) + u * zz * (az * az - 2 * b4 * xz), u * z * v


class Algorithm4(Algorithm3):
    """State (X1, X2, x Z, a Z^2, 4b Z^3): 15 products in five rounds, and 14 if a is 0."""

    def start(self, x: Value, y: Value, scale: Value) -> Values:
        x1, x2, z = super().start(x, y, scale)
        return x1, x2, x1, self.curve.a * (z * z), self._b4_z3(z)

    def step(self, state: Values, x: Value, take_sum: Condition) -> Values:
        _, _, tp, ta, tb = state
        ta = ta if self.curve.a else x.builder.constant(0)
        u, v, f, g = _terms(state, take_sum, ta, tb)
        w = u * v
        return v * f - tp * w, u * g, tp * w, ta * (w * w), tb * w * (w * w)

    def result(self, state: Values, x: Value, y: Value, take_sum: Condition) -> Values:
        # Z is TP / x, or where x = 0, a Tb / (4b Ta). With a = 0 too, P has order 3: no ladder runs.
        x1, x2, tp, ta, tb = state
        b = x.builder
        z, scale = b.select_all(b.is_zero(x), (self.curve.a * tb, 4 * self.curve.b * ta), (tp, x))
        return super().result((x1 * scale, x2 * scale, z), x, y, take_sum)


def _chosen(state: Values, take_sum: Condition) -> Values:
    """Both X in any order, and X2 twice.

    If one fault could change X2 everywhere, the wrong result would be on the curve.
    """
    total, double = state[:2]
    b = total.builder
    if not b.masked:
        first = b.select(take_sum, total, double)
        b.afresh()
        return total, double, first, b.select(take_sum, total, double)
    (first,), (other,) = b.swap(take_sum, (total,), (double,))
    b.afresh()  # Or one shuffle would serve both.
    return first, other, first, b.select(take_sum, b.blur(total, 0), b.blur(double, 0))


def _terms(state: Values, take_sum: Condition, ta: Value, tb: Value) -> Values:
    """U, V and the brackets of X1' (less its x Z U) and X2', from ta = a Z^2 and tb = 4b Z^3."""
    total, double, x2, again = _chosen(state, take_sum)
    gap, square = total - double, x2 * again
    return (
        gap * gap,
        4 * x2 * (square + ta) + tb,
        2 * (total + double) * (total * double + ta) + tb,
        (square - ta) * (square - ta) - 2 * x2 * tb,
    )
