"""Loops and branches, and the digits that they consume."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from curvebench.compiler import isa
from curvebench.compiler.builder.conditions import Conditions
from curvebench.compiler.builder.recorder import Number
from curvebench.compiler.graph import Block, Loop, Node, Variable
from curvebench.compiler.isa import Control
from curvebench.compiler.recoding import Digits, fixed
from curvebench.compiler.values import Value, Values

Body = Callable[[Values], Values]


class ControlFlow(Conditions):
    _limits: Mapping[int, int]
    _loops = 0

    def next_digit(self, digit: Digits) -> None:
        """From here on the current digit is that one."""
        self._release_digit()
        self.parts.append(digit)
        self._holds_digit = True

    def advance(self) -> None:
        """Within a loop's body: on to the next of the loop's digits."""
        self._block.advance()

    def window(self, numbers: Sequence[Number], position: int) -> None:
        """The current digits become those of one window of each number: see bsv/engine/Inspector.bsv."""
        self._begin_windows()
        page, place = divmod(position, isa.POSITIONS)
        self._end_block(Control.SET_COUNT, place)
        self._set_windows([self._packed(number) for number in numbers], page)

    def loop(self, count: int, digits: Digits, state: Values, body: Body, *, unroll: int = 1) -> Values:
        """`body`, once for each of `count` digits. A block holds `unroll` runs, or one if overlapped."""
        self._release_digit()
        self.parts.append(digits)

        def run(state: Values) -> Values:
            state = body(state)
            self._block.advance()
            return state

        return self._repeat(count, state, run, unroll)

    def windows(self, numbers: Sequence[Number], count: int, state: Values, body: Body) -> Values:
        """`body`, once for each `window` of the numbers from `count` - 1 down."""
        self._begin_windows()

        def run(page: int, state: Values) -> Values:
            self._set_windows([self._packed(number) for number in numbers], page)
            return body(state)

        for first in reversed(range(0, count, isa.POSITIONS)):
            trips = min(count - first, isa.POSITIONS)
            state = self._repeat(trips, state, partial(run, first // isa.POSITIONS), 1)
        return state

    def when_zero(self, value: Value, state: Values, body: Body) -> Values:
        """Variable time: `body` runs only if the value is 0. It may read windows, and no other digit."""
        self._begin_windows()
        flag = self.engine.shape.branch_flag
        if self.flags > flag or self._branches:
            raise isa.too_large("more flags than the engine has")
        for operands in self._zero_tests(value):
            self._block.append(Node("match", operands, argument=flag))
        variables, carried = self._carry(state)
        test = self._block
        skip = self._end_block(Control.JUMP_IF_LAST_FLAG)
        test.target = self._end_block(Control.JUMP, runs=0)
        self._depth += 1
        self._assign(variables, body(carried))
        self._depth -= 1
        skip.target = self._end_block(runs=1)
        return carried

    def dispatch(
        self, digits: Digits, state: Values, bodies: Sequence[Body], runs: Sequence[float]
    ) -> Values:
        """Variable time: bits 7 and 6 of each digit choose one of three bodies, about `runs` times each."""
        self._release_digit()
        self.parts += [digits, fixed([3 << 6])]
        variables, carried = self._carry(state)

        def case(i: int, top: Block) -> Block:
            first = self._block
            first.runs = runs[i]
            self._assign(variables, bodies[i](carried))
            self._block.advance()
            self._end_block(Control.JUMP, top, runs=1)
            return first

        self._depth += 1
        top = self._end_block()
        low = self._end_block(Control.JUMP_IF_BIT7)
        self._end_block(Control.JUMP_IF_BIT6)
        case(0, top)
        low.target = case(1, top)
        high = top.target = self._block
        self._end_block(Control.JUMP_IF_BIT6)
        case(2, top)
        high.target = self._block
        self._block.advance()
        self._depth -= 1
        return carried

    def _repeat(self, count: int, state: Values, body: Body, unroll: int) -> Values:
        def run(state: Values, times: int) -> Values:
            for _ in range(times):
                state = body(state)
            return state

        self._depth += 1
        number, self._loops = self._loops, self._loops + 1
        if limit := self._limits.get(number, 0):
            unroll = 1
        if trips := count // unroll:
            outside = self._block.runs
            variables, carried = self._carry(state)
            top = self._end_block(Control.SET_COUNT, trips - 1, runs=outside * trips)
            self._assign(variables, run(carried, unroll))
            if self._block is top:
                top.loop = Loop(number, trips, unroll, limit)
            self._end_block(Control.LOOP, top, runs=outside)
            state = carried
        state = run(state, count % unroll)
        self._depth -= 1
        return state

    def _carry(self, state: Values) -> tuple[list[Variable], Values]:
        variables = [self.registers.variable() for _ in state]
        self._assign(variables, state)
        return variables, tuple(self._wrap(variable) for variable in variables)
