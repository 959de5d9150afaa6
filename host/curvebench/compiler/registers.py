"""Who has which register: variables from the bottom up, and constants from the top down."""

from collections.abc import Mapping, Sequence
from itertools import count, product

from curvebench.compiler.executable import Segment, stacked
from curvebench.compiler.graph import Variable
from curvebench.compiler.isa import Shape, too_large


class Registers:
    def __init__(self, shape: Shape) -> None:
        self.free = shape.inputs + shape.outputs
        self.resident = 0
        self._shape = shape
        self._sizes: dict[Variable, int] = {}
        self._places: dict[Segment, Variable] = {}
        self._singles: dict[int, int] = {}

    def variable(self, size: int = 1) -> Variable:
        """`size` is a power of two, to which the register is aligned so that an index can be ORed in."""
        register = -(-self.free // size) * size
        self.free = register + size
        self._sizes[variable := Variable(register)] = size
        return variable

    def reuse(self, lifetimes: Mapping[Variable, range]) -> None:
        """Moves each variable, the tables first, to the lowest place that is free throughout its life."""
        self.free = first = self._shape.inputs + self._shape.outputs
        taken: set[tuple[int, int]] = set()
        for variable in sorted(filter(lifetimes.__contains__, self._sizes), key=lambda v: -self._sizes[v]):
            size, life = self._sizes[variable], lifetimes[variable]
            for register in count(-(-first // size) * size, size):
                if taken.isdisjoint(wanted := set(product(range(register, register + size), life))):
                    break
            taken |= wanted
            variable.register, self.free = register, max(self.free, register + size)

    def column(self, elements: Sequence[int]) -> Variable:
        """A column of a table of constants."""
        segment = Segment(tuple(elements), 1 << (len(elements) - 1).bit_length())
        self.resident += 0 if segment in self._places else len(elements)
        return self._place(segment)

    def rows(self, elements: Sequence[int]) -> int:
        """The first of a modulus's rows, where one word loads them all. Ask after the last column."""
        return self._place(Segment(tuple(elements), 1)).register

    def keep(self, singles: Sequence[int]) -> None:
        """Places all the other constants, last."""
        self._singles = {element: at for at, element in enumerate(singles, self.rows(singles))}

    def constant(self, element: int) -> int:
        return self._singles[element]

    def scratch(self) -> range:
        """What is left for the values within a block."""
        lowest = min(variable.register for variable in self._places.values())
        left = range(self.free, min(lowest, self._shape.writable))
        if left and lowest >= self._shape.first_shared(self.free):
            return left
        raise too_large("more registers than the engine has")

    @property
    def segments(self) -> tuple[Segment, ...]:
        return tuple(self._places)

    def _place(self, segment: Segment) -> Variable:
        if segment not in self._places:
            self._places[segment] = Variable(stacked((*self._places, segment), self._shape)[-1])
        return self._places[segment]
