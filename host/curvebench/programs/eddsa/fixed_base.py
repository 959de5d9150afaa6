"""k * B for a secret k: a signed comb on resident tables."""

from functools import cache, partial

from curvebench.compiler import Builder, Candidate, EngineInfo, Value, Values
from curvebench.curves import edwards
from curvebench.curves.edwards import L, P
from curvebench.programs.digits import NEGATIVE
from curvebench.programs.eddsa import extended
from curvebench.programs.methods.comb import Comb

_COMBS = (6, 2), (4, 1)
"""Teeth and tables. The second is for a small register file."""


def candidates(_engine: EngineInfo, randomise: bool, protect: bool) -> list[Candidate]:
    return [
        Candidate(
            {"coords": "extended", "method": "comb", "variant": comb.name}, partial(_write, comb, randomise)
        )
        for comb in (Comb(L, teeth, tables, protect) for teeth, tables in _COMBS)
    ]


def _write(comb: Comb, randomise: bool, b: Builder) -> None:
    x, y, z = _multiply(comb, b, b.take_inputs(1)[0] if randomise else b.constant(1))
    b.phase("to affine")
    inverse = 1 / z
    if comb.blinded:  # The result stays out of the phases whose leakage is tested.
        b.phase("check and output")
    result = x * inverse, y * inverse
    b.phase("check and output")
    b.insist(b.is_zero(extended.residual(*b.give_outputs(result))))


def _multiply(comb: Comb, b: Builder, scale: Value) -> Values:
    tables = [b.constant_table(rows) for rows in _tables(comb)]

    def column(total: Values) -> Values:
        total = extended.double(total)
        for i, table in enumerate(tables):
            if i:
                b.advance()
            total = extended.add(total, extended.from_row(b, b.look_up(table), b.digit_bit(NEGATIVE)))
        return total[:3]

    b.phase("main loop")
    return b.loop(comb.spacing, comb.digits, extended.neutral(scale)[:3], column)


@cache
def _tables(comb: Comb) -> list[list[tuple[int, int, int]]]:
    tables = comb.entries(edwards.BASE, edwards.add, lambda point: (P - point[0], point[1]))
    return [list(map(extended.row, points)) for points in tables]
