"""The Montgomery ladder, over any formulas for its step.

It keeps two multiples of P that differ by P, as the sum and the double that the last step made. A
digit says which of them to double next. The scalar is padded to k + n or k + 2n, so that it always
has one bit more than n, and the ladder starts at (P, 2P). A blinded scalar has its fixed length already.

Padded, the scalars 0, 1, -1 and -2 lead through infinity. They run as 2, and the last digits turn
that 2P into P, -P or -2P.
"""

from abc import ABC, abstractmethod

from curvebench.compiler import Builder, Condition, EngineInfo, Value, Values
from curvebench.compiler.recoding import Tap, changes, digit
from curvebench.compiler.terms import Term, scalar
from curvebench.curves import Curve
from curvebench.programs import blinding
from curvebench.programs.coordinates.base import Coordinates
from curvebench.programs.digits import FIRST, NEGATIVE, SECOND


class Steps(ABC):
    """Formulas for a ladder on P = (x, y)."""

    def __init__(self, curve: Curve) -> None:
        self.curve = curve

    def suits(self, engine: EngineInfo) -> bool:
        """Whether the compiler should try them."""
        return True

    @abstractmethod
    def start(self, x: Value, y: Value, scale: Value) -> Values:
        """The state in which the sum is P and the double is 2P."""

    @abstractmethod
    def step(self, state: Values, x: Value, take_sum: Condition) -> Values:
        """Adds the two points, and doubles the old sum if `take_sum` holds, else the old double."""

    @abstractmethod
    def result(self, state: Values, x: Value, y: Value, take_sum: Condition) -> Values:
        """The sum if `take_sum` holds, else the double, as (X, Y, Z). The other one is that plus P."""


class TwoPoints(Steps):
    """The ladder on whole points."""

    def __init__(self, system: Coordinates) -> None:
        super().__init__(system.curve)
        self._system = system

    def start(self, x: Value, y: Value, scale: Value) -> Values:
        point = self._system.lift(x, y, scale)
        return point + self._system.double(point)

    def step(self, state: Values, x: Value, take_sum: Condition) -> Values:
        b, (total, double) = x.builder, _halves(state)
        if b.masked:
            chosen, _ = total, double = b.swap(take_sum, total, double)
        else:
            chosen = b.select_all(take_sum, total, double)
        return self._system.add(total, self._system.prepare(double)) + self._system.double(chosen)

    def result(self, state: Values, x: Value, y: Value, take_sum: Condition) -> Values:
        return self._system.homogeneous(x.builder.select_all(take_sum, *_halves(state)))


def multiply(steps: Steps, unroll: int, b: Builder, x: Value, y: Value, scale: Value) -> Values:
    """A masked program's scalar is blinded too."""
    n = steps.curve.n
    take_sum, take_base = FIRST, SECOND
    k = scalar(n)
    walked = (k.below(2) + k.above(n - 3)).above(0).select(2, k)
    walked = blinding.for_ladder(n, walked) if b.masked else _padded(walked, n)
    last = Tap(walked, 1 << take_sum), *(Tap(k.equals(one), 1 << take_base) for one in (1, n - 1))
    negative = k.above(max(1, n - 3))

    count = blinding.ladder_bits(n) - 1 if b.masked else n.bit_length()
    swaps = changes(walked, count, 1 << take_sum)
    state = steps.start(x, y, scale)
    b.phase("main loop")
    state = b.loop(count, swaps, state, lambda s: steps.step(s, x, b.digit_bit(take_sum)), unroll=unroll)

    b.phase("last steps")
    b.next_digit(digit(*last))
    result = steps.result(state, x, y, b.digit_bit(take_sum))
    px, py, pz = b.select_all(b.digit_bit(take_base), (x, y, b.constant(1)), result)
    b.next_digit(digit(Tap(negative, 1 << NEGATIVE)))
    return 2 * px, b.negate_if(b.digit_bit(NEGATIVE), py), 2 * pz


def _padded(k: Term, n: int) -> Term:
    once = k + n
    return (once >> n.bit_length()).select(once, once + n)


def _halves(state: Values) -> tuple[Values, Values]:
    return state[: len(state) // 2], state[len(state) // 2 :]
