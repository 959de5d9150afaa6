"""Flags and the bits of digits: setting them, selecting by them, and what a job reports of them."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from curvebench.compiler import isa
from curvebench.compiler.builder.arithmetic import Arithmetic
from curvebench.compiler.executable import Report
from curvebench.compiler.graph import Condition, Node
from curvebench.compiler.isa import Control
from curvebench.compiler.recoding import MASKED_COPIES
from curvebench.compiler.values import Value, Values


class Conditions(Arithmetic):
    checked: bool
    reports: list[Report]
    flags = 0
    """How many are taken."""
    insisted = 0
    """A mask of those without which no output leaves."""
    masked = False
    _masks: dict[int, Iterator[Condition]]
    """For each condition that is masked, the masks of its copies in turn."""
    _zeros: Values = ()

    def is_zero(self, a: Value, *more: Value) -> Condition:
        """Whether any of them is."""
        return self._match([pair for value in (a, *more) for pair in self._zero_tests(value)])

    def digit_bit(self, bit: int, byte: int = 0) -> Condition:
        return Condition(isa.FIRST_DIGIT_BIT + 8 * byte + bit)

    def select(self, condition: Condition, a: Value, b: Value) -> Value:
        """a if the condition holds, else b, in the same cycles either way."""
        if a == b:
            return a
        x, y, block = self._settled(a), self._settled(b), self._block
        if condition.on_digit:
            self._require_digit()
            if self.masked and self.parts[-1].taps:
                return self._value(self._select_masked(condition, x, y))
        return self._value(block.select(condition, x, y))

    def select_all(self, condition: Condition, a: Values, b: Values) -> Values:
        return tuple(self.select(condition, x, y) for x, y in zip(a, b, strict=True))

    def swap(self, condition: Condition, a: Values, b: Values) -> tuple[Values, Values]:
        """a and b if the condition holds, else b and a.

        A masked program must use only these afterwards. In a register, a would show whether it was chosen.
        """
        a, b = (tuple(self.blur(value, i) for i, value in enumerate(each)) for each in (a, b))
        return self.select_all(condition, a, b), self.select_all(condition, b, a)

    def blur(self, value: Value, way: int) -> Value:
        """The same value. In a masked program, the size of its number no longer tells how it was computed.

        Lanes with headroom leave a product smaller than a sum. Both values of a choice must go the same way.
        """
        return value + self._zeros[way % len(self._zeros)] if self._zeros else value

    def negate_if(self, condition: Condition, half: Value) -> Value:
        """Twice `half`, or minus that. One wrong selection or sign gives 0, and not the other y."""
        terms, half = [], self._value(self._settled(half))
        for _ in range(2):
            with self._block.apart():
                terms.append(self.select(condition, -half, half))
        return terms[0] + terms[1]

    def report(self, name: str, flag: Condition, *, when: bool) -> None:
        """The job's status holds `name` if the flag ends up as `when`."""
        self.reports.append(Report(name, flag.index, when))

    def insist(self, flag: Condition) -> None:
        """Unless it holds, no output leaves the engine."""
        if self.checked:
            self.insisted |= 1 << flag.index

    def mask(self, random: Value) -> None:
        """No operand is chosen by a bare secret bit. Call it before the first secret digit."""
        self.masked = True
        self._masks = {
            self.digit_bit(bit).index: cycle([self.digit_bit(copy - 8) for copy in copies])
            for bit, copies in MASKED_COPIES.items()
        }
        if self.system.doublings:
            self._zeros = self._random_zero(random), self._random_zero(random * random)

    def _random_zero(self, random: Value) -> Value:
        """Any multiple of the modulus that an element can hold: the doublings fill the headroom."""
        doubled = random
        for _ in range(self.system.doublings):
            doubled += doubled
        return doubled - self.apply(self.system.mul, random, self.constant(1 << self.system.doublings))

    def _select_masked(self, condition: Condition, a: Node, b: Node) -> Node:
        """A mask shuffles the pair, and the condition XOR that mask then picks one.

        The condition shows wherever the two steps meet. So each pair has its own mask, each result has its
        own register, and the second step never follows the first through the operand registers at once.
        """
        block = self._block
        shuffled = block.shuffle(self._masks[condition.index], b, a)
        assert shuffled[0].condition
        between = []
        if not self.engine.operation("merge").latency:
            between.append(block.append(block.copy(block.constant(0, 1))))
            between[0].needed, between[0].after = True, list(shuffled)
        masked = self.digit_bit(shuffled[0].condition.index - isa.FIRST_DIGIT_BIT, byte=1)
        chosen = block.select(masked, *shuffled)
        chosen.after += between
        for node in (*shuffled, chosen):
            if node not in self._homes:
                self._homes[node] = self.registers.variable()
                block.outputs[self._homes[node]] = node
        return chosen

    @property
    def _branches(self) -> bool:
        """Whether the flag on which a program can jump is taken."""
        return any(block.control is Control.JUMP_IF_LAST_FLAG for block in self.blocks)

    def _zero_tests(self, value: Value) -> list[tuple[Node, Node]]:
        x, multiple = self.system.zero_test(self._block, self._magnitude(value))
        return [(x, multiple), (x, self._block.constant(0, 1))]

    def _match(self, pairs: Sequence[tuple[Node, Node]]) -> Condition:
        """A new flag, which is set if any pair is equal."""
        self._at_top_level("a test")
        flag = self.flags
        if flag >= self.engine.shape.flags - self._branches:
            raise isa.too_large("more flags than the engine has")
        self.flags += 1
        return Condition(
            flag, tuple(self._block.append(Node("match", pair, argument=flag)) for pair in pairs)
        )
