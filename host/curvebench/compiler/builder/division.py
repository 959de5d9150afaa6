"""Quotients and powers: by the engine's divider, or by Fermat's theorem."""

from curvebench.compiler import powers
from curvebench.compiler.builder.tables import Tables
from curvebench.compiler.graph import Block, Variable
from curvebench.compiler.isa import Control
from curvebench.compiler.recoding import fixed
from curvebench.compiler.values import Value


class Division(Tables):
    compact: bool
    _fermat: tuple[Block, Variable, Variable] | None = None
    """The subroutine that inverts modulo the current modulus, with its argument and its result."""

    def divide(self, a: Value, b: Value) -> Value:
        if "div" in self.engine.ops:
            return self.apply(self.system.div, a, b, negated=a.negated != b.negated)
        if "invert" in self.engine.ops:
            return a * self._wrap(
                (self._block, self.system.invert(self._block, self._magnitude(b))), b.negated
            )
        if self.compact and not self._depth and not self._fermat:
            return a * self.power(b, self.modulus - 2)
        routine, argument, result = self._fermat = self._fermat or self._record_fermat()
        self._assign([argument], (b,))
        routine.runs += self._block.runs
        self._end_block(Control.JUMP, routine)
        # The next call overwrites the routine's result, so this one takes a copy.
        inverse = self._block.append(self._block.copy(self._magnitude(self._wrap(result))))
        return a * self._value(inverse)

    def power(self, value: Value, exponent: int) -> Value:
        """For a public exponent. It may consume digits, so the current one does not outlast it."""
        if not self.compact or self._depth:
            self._end_block()
            result = powers.sliding(value, exponent)
            self._end_block()
            return result
        first, *rest = powers.digits(exponent)
        table = self.tabulate(1 << powers.WIDTH, (self.constant(1),), lambda x: (x[0] * value,), lambda x: x)
        self.next_digit(fixed([first]))
        (result,) = self.loop(
            len(rest),
            fixed(rest),
            self._look_up(table, 0),
            lambda x: (powers.shifted(x[0]) * self._look_up(table, 0)[0],),
        )
        return result

    def _record_fermat(self) -> tuple[Block, Variable, Variable]:
        caller = self._block
        routine = self._block = Block("inversion", runs=0, modulus=self.modulus, control=Control.RETURN)
        argument, result = self.registers.variable(), self.registers.variable()
        self._assign([result], (powers.sliding(self._wrap(argument), self.modulus - 2),))
        self.subroutines.append(routine)
        self._block = caller
        return routine, argument, result
