"""The numbers that a host derives from a job's scalar, as formulas that can be stored: see docs/image.md."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from random import Random
from typing import NamedTuple


class Op(IntEnum):
    CONSTANT = 0
    SCALAR = 1
    RANDOM = 2
    ADD = 3
    SUBTRACT = 4
    MULTIPLY = 5
    AND = 6
    SHIFT = 7
    LESS = 8
    EQUAL = 9
    SELECT = 10

    @property
    def operands(self) -> int:
        return 0 if self <= Op.RANDOM else {Op.SHIFT: 1, Op.SELECT: 3}.get(self, 2)


class Step(NamedTuple):
    """Its operands are the results of earlier steps."""

    op: Op
    operands: tuple[int, ...]
    value: int


@dataclass(frozen=True, eq=False)
class Term:
    """An unsigned number of at most `most`. A difference must not be negative where it is used."""

    op: Op
    operands: tuple["Term", ...]
    most: int
    value: int = 0

    def __add__(self, other: "Term | int") -> "Term":
        return self._with(Op.ADD, other, int.__add__)

    def __sub__(self, other: "Term | int") -> "Term":
        return self._with(Op.SUBTRACT, other, lambda a, _: a)

    def __rsub__(self, other: int) -> "Term":
        return _term(other) - self

    def __mul__(self, other: "Term | int") -> "Term":
        return self._with(Op.MULTIPLY, other, int.__mul__)

    def __and__(self, other: "Term | int") -> "Term":
        return self._with(Op.AND, other, min)

    def __rshift__(self, bits: int) -> "Term":
        return Term(Op.SHIFT, (self,), self.most >> bits, bits)

    def below(self, other: "Term | int") -> "Term":
        return self._with(Op.LESS, other, lambda *_: 1)

    def above(self, other: int) -> "Term":
        return _term(other).below(self)

    def equals(self, other: "Term | int") -> "Term":
        return self._with(Op.EQUAL, other, lambda *_: 1)

    def select(self, a: "Term | int", b: "Term | int") -> "Term":
        """a if this one's lowest bit is set, else b."""
        a, b = _term(a), _term(b)
        return Term(Op.SELECT, (self, a, b), max(a.most, b.most))

    def _with(self, op: Op, other: "Term | int", most: Callable[[int, int], int]) -> "Term":
        other = _term(other)
        return Term(op, (self, other), most(self.most, other.most))


def scalar(limit: int, index: int = 0) -> Term:
    """The job's scalar, or one of its two, which is below `limit`."""
    return Term(Op.SCALAR, (), limit - 1, index)


def drawn(bits: int) -> Term:
    """Random bits, new for each job."""
    return Term(Op.RANDOM, (), (1 << bits) - 1, bits)


def _term(number: Term | int) -> Term:
    return number if isinstance(number, Term) else Term(Op.CONSTANT, (), number, number)


class Listing:
    """Puts terms in the order of their evaluation, equal ones once."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.bits = 1
        self._places: dict[Term, int] = {}

    def place(self, term: Term) -> int:
        if term not in self._places:
            step = Step(term.op, tuple(map(self.place, term.operands)), term.value)
            if term.op is Op.RANDOM or step not in self.steps:
                self.steps.append(step)
            self._places[term] = len(self.steps) - 1 if term.op is Op.RANDOM else self.steps.index(step)
            self.bits = max(self.bits, term.most.bit_length())
        return self._places[term]


def evaluate(steps: Sequence[Step], bits: int, scalars: Sequence[int], rng: Random) -> list[int]:
    """Each step's result, modulo 2^bits."""
    numbers: list[int] = []
    for op, operands, value in steps:
        a, b, c, *_ = *(numbers[i] for i in operands), 0, 0, 0
        numbers.append(_result(op, a, b, c, value, scalars, rng) & (1 << bits) - 1)
    return numbers


def _result(op: Op, a: int, b: int, c: int, value: int, scalars: Sequence[int], rng: Random) -> int:
    match op:
        case Op.CONSTANT:
            return value
        case Op.SCALAR:
            return scalars[value]
        case Op.RANDOM:
            return rng.getrandbits(value)
        case Op.ADD:
            return a + b
        case Op.SUBTRACT:
            return a - b
        case Op.MULTIPLY:
            return a * b
        case Op.AND:
            return a & b
        case Op.SHIFT:
            return a >> value
        case Op.LESS:
            return int(a < b)
        case Op.EQUAL:
            return int(a == b)
        case Op.SELECT:
            return b if a & 1 else c
