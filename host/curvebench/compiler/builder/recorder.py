"""The core of the builder: blocks, the values that pass between them, and the stream of digits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from curvebench.compiler.engine import EngineInfo
from curvebench.compiler.graph import Block, Node, Variable
from curvebench.compiler.isa import Control
from curvebench.compiler.recoding import Digits, fixed
from curvebench.compiler.registers import Registers
from curvebench.compiler.systems import number_system
from curvebench.errors import Code, MisfitError

Origin = tuple[Block, Node] | Variable


@dataclass(frozen=True)
class Number:
    """An input or a canonical result, in the form in which it crosses the link. It has no modulus."""

    origin: Origin


Numbers = tuple[Number, ...]


class Recorder:
    """Operations go to the current block. What they give may be used in any later one."""

    def __init__(self, engine: EngineInfo, modulus: int) -> None:
        self.engine = engine
        self.registers = Registers(engine.shape)
        self.blocks = [Block("set-up")]
        self.subroutines: list[Block] = []
        self.parts: list[Digits] = []
        self._block = self.blocks[0]
        self._homes: dict[Node, Variable] = {}
        self._depth = 0
        self._holds_digit = self._windowed = False
        self._take_modulus(modulus)

    def phase(self, name: str) -> None:
        """Names the part of the program that follows."""
        if self._block.nodes or self._block.outputs:
            self._end_block()
        self._block.phase = name

    def afresh(self) -> None:
        """Nothing from here on reuses an operation from before."""
        self._block.forget()

    def finish(self) -> None:
        """Ends the program. Its last operations are on zeros, which leaves no secret in the unit."""
        self._release_digit()
        self.phase("wipe")
        self._block.every_lane = True
        for node in self.system.scrub(self._block):
            node.needed = True
        self._block.control = Control.HALT

    def _take_modulus(self, modulus: int) -> None:
        if (bits := modulus.bit_length()) > self.engine.bits:
            raise MisfitError(
                Code.TOO_WIDE,
                f"a modulus of {bits} bits is too wide for {self.engine.name}, which has {self.engine.bits}",
            )
        self.modulus = modulus
        self.system = number_system(self.engine, modulus)
        block = self._block
        block.modulus = modulus
        if self.engine.shape.shared:
            block.append(Node("load", (block.constant(0, 0),) * 2, rows=self.system.tables))
        else:
            for row, element in enumerate(self.system.tables):
                constant = block.constant(element, 0)
                block.append(
                    Node("load", (constant, constant), argument=int(row > 0), after=block.nodes[-1:])
                )
        self._end_block()
        self._first_of_modulus = len(self.blocks) - 1

    def _at_top_level(self, what: str) -> None:
        if self._depth:
            raise ValueError(f"{what} cannot stand in a loop or a branch")

    def _fetch(self, origin: Origin, bound: int, settle: Callable[[Block, Node], Node] | None = None) -> Node:
        """A node of the current block. One of an earlier block is given a register to wait in."""
        if isinstance(origin, tuple):
            block, node = origin
            if block is self._block:
                return node
            if settle and block in self.blocks[: self._first_of_modulus]:
                raise ValueError("a value is used under another modulus than its own")
            if node not in self._homes:
                self._homes[node] = self.registers.variable()
                block.outputs[self._homes[node]] = settle(block, node) if settle else node
            origin = self._homes[node]
        return self._block.read(origin, bound)

    def _packed(self, number: Number) -> Node:
        return self._fetch(number.origin, self.system.packed_bound)

    def _require_digit(self) -> None:
        if not (self._holds_digit or self._windowed or self._depth):
            raise ValueError("there is no current digit")

    def _begin_windows(self) -> None:
        """The windows overwrite a digit of the stream, so the job brings one for the purpose."""
        if not self._windowed:
            self._release_digit()
            self.parts.append(fixed([self.engine.zero_window << 8 | self.engine.zero_window]))
            self._windowed = True

    def _set_windows(self, nodes: Sequence[Node], page: int = 0) -> None:
        windows = (Node("window", (n, n), argument=page << 1 | byte) for byte, n in enumerate(nodes))
        self._block.change_digits(*windows)

    def _release_digit(self) -> None:
        if self._windowed:
            self._at_top_level("a digit from the host, after a window,")
            # The engine vouches for each digit as it leaves it, so that one is put back.
            self._set_windows([self._block.constant(0, 1)] * 2)
        if self._holds_digit or self._windowed:
            self._block.advance()
        self._holds_digit = self._windowed = False

    def _end_block(
        self, control: Control = Control.NEXT, target: Block | int = 0, *, runs: float | None = None
    ) -> Block:
        ended = self._block
        ended.control, ended.target = control, target
        self._block = Block(ended.phase, ended.runs if runs is None else runs, self.modulus)
        self.blocks.append(self._block)
        return self._block
