"""What the host hides a secret with: a multiple of n for a scalar, and a factor for an operand.

A ladder's blinded scalar always starts with the bits 10, as its first step works on P itself. For a k near
0 or n, the multiple of n is 1 or 2 modulo 4, which keeps the ladder away from infinity.
"""

from itertools import groupby
from random import Random, SystemRandom

from curvebench.compiler.terms import Term, drawn

LEAST_BITS = 7
"""Of n. A smaller one leaves no choice of multiples that keep the ladder away from infinity."""
SIGNING_OPERANDS = ("masked-e", "masked-d", "masked-k")
_MARGIN = 4
_FIXED_BITS = 2
"""The top of a ladder's scalar is 10. The first step has P itself for a point, which no mask would hide."""


def random_bits(n: int) -> int:
    """Of r in k + r*n: half as many as n has, and more than n has equal ones in a row.

    A shorter r would leave that part of k in view. Such a row, as in P-256's n, ends about halfway.
    """
    bits = n.bit_length()
    half, row = -(-bits // 2), max(len(list(equal)) for _, equal in groupby(f"{n:b}"))
    return min(max(half, row + _MARGIN), half + 2 * _MARGIN, bits - _FIXED_BITS - 1)


def ladder_bits(n: int) -> int:
    return n.bit_length() + random_bits(n) + _FIXED_BITS


def for_ladder(n: int, k: Term) -> Term:
    """k + r*n with exactly `ladder_bits`, for a k from 2 to n - 3.

    The ladder meets infinity if the scalar, without its lowest i bits, is 0 or -1 modulo n. That takes a k
    within 2^i of 0 or n, and an r that is 0 or -1 modulo 2^i. So for such a k, r is 1 or 2 modulo 4.
    """
    bits = ladder_bits(n)
    least = ((1 << bits - 1) // n // 4 + 1) * 4
    choices = (3 << bits - 2) // n - least
    r, near = drawn(choices.bit_length() - 1), 1 << bits - n.bit_length()
    r = (k.below(near) + k.above(n - near - 1)).above(0).select(r + 1 - (r & 2), r)
    return (r + least) * n + k


def factor(n: int, rng: Random | None) -> int:
    return (rng or SystemRandom()).randrange(1, n)


def signing_operands(n: int, e: int, d: int, k: int, rng: Random | None) -> tuple[int, int, int]:
    """Each times one random factor, which cancels in s = (e + r*d) / k.

    A d or k that is out of range becomes 0, which the job refuses.
    """
    mask = factor(n, rng)
    return e * mask % n, (d < n) * d * mask % n, (k < n) * k * mask % n
