"""Straight-line blocks of machine operations, before they have cycles or registers."""

from dataclasses import dataclass, field

from curvebench.compiler.isa import FLAGS, Control, Source


@dataclass(eq=False)
class Variable:
    """A register that outlives a block."""

    register: int


@dataclass(frozen=True)
class Condition:
    """A flag, or above the flags a bit of the current digit."""

    index: int
    setter: "Node | None" = None

    @property
    def on_digit(self) -> bool:
        return self.index >= FLAGS


@dataclass(eq=False)
class Node:
    """An operation of the field unit, "match" or "advance"; or a leaf: "constant" or "variable"."""

    op: str
    operands: tuple["Node", ...] = ()
    bound: int = 0
    """The number that the element stands for is below this. The number system keeps it true."""
    wide: bool = False
    """A bare product, or a sum of them, that still awaits its reduction."""
    element: int = 0
    variable: Variable | None = None
    source: Source = Source.DIRECT
    condition: Condition | None = None
    flag: int = 0
    stores: Variable | None = None
    """The table that the result goes to, at the digit's index."""
    after: list["Node"] = field(default_factory=list)
    """Nodes that it must follow although it does not read them."""

    @property
    def is_leaf(self) -> bool:
        return self.op in ("constant", "variable")

    @property
    def reads_digit(self) -> bool:
        on_digit = self.condition is not None and self.condition.on_digit
        return on_digit or self.source is Source.INDEXED or self.stores is not None


@dataclass(eq=False)
class Block:
    """Every result of a block has arrived by its last word, which then does `control`."""

    phase: str
    runs: float = 1
    """How often a job runs it, as a guide to the scheduler's effort."""
    nodes: list[Node] = field(default_factory=list)
    outputs: dict[Variable, Node] = field(default_factory=dict)
    control: Control = Control.NEXT
    target: "Block | int" = 0
    _made: dict[object, Node] = field(default_factory=dict)
    _advance: Node | None = None
    _digit_readers: list[Node] = field(default_factory=list)

    def constant(self, element: int, bound: int) -> Node:
        return self._made.setdefault((element, bound), Node("constant", bound=bound, element=element))

    def read(self, variable: Variable, bound: int) -> Node:
        return self._made.setdefault(variable, Node("variable", bound=bound, variable=variable))

    def emit(self, op: str, a: Node, b: Node, bound: int, *, wide: bool = False) -> Node:
        """The node for `a op b`. Asking twice gives the same one."""
        key = (op, a, b)
        if key not in self._made:
            self._made[key] = self.append(Node(op, (a, b), bound, wide))
        return self._made[key]

    def copy(self, node: Node) -> Node:
        """A new node with the same value."""
        return Node("add", (node, self.constant(0, 1)), node.bound, node.wide)

    def append(self, node: Node) -> Node:
        if node.condition and node.condition.setter in self.nodes:
            node.after.append(node.condition.setter)
        if node.reads_digit:
            node.after += [self._advance] if self._advance else []
            self._digit_readers.append(node)
        self.nodes.append(node)
        return node

    def advance(self) -> None:
        """Nodes from here on see the next digit."""
        earlier = [self._advance] if self._advance else []
        self._advance = self.append(Node("advance", after=[*earlier, *self._digit_readers]))
        self._digit_readers = []
