"""u1 * G + u2 * Q by Straus's method, for public scalars that the engine has computed itself.

Both scalars are read in signed windows, and share their Jacobian doublings. The two entries of a
window are added to each other first: that takes no more products, and overlaps the doublings.

An addition of equal or opposite points leaves Z = 0, which then stays. Only in that case is the sum
done again, from the same tables, with the complete law.
"""

from functools import lru_cache

from curvebench.compiler import Builder, EngineInfo, Numbers, Values
from curvebench.curves import Curve, Point, textbook
from curvebench.programs.coordinates.complete import Complete
from curvebench.programs.coordinates.jacobian import Jacobian
from curvebench.programs.digits import NEGATIVE


def suits(engine: EngineInfo, curve: Curve) -> bool:
    """Whether no odd multiple in a table is infinite."""
    return curve.n > 1 << engine.window_bits


def recode(b: Builder, curve: Curve, scalars: Values) -> Numbers:
    """Modulo n: the numbers whose windows stand for these scalars."""
    offset, half = (1 << b.engine.window_bits * _count(b, curve)) - 1, (curve.n + 1) // 2
    return b.canonical(tuple((u + offset) * half for u in scalars))


def scalars(b: Builder, curve: Curve, recoded: Numbers) -> Values:
    """Modulo n: `recode` undone, with none of its constants."""
    middle = ((1 << b.engine.window_bits * _count(b, curve)) - 1) * ((curve.n + 1) // 2)
    return tuple(2 * (b.enter(number) - middle) for number in recoded)


def multiply(b: Builder, curve: Curve, recoded: Numbers, key: Values, *, only_complete: bool) -> Values:
    """Modulo p: the sum in homogeneous coordinates. `only_complete` spends cycles to save words."""
    fast, complete, count = Jacobian(curve), Complete(curve), _count(b, curve)
    bits, rows = b.engine.window_bits, 1 << b.engine.window_bits - 1
    point, one = (*key, b.constant(1)), b.constant(1)

    b.phase("table")
    twice = fast.prepare(fast.double(point))
    tables = (
        b.constant_table(_odd_multiples(curve, rows)),
        b.tabulate(rows, point, lambda row: fast.add(row, twice), fast.prepare),
    )

    def entry(byte: int) -> Values:
        x, y, *rest = b.look_up(tables[byte], byte)
        return (x, b.select(b.digit_bit(NEGATIVE, byte), -y, y), *rest)

    def both() -> Values:
        return fast.add((*entry(0), one), entry(1))

    def step(total: Values) -> Values:
        addend = fast.prepare(both())
        return fast.add(fast.double_often(total, bits), addend)

    def complete_step(total: Values) -> Values:
        x, y, z, _, cube = entry(1)
        return complete.add(
            complete.add_affine(complete.double_often(total, bits), *entry(0)), (x * z, y, cube)
        )

    def again(_: Values) -> Values:
        return b.windows(recoded, count, tuple(map(b.constant, (0, 1, 0))), complete_step)

    b.phase("main loop")
    if only_complete:
        return again(())
    b.window(recoded, count - 1)
    total = b.windows(recoded, count - 1, both(), step)
    b.phase("special cases")
    return b.when_zero(total[2], fast.homogeneous(total), again)


def _count(b: Builder, curve: Curve) -> int:
    return -(-curve.n.bit_length() // b.engine.window_bits)


@lru_cache(maxsize=64)
def _odd_multiples(curve: Curve, rows: int) -> list[Point]:
    multiples = (textbook.multiply(curve, 2 * row + 1, curve.generator) for row in range(rows))
    return list(filter(None, multiples))
