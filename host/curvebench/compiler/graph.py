"""Straight-line blocks of machine operations, before they have cycles or registers."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from curvebench.compiler.isa import FIRST_DIGIT_BIT, Control, Source

NO_RESULT = ("match", "window", "load", "advance")


@dataclass(eq=False)
class Variable:
    """A register that outlives a block."""

    register: int


@dataclass(frozen=True)
class Condition:
    """A flag, or above the flags a bit of the current digits."""

    index: int
    setters: tuple["Node", ...] = ()

    @property
    def on_digit(self) -> bool:
        return self.index >= FIRST_DIGIT_BIT


@dataclass(eq=False)
class Node:
    """An operation of the engine or "advance"; or a leaf: "constant" or "variable"."""

    op: str
    operands: tuple["Node", ...] = ()
    bound: int = 0
    """The number that the element stands for is below this. The number system keeps it true."""
    wide: bool = False
    """A bare product, or a sum of them, that still awaits its reduction."""
    commutes: bool = False
    element: int = 0
    variable: Variable | None = None
    source: Source = Source.DIRECT
    condition: Condition | None = None
    argument: int = 0
    """The flag of a match, the digit of a window or a store, or for a load whether it is a later row."""
    rows: tuple[int, ...] = ()
    """Of a load that names all the rows of a modulus."""
    stores: Variable | None = None
    """The table that the result goes to, at the digit's index."""
    needed: bool = False
    """It runs even if nothing reads its result."""
    after: list["Node"] = field(default_factory=list)
    """Nodes that it must follow although it does not read them."""

    @property
    def is_leaf(self) -> bool:
        return self.op in ("constant", "variable")

    @property
    def reads_digit(self) -> bool:
        on_digit = self.condition is not None and self.condition.on_digit
        return on_digit or self.source.indexed or self.stores is not None


@dataclass(frozen=True)
class Loop:
    """A block that runs `trips` times in a row, and holds `steps` copies of its loop's body."""

    number: int
    """It tells the loops of a program apart."""
    trips: int
    steps: int
    limit: int = 0
    """If not 0, its runs are to overlap, and one is to start within so many cycles of the last."""


@dataclass(eq=False)
class Block:
    """Every result of a block has arrived by its last word, which then does `control`.

    The runs of a loop that is overlapped count as one block in that.
    """

    phase: str
    runs: float = 1
    """How often a job runs it, as a guide to the scheduler's effort."""
    modulus: int = 0
    """On a word-serial engine, it sets the latencies."""
    nodes: list[Node] = field(default_factory=list)
    outputs: dict[Variable, Node] = field(default_factory=dict)
    control: Control = Control.NEXT
    target: "Block | int" = 0
    loop: Loop | None = None
    every_lane: bool = False
    """Its operations go to one lane each."""
    _leaves: dict[object, Node] = field(default_factory=dict)
    _made: dict[object, Node] = field(default_factory=dict)
    _digit_writers: list[Node] = field(default_factory=list)
    _digit_readers: list[Node] = field(default_factory=list)

    def constant(self, element: int, bound: int) -> Node:
        return self._leaves.setdefault((element, bound), Node("constant", bound=bound, element=element))

    def read(self, variable: Variable, bound: int) -> Node:
        return self._leaves.setdefault((variable, bound), Node("variable", bound=bound, variable=variable))

    def emit(
        self, op: str, a: Node, b: Node, bound: int, *, wide: bool = False, commutes: bool = False
    ) -> Node:
        """The node for `a op b`. Asking twice gives the same one."""
        if commutes and (a, b) in self._made:
            # Beside the one that a secret bit chose, the bare pair would show which it is.
            a, b = self._made[a, b], self._made[b, a]
        key = (op, a, b)
        if key not in self._made:
            self._made[key] = self.append(Node(op, (a, b), bound, wide, commutes))
        return self._made[key]

    def select(self, condition: Condition, a: Node, b: Node) -> Node:
        """A new node each time, so that a program can choose twice and catch a wrong choice."""
        bound = max(a.bound, b.bound)
        return self.append(Node("merge", (a, b), bound, source=Source.SELECTED, condition=condition))

    def shuffle(self, masks: Iterator[Condition], a: Node, b: Node) -> tuple[Node, Node]:
        """a and b if the next mask holds, else b and a. Asking twice, in either order, gives the same."""
        keys = [(masks, x, y, *self._digit_writers) for x, y in ((a, b), (b, a))]
        if keys[0] not in self._made:
            mask = next(masks)
            self._made |= {keys[0]: self.select(mask, a, b), keys[1]: self.select(mask, b, a)}
            self._made |= {(a, b): self._made[keys[0]], (b, a): self._made[keys[1]]}
        return self._made[keys[0]], self._made[keys[1]]

    def forget(self) -> None:
        """What is asked for again is computed again."""
        self._made = {}

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Nothing that is computed within is shared with what is computed outside."""
        made, self._made = self._made, {}
        yield
        self._made = made

    def copy(self, node: Node) -> Node:
        """A new node with the same value."""
        return Node("merge", (node, self.constant(0, 1)), node.bound, node.wide)

    def append(self, node: Node) -> Node:
        if node.condition:
            node.after += [setter for setter in node.condition.setters if setter in self.nodes]
        if node.reads_digit:
            node.after += self._digit_writers
            self._digit_readers.append(node)
        self.nodes.append(node)
        return node

    def change_digits(self, *writers: Node) -> None:
        """Nodes from here on see the digits that these leave: one advance, or windows."""
        for writer in writers:
            writer.after += [*self._digit_writers, *self._digit_readers]
            self.nodes.append(writer)
        self._digit_writers, self._digit_readers = list(writers), []

    def advance(self) -> None:
        self.change_digits(Node("advance"))
