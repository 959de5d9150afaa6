"""From a job's scalar to its digits, as data: each digit is a constant XOR some bits of some numbers."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from curvebench.compiler.terms import Listing, Step, Term, evaluate

MASKED_COPIES = {5: range(8, 12), 6: range(12, 16)}
"""The bits of a digit that can be masked, and where a masked digit has copies of each.

Each copy is XORed with a random bit of its own, which stands eight places below it.
"""

N = TypeVar("N", Term, int)
"""A number: a term while a program is written, and then the place of its step."""


class Tap(NamedTuple, Generic[N]):
    """In round i, digit `place` is XORed with `mask` if the number has bit `bit + i * stride` set."""

    number: N
    mask: int
    bit: int = 0
    stride: int = 0
    place: int = 0


class Run(NamedTuple, Generic[N]):
    """Rounds of as many digits as there are `bases`, from which they start."""

    rounds: int
    taps: Sequence[Tap[N]]
    bases: Sequence[int] = (0,)
    until: N | None = None
    """Variable time: there are no more rounds than this number has bits."""
    masked: bool = False
    """A random byte is XORed into both bytes of each digit."""


Digits = Run[Term]


def fixed(digits: Iterable[int]) -> Digits:
    """The same in every job."""
    return Run(1, list[Tap[Term]](), tuple(digits))


def digit(*taps: Tap[Term], base: int = 0) -> Digits:
    return Run(1, taps, (base,))


def changes(number: Term, count: int, mask: int) -> Digits:
    """From bit `count` down: `mask` where the next bit differs. A ladder swaps there."""
    return Run(count, (Tap(number, mask, count, -1), Tap(number, mask, count - 1, -1)))


def masked(digits: Digits) -> Digits:
    """Digits that are the same in every job stay as they are."""

    def copied(bits: int) -> int:
        return sum(1 << copy for bit, copies in MASKED_COPIES.items() if bits >> bit & 1 for copy in copies)

    if not digits.taps:
        return digits
    taps = [tap._replace(mask=copied(tap.mask)) for tap in digits.taps]
    return digits._replace(taps=taps, bases=tuple(map(copied, digits.bases)), masked=True)


@dataclass(frozen=True)
class Recoding:
    bits: int
    """The width of every number."""
    steps: tuple[Step, ...]
    runs: tuple[Run[int], ...]

    @classmethod
    def of(cls, written: Iterable[Digits]) -> "Recoding":
        listing = Listing()
        runs = tuple(
            Run(
                run.rounds,
                tuple(Tap(listing.place(tap.number), *tap[1:]) for tap in run.taps),
                tuple(run.bases),
                run.until and listing.place(run.until),
                run.masked,
            )
            for run in written
        )
        read = (tap.bit + max(0, (run.rounds - 1) * tap.stride) + 1 for run in runs for tap in run.taps)
        return cls(-(-max([listing.bits, *read]) // 32) * 32, tuple(listing.steps), runs)

    @property
    def variable(self) -> slice:
        """Where a job's digits hold those of the run with `until`, of which there is at most one."""
        sizes = [run.rounds * len(run.bases) for run in self.runs]
        for i, run in enumerate(self.runs):
            if run.until is not None:
                return slice(sum(sizes[:i]), -sum(sizes[i + 1 :]) or None)
        return slice(0, 0)

    def digits(self, scalars: Sequence[int], rng: random.Random | None = None) -> list[int]:
        rng = rng or random.SystemRandom()
        numbers = evaluate(self.steps, self.bits, scalars, rng)
        stream = []
        for run in self.runs:
            rounds = run.rounds if run.until is None else min(run.rounds, numbers[run.until].bit_length())
            size, digits = len(run.bases), list(run.bases) * rounds
            for place_of_number, mask, bit, stride, place in run.taps:
                number = numbers[place_of_number]
                for i in range(rounds):
                    digits[i * size + place] ^= mask * (number >> bit + i * stride & 1)
            if run.masked:
                digits = [
                    d ^ 0x101 * mask for d, mask in zip(digits, rng.randbytes(len(digits)), strict=True)
                ]
            stream += digits
        return stream
