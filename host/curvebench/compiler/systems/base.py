"""What the compiler asks of a number system."""

from abc import ABC, abstractmethod

from curvebench.compiler.graph import Block, Node


class NumberSystem(ABC):
    """Arithmetic modulo one odd modulus, in the operations of one field unit.

    Each method gives its node a bound, and raises CurveBenchError rather than emit an operation
    that could overflow.
    """

    tables: tuple[int, ...]
    """The elements that the unit must load for this modulus."""
    stored_bound: int
    """The bound of any value that is kept from one block to the next."""
    packed_bound: int
    """The bound of an input, which is any number of the engine's width, packed into an element."""
    shift = 0
    """How far up its element a packed number stands."""
    doublings = 0
    """How often the result of `leave` must be added to itself."""

    @abstractmethod
    def enter(self, block: Block, packed: Node, sign: int = 1) -> Node:
        """The field value of an input, or of what `leave` gave, times `sign`."""

    @abstractmethod
    def leave(self, block: Block, a: Node) -> Node:
        """After its `doublings`, the canonical residue, packed."""

    @abstractmethod
    def scrub(self, block: Block) -> list[Node]:
        """Operations on zero that between them overwrite all that the unit remembers: at most one a lane."""

    @abstractmethod
    def constant(self, block: Block, value: int) -> Node: ...

    @abstractmethod
    def add(self, block: Block, a: Node, b: Node) -> Node: ...

    @abstractmethod
    def sub(self, block: Block, a: Node, b: Node) -> Node: ...

    @abstractmethod
    def mul(self, block: Block, a: Node, b: Node) -> Node: ...

    def div(self, block: Block, a: Node, b: Node) -> Node:
        """a / b, on an engine with a divider."""
        raise NotImplementedError

    def invert(self, block: Block, a: Node) -> Node:
        """1 / a, on an engine whose divider takes no numerator."""
        raise NotImplementedError

    def settle(self, block: Block, a: Node) -> Node:
        """The same value, not wide and within `stored_bound`."""
        return a

    @abstractmethod
    def zero_test(self, block: Block, a: Node) -> tuple[Node, Node]:
        """x and y such that a is 0 in the field exactly when x is all zeros or the same as y."""
