"""The two bases of a Cox-Rower, and the width of its Cox, by Bajard and Merkiche's bounds.

Every modulus is 2^r - mu with mu odd, and the second base extension starts the Cox at alpha = 1/2.

n is the fewest rowers with n * r at least 6 more than the field's bits. The moduli are taken for mu = 1, 3,
5 and so on, skipping any that shares a factor with an earlier one, and go to the two bases in turn. Theorem
2 allows mu up to 2^r / 2n - 2^(r - q) + 1. The Cox gets the least q that satisfies it, which is equation
(10). The classic ALU also needs mu^2 < 2^r.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import gcd, isqrt, prod

from curvebench.errors import Code, CurveBenchError

HEADROOM = 6
"""A base has at least this many bits more than the field, for sums of unreduced values."""


@dataclass(frozen=True)
class Bases:
    radix: int
    cox_bits: int
    first: tuple[int, ...]
    second: tuple[int, ...]

    @property
    def rowers(self) -> int:
        return len(self.first)

    @property
    def largest_mu(self) -> int:
        return (1 << self.radix) - min(self.first + self.second)

    def cox_error(self, base: tuple[int, ...]) -> Fraction:
        """The most by which the Cox's sum over a base can fall short. Theorem 2 keeps it within 1/2."""
        cut = (1 << self.radix - self.cox_bits) - 1
        return Fraction(sum((1 << self.radix) - m + cut for m in base), 1 << self.radix)


@lru_cache
def design(bits: int, radix: int, *, classic: bool) -> Bases:
    """The fewest rowers, the largest moduli and the narrowest Cox for a field of this width."""
    rowers = -(-(bits + HEADROOM) // radix)
    first, second = _deal(rowers, radix, radix, classic, 1, f"no RNS bases for {bits} bits at radix {radix}")
    mu = (1 << radix) - min(first + second)
    # Equation (10) is Theorem 2 solved for q.
    cox_bits = next(q for q in range(1, radix + 1) if mu <= _theorem_2(rowers, radix, q))
    return Bases(radix, cox_bits, first, second)


def for_modulus(modulus: int, rowers: int, radix: int, cox_bits: int, *, classic: bool) -> Bases:
    """Bases for hardware that is already built. The first has no factor in common with the modulus."""
    refusal = f"the modulus shares factors with too many RNS moduli of {radix} bits"
    return Bases(radix, cox_bits, *_deal(rowers, radix, cox_bits, classic, modulus, refusal))


def _theorem_2(rowers: int, radix: int, cox_bits: int) -> int:
    """The largest mu with which the extension is exact. At q = r this is inequality (9)."""
    return (1 << radix) // (2 * rowers) - (1 << radix - cox_bits) + 1


def _deal(
    rowers: int, radix: int, cox_bits: int, classic: bool, modulus: int, refusal: str
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Coprime moduli from the top down, to each base in turn."""
    limits = [(_theorem_2(rowers, radix, cox_bits), "Theorem 2")]
    if classic:
        limits.append((isqrt((1 << radix) - 1), "the classic ALU's mu^2 < 2^r"))
    limit, name = min(limits)

    first: list[int] = []
    second: list[int] = []
    for mu in range(1, limit + 1, 2):
        m = (1 << radix) - mu
        if gcd(m, prod(first) * prod(second)) > 1:
            continue
        if len(first) < rowers and len(first) <= len(second) and gcd(m, modulus) == 1:
            first.append(m)
        elif len(second) < rowers:
            second.append(m)
        if len(first) == len(second) == rowers:
            return tuple(first), tuple(second)
    raise CurveBenchError(
        Code.NO_RNS_BASE,
        f"{refusal}: {name} allows mu up to {limit}, which leaves {len(first) + len(second)} "
        f"of the {2 * rowers} coprime moduli that are needed",
    )
