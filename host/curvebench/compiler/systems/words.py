"""Binary residues on a lane that takes in only the words that the modulus has: see bsv/mul/Word.bsv."""

from dataclasses import replace

from curvebench.compiler.engine import WORD_BITS, EngineInfo
from curvebench.compiler.graph import Block, Node
from curvebench.compiler.systems.binary import Binary
from curvebench.lanes import Reduction


class Words(Binary):
    """R follows the modulus. An input may be wider, so it enters by a product with all its words."""

    def _reduction(self, engine: EngineInfo, modulus: int) -> Reduction:
        return replace(super()._reduction(engine, modulus), radix_bits=WORD_BITS * engine.words(modulus))

    def enter(self, block: Block, packed: Node, sign: int = 1) -> Node:
        whole = Reduction.given(self._engine.parameters).radix_bits
        factor = self.constant(block, sign << whole - self.shift)
        bound = -(-factor.bound * packed.bound >> whole) + self._excess
        return block.emit("enter", factor, packed, self._within(bound, self.stored_bound))
