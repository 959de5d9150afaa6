"""The elements and table rows of an RNS unit: see bsv/field/rns/RnsSteps.bsv for the order of the rows."""

from collections.abc import Callable
from math import prod

from curvebench.rns_bases import Bases

Residue = Callable[[int], int]
"""From a channel's modulus to a number that is congruent to what the channel holds."""


class Tables:
    """The constants of Algorithms 4 and 5, which differ only in the factor that a rower's product loses."""

    def __init__(self, bases: Bases, modulus: int, *, classic: bool) -> None:
        self._bases = bases
        self._p = modulus
        self._classic = classic
        self._inner = 1 if classic else 1 << bases.radix
        self.first_range = prod(bases.first)
        self.second_range = prod(bases.second)

    def number(self, value: int) -> int:
        """The element that stands for an integer."""
        return self._element(lambda _: value * self._inner)

    def reduction(self, factor: int) -> int:
        """The second operand of a reduction of `factor` times its first."""
        big, other = self.first_range, self.second_range
        return self._element(
            lambda m: -factor * pow(self._p * (big // m), -1, m),
            lambda m: factor * self._inner * pow(big * (other // m), -1, m),
        )

    def conversion(self) -> int:
        """The second operand of a conversion to binary."""
        return self._element(lambda m: pow(self.first_range // m, -1, m), lambda _: 0)

    def rows(self) -> tuple[int, ...]:
        radix, first, second = self._bases.radix, self._bases.first, self._bases.second
        p, big, other, inner = self._p, self.first_range, self.second_range, self._inner
        word, whole = 1 << radix, 1 << radix * len(first)

        def to_second(value: int) -> Residue:
            return lambda m: value * p * inner * pow(big * (other // m), -1, m)

        def scaled(value: int) -> Residue:
            return lambda _: value * inner * inner

        return (
            self._join([*first, *second]),
            self._join([word - m if self._classic else pow(-m, -1, word) for m in first + second]),
            self._element(scaled(-other), to_second(-big)),
            whole - big,
            *(self._row(second, to_second(big // m)) for m in first),
            *(self._row(first, scaled(other // m)) for m in second),
            self._row(second, lambda m: other // m * inner * inner),
            *(self._row(base, scaled(word**i)) for base in (first, second) for i in range(len(first))),
            *(big // m for m in first),
            whole - p,
        )

    def _element(self, first: Residue, second: Residue | None = None) -> int:
        high = self._row(self._bases.second, second or first)
        return high << self._bases.radix * self._bases.rowers | self._row(self._bases.first, first)

    def _row(self, base: tuple[int, ...], residue: Residue) -> int:
        return self._join([residue(m) % m for m in base])

    def _join(self, digits: list[int]) -> int:
        return sum(digit << self._bases.radix * i for i, digit in enumerate(digits))
