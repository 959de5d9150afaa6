"""Ed25519's verification in one job, by OpenSSL's rules: docs/curve25519.md states them.

S * B - h * A shares its doublings. Each digit holds a signed window of S in its first byte and one of h
in its second. A window may be 0 and h is written exactly, since A's order need not divide L.

A field has no parity, so the sign of the key's x is judged modulo L: see `_sign_is`.
"""

from functools import cache, partial
from itertools import accumulate, repeat

from curvebench.compiler import Builder, Candidate, Condition, EngineInfo, Number, Numbers, Value, Values
from curvebench.compiler.recoding import Run, Tap
from curvebench.compiler.terms import Term, scalar
from curvebench.curves import edwards
from curvebench.curves.edwards import ROOT_OF_MINUS_ONE, D, L, P
from curvebench.programs.digits import NEGATIVE
from curvebench.programs.eddsa import extended

_WIDTHS = 5, 2
"""Of a window. The second is for a small register file."""


def candidates(_engine: EngineInfo) -> list[Candidate]:
    labels = {"coords": "extended", "method": "window"}
    return [
        Candidate({**labels, "variant": f"two {bits}-bit windows"}, partial(_write, bits)) for bits in _WIDTHS
    ]


def _write(width: int, b: Builder) -> None:
    """Outputs the point that R should encode, and the key as it was used. R itself never enters."""
    key_sign, key_y, s = b.take_numbers(3)
    b.phase("decompress")
    root, on_curve = _root(b, b.enter(key_y))
    b.report("off-curve", on_curve, when=False)
    key_x = b.canonical((root, root * ((P + 1) // 2)))

    b.use_modulus(L)
    b.report("out-of-range", *b.in_range((s,)), when=False)
    is_key = _sign_is(b, key_x, key_sign)

    b.use_modulus(P)
    root = b.enter(key_x[0])
    x, y = b.select(is_key, -root, root), b.enter(key_y)
    *total, every_z = _combination(b, width, x, y)
    b.phase("to affine")
    point = extended.affine(tuple(total))

    b.phase("check and output")
    rx, ry, *_ = b.give_outputs((*point, -x, y + extended.residual(x, y)))
    error = b.select(b.is_zero(every_z), b.constant(1), extended.residual(rx, ry))
    b.insist(b.is_zero(b.select(on_curve, error, b.constant(0))))


def _root(b: Builder, y: Value) -> tuple[Value, Condition]:
    """An x of either sign, and whether it puts (x, y) on the curve (RFC 8032, 5.1.3)."""
    u, v = y * y - 1, D * (y * y) + 1
    x = u * b.power(u * v, (P - 5) // 8)
    square = v * (x * x)
    return b.select(b.is_zero(square - u), x, ROOT_OF_MINUS_ONE * x), b.is_zero(square - u, square + u)


def _sign_is(b: Builder, x_and_half: Numbers, sign: Number) -> Condition:
    """As integers, twice the half is x if x is even, and x + p if it is odd. L does not divide p."""
    x, half = map(b.enter, x_and_half)
    return b.is_zero(half + half - x - P * b.enter(sign))


def _combination(b: Builder, width: int, x: Value, y: Value) -> Values:
    """S * B + h * (x, y), and the product of every Z that was doubled.

    No point of the curve has Z = 0. A fault that gives it one can leave the neutral point two doublings
    later, and the sum would then be of the last windows alone, which a forger can foresee.
    """
    b.phase("table")
    one, rows, windows = b.constant(1), (1 << width - 1) + 1, L.bit_length() // width + 1
    addend = extended.prepare(extended.lift(x, y, one))
    of_base = b.constant_table(_multiples_of_base(rows))
    of_key = b.tabulate(rows, extended.neutral(one), lambda p: extended.add(p, addend), extended.prepare)

    def window(state: Values) -> Values:
        total, every_z = state[:3], state[3]
        for _ in range(width):
            every_z *= total[2]
            total = extended.double(total)
        plus, minus, t, z = b.look_up(of_key, byte=1)
        signed = b.select_all(b.digit_bit(NEGATIVE, byte=1), (minus, plus, -t), (plus, minus, t))
        total = extended.add(total, (*signed, z))
        total = extended.add(total, extended.from_row(b, b.look_up(of_base), b.digit_bit(NEGATIVE)))
        return *total[:3], every_z

    b.phase("main loop")
    digits = Run(windows, _taps(0, width, windows) + _taps(1, width, windows))
    return b.loop(windows, digits, (*extended.neutral(one)[:3], one), window)


@cache
def _multiples_of_base(rows: int) -> list[tuple[int, int, int]]:
    multiples = accumulate(repeat(edwards.BASE, rows - 1), edwards.add, initial=edwards.NEUTRAL)
    return list(map(extended.row, multiples))


def _taps(byte: int, width: int, windows: int) -> list[Tap[Term]]:
    """That scalar's signed windows, the highest first. Their sizes are found all at once."""
    half, ones = 1 << width - 1, sum(1 << width * i for i in range(windows))
    offset = scalar(L, byte) + half * ones
    negative = ones - (offset >> width - 1 & ones)
    low = offset & (half - 1) * ones
    sizes = low + negative * half - (low & negative * (half - 1)) * 2
    top = width * (windows - 1)
    bits = [Tap(sizes, 1 << 8 * byte + bit, top + bit, -width) for bit in range(width)]
    return [*bits, Tap(negative, 1 << 8 * byte + NEGATIVE, top, -width)]
