"""Records a program: its blocks, the values that pass between them, and its stream of digits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from curvebench.compiler import fermat, isa
from curvebench.compiler.engine import EngineInfo
from curvebench.compiler.graph import Block, Condition, Node, Variable
from curvebench.compiler.isa import Control, Source
from curvebench.compiler.systems import number_system
from curvebench.compiler.values import Value, Values

Recoding = Callable[[int], Sequence[int]]
"""From a job's scalar to the digits that one part of the program reads."""
Body = Callable[[Values], Values]


@dataclass(frozen=True)
class Table:
    """Rows of values, of which the current digit's low four bits choose one."""

    columns: tuple[Variable, ...]


class Builder:
    """Operations go to the current block. A value may be used in any later one."""

    def __init__(self, engine: EngineInfo, modulus: int) -> None:
        self.engine = engine
        self.modulus = modulus
        self.system = number_system(engine, modulus)
        self.additions_per_product = min(8, engine.mul_interval // (engine.ops["add"].latency + 1) // 2)
        self.blocks = [Block("set-up")]
        self.subroutines: list[Block] = []
        self.recodings: list[Recoding] = []
        self.status: dict[str, tuple[int, bool]] = {}
        self.inputs = 0
        self.outputs = 0
        self.free_register = isa.FIRST_FREE
        self._block = self.blocks[0]
        self._homes: dict[Node, Variable] = {}
        self._flags = 0
        self._holds_digit = False
        self._fermat: tuple[Block, Variable, Variable] | None = None

    # ---- Values

    def constant(self, value: int) -> Value:
        return Value(self, value % self.modulus)

    def take_inputs(self, count: int) -> Values:
        """The job's inputs: any numbers of the engine's width, reduced into the field."""
        self.inputs = count
        packed = [self._block.read(Variable(i), 1 << self.engine.bits) for i in range(count)]
        return tuple(self._value(self.system.enter(self._block, node)) for node in packed)

    def give_outputs(self, values: Values) -> None:
        self.outputs = len(values)
        for i, value in enumerate(values):
            canonical = self.system.leave(self._block, self._node(value))
            self._block.outputs[Variable(isa.OUTPUT_BASE + i)] = canonical

    def apply(
        self, op: Callable[[Block, Node, Node], Node], a: Value, b: Value, *, negated: bool = False
    ) -> Value:
        """`op` on the magnitudes of a and b: their signs are the caller's business."""
        return Value(self, (self._block, op(self._block, self._magnitude(a), self._magnitude(b))), negated)

    def divide(self, a: Value, b: Value) -> Value:
        if self.engine.divider:
            return self.apply(self.system.div, a, b, negated=a.negated != b.negated)
        routine, argument, result = self._fermat = self._fermat or self._record_fermat()
        self._assign([argument], (b,))
        routine.runs += self._block.runs
        self._end_block(Control.JUMP, routine)
        # The next call overwrites the routine's result, so this one takes a copy.
        inverse = self._block.append(self._block.copy(self._magnitude(Value(self, result))))
        return a * self._value(inverse)

    def is_zero(self, a: Value) -> Condition:
        if self._flags == isa.FLAGS:
            raise ValueError(f"a program has at most {isa.FLAGS} zero tests")
        operands = self.system.zero_test(self._block, self._magnitude(a))
        test = self._block.append(Node("match", operands, flag=self._flags))
        self._flags += 1
        return Condition(test.flag, test)

    def select(self, condition: Condition, a: Value, b: Value) -> Value:
        """a if the condition holds, else b, in the same cycles either way."""
        if a == b:
            return a
        x, y = self._settled(a), self._settled(b)
        node = Node("add", (x, y), max(x.bound, y.bound), source=Source.SELECTED, condition=condition)
        return self._value(self._block.append(node))

    def select_all(self, condition: Condition, a: Values, b: Values) -> Values:
        return tuple(self.select(condition, x, y) for x, y in zip(a, b, strict=True))

    def report(self, name: str, flag: Condition, *, when: bool) -> None:
        """The job's status holds `name` if the flag ends up as `when`."""
        self.status[name] = (flag.index, when)

    # ---- Digits and tables

    def next_digit(self, digit: Callable[[int], int]) -> None:
        """From here on the current digit is `digit(scalar)`."""
        self._release_digit()
        self.recodings.append(lambda scalar: [digit(scalar)])
        self._holds_digit = True

    def digit_bit(self, bit: int) -> Condition:
        return Condition(isa.FLAGS + bit)

    def tabulate(self, rows: int, first: Values, step: Body, entry: Body) -> Table:
        """A table of `entry(first)`, `entry(step(first))` and so on."""
        size = 1 << (rows - 1).bit_length()
        top = entry(first)
        table = Table(tuple(self._variable(size) for _ in top))
        self._assign(table.columns, top)

        def fill(state: Values) -> Values:
            state = step(state)
            for column, value in zip(table.columns, entry(state), strict=True):
                store = self._block.copy(self._settled(value))
                store.stores = column
                self._block.append(store)
            return state

        self.loop(rows - 1, lambda _: range(1, rows), first, fill)
        self._end_block()
        return table

    def look_up(self, table: Table) -> Values:
        loads = [self._block.copy(self._magnitude(Value(self, column))) for column in table.columns]
        for load in loads:
            load.source = Source.INDEXED
        return tuple(self._value(self._block.append(load)) for load in loads)

    # ---- Control

    def phase(self, name: str) -> None:
        """Names the part of the program that follows."""
        if self._block.nodes or self._block.outputs:
            self._end_block()
        self._block.phase = name

    def loop(self, count: int, digits: Recoding, state: Values, body: Body, *, unroll: int = 1) -> Values:
        """`body`, once for each of `count` digits. The scheduler overlaps `unroll` successive runs."""
        self._release_digit()
        self.recodings.append(digits)

        def run(state: Values, times: int) -> Values:
            for _ in range(times):
                state = body(state)
                self._block.advance()
            return state

        trips = count // unroll
        if trips:
            variables, carried = self._carry(state)
            top = self._end_block(Control.SET_COUNT, trips - 1, runs=trips)
            self._assign(variables, run(carried, unroll))
            self._end_block(Control.LOOP, top, runs=1)
            state = carried
        return run(state, count % unroll)

    def dispatch(
        self, digits: Recoding, state: Values, bodies: Sequence[Body], runs: Sequence[float]
    ) -> Values:
        """Variable time: each digit, 0 to 2, runs that one of three bodies, about `runs` times each."""
        self._release_digit()
        self.recodings.append(lambda scalar: [digit << 6 for digit in (*digits(scalar), 3)])
        variables, carried = self._carry(state)

        def case(i: int, top: Block) -> Block:
            first = self._block
            first.runs = runs[i]
            self._assign(variables, bodies[i](carried))
            self._block.advance()
            self._end_block(Control.JUMP, top, runs=1)
            return first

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
        return carried

    # ---- Between values and nodes

    def _value(self, node: Node) -> Value:
        return Value(self, (self._block, node))

    def _magnitude(self, value: Value) -> Node:
        origin = value.origin
        if isinstance(origin, int):
            return self.system.constant(self._block, origin)
        if isinstance(origin, tuple):
            block, node = origin
            if block is self._block:
                return node
            if node not in self._homes:
                self._homes[node] = self._variable()
                block.outputs[self._homes[node]] = self.system.settle(block, node)
            origin = self._homes[node]
        return self._block.read(origin, self.system.stored_bound)

    def _node(self, value: Value) -> Node:
        node = self._magnitude(value)
        if value.negated:
            return self.system.sub(self._block, self.system.constant(self._block, 0), node)
        return node

    def _settled(self, value: Value) -> Node:
        return self.system.settle(self._block, self._node(value))

    def _variable(self, size: int = 1) -> Variable:
        register = -(-self.free_register // size) * size
        self.free_register = register + size
        return Variable(register)

    def _assign(self, variables: Sequence[Variable], values: Values) -> None:
        for variable, value in zip(variables, values, strict=True):
            self._block.outputs[variable] = self._settled(value)

    def _carry(self, state: Values) -> tuple[list[Variable], Values]:
        variables = [self._variable() for _ in state]
        self._assign(variables, state)
        return variables, tuple(Value(self, variable) for variable in variables)

    def _release_digit(self) -> None:
        if self._holds_digit:
            self._block.advance()
        self._holds_digit = False

    def _end_block(
        self, control: Control = Control.NEXT, target: Block | int = 0, *, runs: float | None = None
    ) -> Block:
        ended = self._block
        ended.control, ended.target = control, target
        self._block = Block(ended.phase, ended.runs if runs is None else runs)
        self.blocks.append(self._block)
        return self._block

    def _record_fermat(self) -> tuple[Block, Variable, Variable]:
        caller = self._block
        routine = self._block = Block("inversion", runs=0, control=Control.RETURN)
        argument, result = self._variable(), self._variable()
        self._assign([result], (fermat.inverse(Value(self, argument), self.modulus),))
        self.subroutines.append(routine)
        self._block = caller
        return routine, argument, result
