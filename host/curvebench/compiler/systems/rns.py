"""Residue numbers with lazy Montgomery reduction: see bsv/field/rns/RnsUnit.bsv and docs/rns.md.

With M the range of the first base, a narrow value is an integer congruent to x * M modulo p. A product of
two is wide: congruent to x * M^2. Sums of wide values stay wide, and one is reduced only when it is
multiplied, stored, tested or output. Where a sum and one of its parts are already narrow, the other part is
their difference.

The integers are signed, so a difference needs no offset. Let E and E' be the most by which the Cox's sum
can fall short in each base. Both are at most 1/2.

- Reducing X to S needs -(1/2 - E') * M' <= S < M' / 2, and gives X / M <= S < X / M + (1 + E) * p.
- A value that outlives its block has a size below sqrt(p * M) / 2.
- A zero test needs a reduction's result between -p and 2p, which is 0 or p if the value is zero.
- `leave` needs 0 <= S < 2p, and gives S mod p.
"""

from math import ceil, floor, isqrt
from weakref import WeakKeyDictionary

from curvebench import rns_bases
from curvebench.compiler.engine import EngineInfo
from curvebench.compiler.graph import Block, Node
from curvebench.compiler.systems.base import NumberSystem
from curvebench.compiler.systems.rns_tables import Tables
from curvebench.errors import Code, CurveBenchError

_LEAST_ROOM = 5
"""Operands must be allowed this many times p, or not even two reduced values could be added."""


class Rns(NumberSystem):
    """With M the first base's range, x is held as x * M modulo p, or as x * M^2 while it is wide.

    The integers are signed, so a difference needs no offset, and a bound is on their size.
    Products and their sums stay wide until something needs their narrow form.
    """

    def __init__(self, engine: EngineInfo, modulus: int) -> None:
        given = {name: value for name, value in engine.parameters.items() if isinstance(value, int)}
        classic = bool(given["classic"])
        bases = rns_bases.for_modulus(
            modulus, given["rowers"], given["radix"], given["cox_bits"], classic=classic
        )
        self._name = engine.name
        self._p = modulus
        self._tables = Tables(bases, modulus, classic=classic)
        self._range = self._tables.first_range
        self._narrow_forms: WeakKeyDictionary[Block, dict[Node, Node]] = WeakKeyDictionary()
        self.tables = self._tables.rows()
        self.packed_bound = 1 << engine.bits

        # A reduction gives X / M + Q * p / M. The first extension leaves 0 <= Q < (1 + E) * M, and the
        # second is exact from -(1/2 - E') * M' up to M' / 2.
        self._excess = ceil((1 + bases.cox_error(bases.first)) * modulus)
        other = self._tables.second_range
        below = floor((1 - 2 * bases.cox_error(bases.second)) * other / 2)
        self._wide_limit = max(0, min(below, other // 2 - self._excess)) * self._range
        self._narrow_limit = min(isqrt(self._wide_limit), self._range)
        self.stored_bound = min(self._narrow_limit, isqrt(modulus * self._range) // 2)
        if self._narrow_limit < _LEAST_ROOM * modulus:
            raise CurveBenchError(
                Code.NO_RNS_BASE, f"the RNS bases of {self._name} leave this modulus no room for sums"
            )

    def enter(self, block: Block, packed: Node, sign: int = 1) -> Node:
        residues = block.emit("enter", packed, packed, max(packed.bound, self.packed_bound))
        return self._product(block, residues, self._number(block, sign * self._range**2 % self._p))

    def leave(self, block: Block, a: Node) -> Node:
        # Within M in size, a reduces to an integer from 0 to below 2p, which is what the unit converts.
        plain = self._reduce(block, self._narrow(block, a, self._narrow_limit))
        self._within(plain.bound, 2 * self._p + 1)
        return block.emit("leave", plain, block.constant(self._tables.conversion(), 0), self._p)

    def scrub(self, block: Block) -> list[Node]:
        return [self.leave(block, self.enter(block, self._number(block, 0)))]

    def constant(self, block: Block, value: int) -> Node:
        return self._number(block, value * self._range % self._p)

    def add(self, block: Block, a: Node, b: Node) -> Node:
        return self._sum(block, "add", a, b)

    def sub(self, block: Block, a: Node, b: Node) -> Node:
        return self._sum(block, "sub", a, b)

    def mul(self, block: Block, a: Node, b: Node) -> Node:
        return self._product(block, *(self._narrow(block, x, self._narrow_limit) for x in (a, b)))

    def settle(self, block: Block, a: Node) -> Node:
        return self._narrow(block, a, self.stored_bound)

    def zero_test(self, block: Block, a: Node) -> tuple[Node, Node]:
        # A reduction whose bound is 2p is also above -p. Its factor 1 / M does not matter here.
        while a.op != "reduce" or a.bound > 2 * self._p:
            a = self._reduce(block, a)
        return a, self._number(block, self._p)

    # ---- Choosing between the wide and the narrow form

    def _sum(self, block: Block, op: str, a: Node, b: Node) -> Node:
        if a.wide or b.wide:
            x, y = self._wide(block, a), self._wide(block, b)
            if x.bound + y.bound <= self._wide_limit:
                return block.emit(op, x, y, x.bound + y.bound, wide=True)
        room = self._narrow_limit
        x = self._narrow(block, a, max(room // 2, room - b.bound))
        y = self._narrow(block, b, room - x.bound)
        return block.emit(op, x, y, x.bound + y.bound)

    def _wide(self, block: Block, a: Node) -> Node:
        if a.wide:
            return a
        wide = self._product(block, a, self.constant(block, 1))
        self._forms(block).setdefault(wide, a)
        return wide

    def _narrow(self, block: Block, a: Node, limit: int) -> Node:
        if a.wide:
            forms = self._forms(block)
            if a not in forms:
                derived = None if self._is_free(block, a) else self._from_whole(block, a)
                derived = derived or self._from_parts(block, a)
                forms[a] = derived or self._reduce(block, *_as_multiple(a))
            a = forms[a]
        if a.bound > limit:
            a = self._reduce(block, self._wide(block, a))
        self._within(a.bound, limit)
        return a

    def _from_whole(self, block: Block, a: Node) -> Node | None:
        """What is left of a sum that is already narrow, when its other part is taken off."""
        for whole, form in self._forms(block).items():
            if whole.op == "product" or a not in whole.operands:
                continue
            left, right = whole.operands
            other = right if a is left else left
            if (
                not self._is_free(block, other)
                or form.bound + self._foreseen(block, other) > self.stored_bound
            ):
                continue
            part = self._narrow(block, other, self.stored_bound)
            if whole.op == "add":
                return self.sub(block, form, part)
            return self.add(block, form, part) if a is left else self.sub(block, part, form)
        return None

    def _from_parts(self, block: Block, a: Node) -> Node | None:
        """A sum of narrow forms, where that takes no more reductions and leaves a part for later use."""
        if a.op == "product":
            return None
        left, right = a.operands
        if left is not right and not (self._is_free(block, left) or self._is_free(block, right)):
            return None
        if self._foreseen(block, left) + self._foreseen(block, right) > self.stored_bound:
            return None
        x, y = (self._narrow(block, part, self.stored_bound) for part in a.operands)
        return self._sum(block, a.op, x, y)

    def _is_free(self, block: Block, a: Node) -> bool:
        """Whether its narrow form can be had without a further reduction."""
        known = a in self._forms(block)
        return known or (a.op != "product" and all(self._is_free(block, x) for x in set(a.operands)))

    def _foreseen(self, block: Block, a: Node) -> int:
        """A guess at the bound of its narrow form. It guides choices and proves nothing."""
        if form := self._forms(block).get(a):
            return form.bound
        if a.op != "product" and any(self._is_free(block, x) for x in a.operands):
            return sum(self._foreseen(block, x) * a.operands.count(x) for x in set(a.operands))
        return self._reduced_bound(a.bound)

    def _forms(self, block: Block) -> dict[Node, Node]:
        return self._narrow_forms.setdefault(block, {})

    # ---- The unit's operations

    def _product(self, block: Block, a: Node, b: Node) -> Node:
        return block.emit("product", a, b, self._within(a.bound * b.bound, self._wide_limit), wide=True)

    def _reduce(self, block: Block, a: Node, factor: int = 1) -> Node:
        bound = self._reduced_bound(self._within(factor * a.bound, self._wide_limit))
        return block.emit("reduce", a, block.constant(self._tables.reduction(factor), 0), bound)

    def _reduced_bound(self, bound: int) -> int:
        return -(-bound // self._range) + self._excess

    def _number(self, block: Block, value: int) -> Node:
        return block.constant(self._tables.number(value), value + 1)

    def _within(self, bound: int, limit: int) -> int:
        if bound > limit:
            raise CurveBenchError(Code.OVERFLOW, f"a value could overflow the RNS bases of {self._name}")
        return bound


def _as_multiple(a: Node) -> tuple[Node, int]:
    """x and f such that the wide node is f * x. A reduction multiplies by f at no cost."""
    if a.op == "add":
        left, right = a.operands
        x, f = _as_multiple(left)
        y, g = (x, f) if right is left else _as_multiple(right)
        if x is y:
            return x, f + g
    return a, 1
