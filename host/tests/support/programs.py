"""Every program, and a check of one against the oracle."""

from dataclasses import replace

from curvebench import programs, rtl
from curvebench.compiler import EngineInfo
from curvebench.curves import reference
from curvebench.device import Outcome
from curvebench.programs import COORDS, METHODS, ProgramChoice
from curvebench.programs.methods import LADDERS

CHOICES = [
    ProgramChoice(coords, method)
    for coords in COORDS
    for method in METHODS
    if coords not in LADDERS or method == "ladder"
]


def label(choice):
    return " ".join(
        filter(None, (choice.coords, choice.method, choice.variant, choice.randomise and "random"))
    )


def _last_digit(k, n, width):
    sign, odd = (1, k) if k % 2 else (-1, n - k)
    return sign * (odd % (2 << width) - (1 << width))


def edge_scalars(n):
    """Where ladders and windows meet infinity, and where a window's last addition is a doubling."""
    doubled_digits = (2 * digit % n for digit in range(-31, 32, 2))
    twice = [k for k in doubled_digits for w in (4, 5) if (k - 2 * _last_digit(k, n, w)) % n == 0]
    return [0, 1, 2, n - 2, n - 1, n + 1, (n - 1) // 2, (1 << n.bit_length()) - n, *dict.fromkeys(twice)]


def ecdsa(curve, e, d, k):
    """r and s in plain integers, even where they are 0."""
    r = reference.multiply(curve, k, curve.generator)[0] % curve.n
    return r, (e + r * d) * pow(k, -1, curve.n) % curve.n


def answer(values, status=()):
    """What a faulty engine might say."""
    return Outcome(values, frozenset(status), 1, "an engine")


def described(name):
    return EngineInfo.parse(rtl.engine_rtl(rtl.engine(name).engines[0]).descriptions[0])


def with_constants(program, changed):
    """The same program, with other elements in these registers."""
    segments = tuple(
        segment._replace(
            elements=tuple(changed.get(at, old) for at, old in enumerate(segment.elements, first))
        )
        for first, segment in zip(program.places, program.segments, strict=True)
    )
    return replace(program, segments=segments)


def multiplication(curve, choice, engine):
    """The program that k * P runs on an engine."""
    return programs.multiply(curve, choice, 1, *curve.generator).kernel.compile(engine)


def check_products(device, curve, choice, cases):
    """Runs k * point for each (k, point), and checks results and constant time."""
    outcomes = device.run([programs.multiply(curve, choice, k, *point) for k, point in cases])
    for (k, point), outcome in zip(cases, outcomes, strict=True):
        if isinstance(outcome, Exception):
            raise outcome
        expected = reference.multiply(curve, k, point)
        wanted = ((0, 0), {"infinity"}) if expected is None else (expected, set())
        assert (outcome.values, outcome.status) == wanted, f"{label(choice)} on {curve.name}: {k} * {point}"
    if choice.constant_time:
        assert len({outcome.cycles for outcome in outcomes}) == 1, f"{label(choice)} on {curve.name}"
    return outcomes
