"""A job's inputs and outputs, and the way of a number into a field and out of it."""

from collections.abc import Sequence

from curvebench.compiler import isa
from curvebench.compiler.builder.division import Division
from curvebench.compiler.builder.recorder import Number, Numbers
from curvebench.compiler.graph import Condition, Variable
from curvebench.compiler.values import Value, Values

_DOUBLINGS_PER_RUN = 8


class InputsAndOutputs(Division):
    inputs = outputs = 0

    def take_numbers(self, count: int) -> Numbers:
        """The job's inputs: any numbers of the engine's width."""
        if count > self.engine.shape.inputs:
            raise isa.too_large("more inputs than the engine takes")
        self.inputs = count
        return tuple(Number(Variable(i)) for i in range(count))

    def enter(self, number: Number) -> Value:
        return self._value(self.system.enter(self._block, self._packed(number)))

    def enter_negated(self, number: Number) -> Value:
        """For a check. A damaged table entry adds one error to equal products, so this is another product.

        Should both meet that entry, their errors add up in the sum that the check finds 0.
        """
        return self._value(self.system.enter(self._block, self._packed(number), -1))

    def take_inputs(self, count: int) -> Values:
        return tuple(map(self.enter, self.take_numbers(count)))

    def canonical(self, values: Values) -> Numbers:
        self._at_top_level("a canonical form")
        left = tuple(self._value(self.system.leave(self._block, self._node(value))) for value in values)
        doubled = self._repeat(
            self.system.doublings, left, lambda state: tuple(v + v for v in state), _DOUBLINGS_PER_RUN
        )
        return tuple(Number((self._block, self._magnitude(value))) for value in doubled)

    def copy(self, number: Number) -> Number:
        return Number((self._block, self._block.append(self._block.copy(self._packed(number)))))

    def in_range(self, numbers: Sequence[Number]) -> tuple[Condition, ...]:
        """For each, whether it is below the modulus."""
        reduced = self.canonical(tuple(map(self.enter, numbers)))
        return tuple(
            self._match([(self._packed(given), self._packed(its))])
            for given, its in zip(numbers, reduced, strict=True)
        )

    def give_numbers(self, numbers: Sequence[Number]) -> Numbers:
        """Each leaves twice, and the host compares the two.

        A check that reads the returned copies thus covers the outputs all the way to the link.
        """
        copies = tuple(map(self.copy, numbers))
        self.outputs = len(numbers) + len(copies)
        if self.outputs > self.engine.shape.outputs:
            raise isa.too_large("more outputs than the engine gives")
        for register, number in enumerate((*numbers, *copies), self.engine.shape.inputs):
            node, variable = self._packed(number), Variable(register)
            self._block.outputs[variable] = node
            self._homes.setdefault(node, variable)
        return copies

    def give_outputs(self, values: Values) -> Values:
        """The values as they will leave, for a last check."""
        return tuple(map(self.enter, self.give_numbers(self.canonical(values))))

    def use_modulus(self, modulus: int) -> None:
        """Only numbers and conditions outlast this."""
        self._at_top_level("a change of modulus")
        if len(self.blocks) == 2 and not self._block.nodes:  # The first modulus went unused.
            self.blocks[0].nodes.clear()
        self._end_block()
        self._fermat = None
        self._take_modulus(modulus)
