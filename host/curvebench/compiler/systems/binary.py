"""Binary residues, plain or Montgomery, exact or lazily reduced: see bsv/field/BinaryUnit.bsv."""

from curvebench.compiler.engine import EngineInfo
from curvebench.compiler.graph import Block, Node
from curvebench.compiler.systems.base import NumberSystem
from curvebench.errors import Code, CurveBenchError
from curvebench.lanes import Reduction


class Binary(NumberSystem):
    """x is held as a number below K = M * 2^headroom that is congruent to x * R."""

    def __init__(self, engine: EngineInfo, modulus: int) -> None:
        self._lane = self._reduction(engine, modulus)
        self._engine = engine
        self._modulus = modulus
        self._headroom = self._lane.headroom
        self._radix = 1 << self._lane.radix_bits
        self._excess = self._lane.slack(modulus)
        self.stored_bound = modulus << self._headroom
        # Inputs stand where outputs do, so that the two can be compared.
        self.shift = self._headroom
        self.packed_bound = 1 << engine.bits + self._headroom
        self.doublings = self._headroom
        self.tables = (self.stored_bound, *self._lane.constants(modulus))

    def _reduction(self, engine: EngineInfo, modulus: int) -> Reduction:
        return Reduction.given(engine.parameters)

    def enter(self, block: Block, packed: Node, sign: int = 1) -> Node:
        factor = sign * self._radix * pow(2, -self.shift, self._modulus)
        return self.mul(block, self.constant(block, factor), packed)

    def leave(self, block: Block, a: Node) -> Node:
        return self.mul(block, a, _plain(block, 1)) if self._radix > 1 else a

    def scrub(self, block: Block) -> list[Node]:
        zero = _plain(block, 0)
        return [block.append(Node("mul", (zero, zero))) for _ in range(self._engine.lanes)]

    def constant(self, block: Block, value: int) -> Node:
        return _plain(block, value * self._radix % self._modulus)

    def add(self, block: Block, a: Node, b: Node) -> Node:
        return block.emit("add", a, b, min(a.bound + b.bound - 1, self.stored_bound), commutes=True)

    def sub(self, block: Block, a: Node, b: Node) -> Node:
        return block.emit("sub", a, b, self.stored_bound)

    def mul(self, block: Block, a: Node, b: Node) -> Node:
        bound = -(-a.bound * b.bound // self._radix) + self._excess if self._headroom else self._modulus
        commutes = b.bound <= self.stored_bound
        return block.emit("mul", a, b, self._within(bound, self.stored_bound), commutes=commutes)

    def div(self, block: Block, a: Node, b: Node) -> Node:
        # The two factors R cancel in the divider, so the quotient enters the field anew.
        quotient = block.emit("div", a, b, self.stored_bound)
        return self.mul(block, self.constant(block, self._radix), quotient) if self._radix > 1 else quotient

    def invert(self, block: Block, a: Node) -> Node:
        signed = block.emit("invert", a, a, 0)
        inverse = block.emit("lift", _plain(block, self.stored_bound // 2), signed, self.stored_bound)
        return self.mul(block, self.constant(block, self._radix**2), inverse)

    def zero_test(self, block: Block, a: Node) -> tuple[Node, Node]:
        if a.bound <= 2 * self._modulus:
            return a, _plain(block, self._modulus)
        if self._lane.excess > 1:  # Many multiples of M stand for zero, so only the canonical form tells.
            for _ in range(self._headroom):
                a = self.add(block, a, a)
            return a, _plain(block, 0)
        scaled = self._lane.scaled(self._modulus)
        # (a * factor + q * scaled) / R is a multiple of the scaled modulus just when M divides a.
        product = self.mul(block, a, _plain(block, scaled // self._modulus))
        self._within(product.bound, 2 * scaled)
        return product, _plain(block, scaled)

    def _within(self, bound: int, limit: int) -> int:
        if bound > limit:
            raise CurveBenchError(
                Code.OVERFLOW, f"a product could overflow the headroom of {self._engine.name}"
            )
        return bound


def _plain(block: Block, number: int) -> Node:
    return block.constant(number, number + 1)
