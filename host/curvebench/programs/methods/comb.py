"""A signed comb for a fixed base (Hamburg, 2012), in constant time.

With k' = (k + 2^L - 1) / 2 modulo n, k is the sum of +-2^i for i below L, by the bits of k'. A comb
takes `teeth` of those bits, `spacing` apart. Its top tooth gives the sign and the others index a
table. Several tables side by side share the doublings.

Any multiple of n can be added to k'. A blinded comb has a larger L, and fills it with a random multiple.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TypeVar

from curvebench.compiler import Builder, Value, Values
from curvebench.compiler.recoding import Digits, Run, Tap
from curvebench.compiler.terms import drawn, scalar
from curvebench.curves import Curve, Point, textbook
from curvebench.programs import blinding
from curvebench.programs.coordinates.complete import Complete
from curvebench.programs.digits import NEGATIVE

COORDS = "complete"

P = TypeVar("P")
Rows = list[tuple[int, int]]


@dataclass(frozen=True)
class Comb:
    """The recoding, for any group of odd order n."""

    n: int
    teeth: int
    tables: int
    blinded: bool = False

    @property
    def name(self) -> str:
        return f"{self.teeth} teeth, {self.tables} tables"

    @property
    def spacing(self) -> int:
        """The rounds. Each doubles once, and adds an entry of every table."""
        bits = self.n.bit_length() + self.blinded * blinding.random_bits(self.n)
        return -(-bits // (self.teeth * self.tables))

    @property
    def digits(self) -> Digits:
        """Round after round, one for each table. A clear top tooth inverts the others, and negates."""
        n, span, inverted = self.n, self.teeth * self.spacing, (1 << self.teeth - 1) - 1 | 1 << NEGATIVE
        total = scalar(n) + ((1 << span * self.tables) - 1) % n
        total = total.below(n).select(total, total - n)
        signs = total.select(total + n, total) >> 1
        if self.blinded:
            signs += drawn(span * self.tables - n.bit_length()) * n
        masks = [*(1 << tooth for tooth in range(self.teeth - 1)), inverted]
        taps = [
            Tap(signs, mask, table * span + (tooth + 1) * self.spacing - 1, -1, table)
            for table in range(self.tables)
            for tooth, mask in enumerate(masks)
        ]
        return Run(self.spacing, taps, (inverted,) * self.tables)

    def entries(self, base: P, add: Callable[[P, P], P], negate: Callable[[P], P]) -> list[list[P]]:
        """Each table's points, by index."""
        powers = [base]
        while len(powers) < self.teeth * self.tables * self.spacing:
            powers.append(add(powers[-1], powers[-1]))
        teeth, tables = powers[:: self.spacing], []
        for first in range(0, len(teeth), self.teeth):
            *lower, top = teeth[first : first + self.teeth]
            points = [top]
            for tooth in lower:
                points = [add(point, term) for term in (negate(tooth), tooth) for point in points]
            tables.append(points)
        return tables


def shapes(curve: Curve, blinded: bool = False) -> list[Comb]:
    """From the fastest to the smallest. An affine table cannot hold infinity, which tiny curves meet."""
    combs = (Comb(curve.n, teeth, tables, blinded) for teeth, tables in ((6, 4), (6, 2), (4, 2)))
    return [comb for comb in combs if _rows(curve, comb)]


def multiply(curve: Curve, comb: Comb, b: Builder, scale: Value) -> Values:
    """The homogeneous k * G, for any k. The complete law leaves no special case."""
    system = Complete(curve)
    tables = [b.constant_table(rows) for rows in _rows(curve, comb)]

    def step(total: Values) -> Values:
        total = system.double(total)
        for i, table in enumerate(tables):
            if i:
                b.advance()
            x, half_y = b.look_up(table)
            total = system.add_affine(total, x, b.negate_if(b.digit_bit(NEGATIVE), half_y))
        return total

    b.phase("main loop")
    return b.loop(comb.spacing, comb.digits, (b.constant(0), scale, b.constant(0)), step)


@lru_cache(maxsize=64)
def _rows(curve: Curve, comb: Comb) -> list[Rows]:
    """Each entry as (x, y/2). No table at all, if one entry is infinite."""

    def negate(point: Point | None) -> Point | None:
        return point and (point[0], -point[1] % curve.p)

    half = (curve.p + 1) // 2
    tables: list[list[Point | None]] = comb.entries(curve.generator, partial(textbook.add, curve), negate)
    if any(None in points for points in tables):
        return []
    return [[(x, y * half % curve.p) for x, y in filter(None, points)] for points in tables]
