"""The Cox-Rower engines: the cases that every engine must pass, and those that only residues raise."""

import operator
import random
from itertools import product
from math import prod

import pytest

from curvebench import curves, programs, rns_bases, rtl
from curvebench.compiler.recoding import fixed
from curvebench.device import Device
from curvebench.programs import ProgramChoice
from curvebench.programs.kernel import Kernel
from curvebench.programs.task import Task
from support import tiny
from support.bluespec import needs_bsc
from support.programs import CHOICES, check_products, described, edge_scalars, label, multiplication

NARROW, CLASSIC, WIDE = "rns-x1-256", "rns-classic-x1-256", "rns-x1-521"
SAMPLED = [ProgramChoice("jacobian", "window"), ProgramChoice("hamburg"), ProgramChoice("coz")]
full = pytest.mark.full


@pytest.fixture(scope="module")
def device(request):
    with Device.open(rtl.engine(request.param)) as opened:
        yield opened


def on(*engines):
    return pytest.mark.parametrize("device", engines, indirect=True)


def slow(*values):
    return pytest.param(*values, marks=full)


def values(outcomes):
    return [outcome if isinstance(outcome, Exception) else outcome.values for outcome in outcomes]


@pytest.mark.parametrize("name", [NARROW, CLASSIC, WIDE])
def test_a_reduction_takes_2n_plus_3_cycles_of_the_rowers(name):
    engine = described(name)
    assert engine.ops["reduce"].interval == 2 * engine.parameters["rowers"] + 3


@pytest.mark.parametrize(
    ("name", "curve", "limit"),
    [(NARROW, "P-256", 150_000), slow(NARROW, "brainpoolP256r1", 150_000), slow(WIDE, "P-521", 520_000)],
)
def test_cycles_beat_the_paper(name, curve, limit):
    assert multiplication(curves.named(curve), ProgramChoice(), described(name)).cycles() <= limit


@on(NARROW, slow(CLASSIC))
@pytest.mark.parametrize(
    "choice", [c if c in SAMPLED[:1] or c.coords == "hamburg" else slow(c) for c in CHOICES], ids=label
)
def test_every_scalar_and_every_point_of_tiny_curves(device, choice):
    for curve in tiny.CURVES:
        points = tiny.subgroup(curve)
        cases = [(k, min(points)) for k in range(curve.n + 1)] + list(enumerate(points, start=3))
        check_products(device, curve, choice, cases)


@on(NARROW, slow(WIDE))
def test_every_program(device):
    curve = tiny.BY_NAME["general"]
    for choice in CHOICES:
        check_products(device, curve, choice, [(0, curve.generator), (13, curve.generator)])


@on(NARROW, slow(CLASSIC))
@pytest.mark.parametrize("name", ["P-256", slow("secp256k1"), slow("brainpoolP256r1")])
@pytest.mark.parametrize("choice", [ProgramChoice(), *map(slow, SAMPLED)], ids=label)
def test_edge_scalars_in_constant_time(device, name, choice):
    curve = curves.named(name)
    check_products(device, curve, choice, [(k, curve.generator) for k in edge_scalars(curve.n)])


@full
@on(WIDE)
@pytest.mark.parametrize("choice", [c for c in CHOICES if c.coords != "affine"], ids=label)
def test_every_program_where_the_bases_are_tightest(device, choice):
    curve = curves.named("P-521")
    scalars = [curve.n - 1, random.Random(521).randrange(curve.n)]
    check_products(device, curve, choice, [(k, curve.generator) for k in scalars])


@full
@needs_bsc
@on("rns16-x1-521")
def test_521_bits_work_at_radix_16(device):
    curve = curves.named("P-521")
    assert device.engines[0].parameters["radix"] == 16
    check_products(device, curve, ProgramChoice(), [(k, curve.generator) for k in (1, 3**300, curve.n - 1)])


def awkward_moduli(engine):
    """The smallest, the largest, and ones with factors in the usual first base."""
    usual = rns_bases.design(engine.bits, engine.parameters["radix"], classic=False)
    return [
        3,
        15,
        usual.first[0],
        prod(usual.first[:-1]),
        prod(usual.first[:7] + usual.second[:7]),
        2**engine.bits - 1,
    ]


@on(NARROW, slow(CLASSIC), slow(WIDE))
def test_field_operations_on_awkward_moduli(device):
    for m in awkward_moduli(device.engines[0]):
        pairs = list(product((0, 1, m // 2, m - 1), repeat=2))
        for op in ("mul", "add", "sub"):
            outcomes = device.run([programs.field(op, m, a, b) for a, b in pairs])
            assert values(outcomes) == [(getattr(operator, op)(a, b) % m,) for a, b in pairs], (op, m)


@on(NARROW)
@pytest.mark.parametrize("m", [3, 2**255 - 19])
def test_any_number_of_the_engines_width_enters(device, m):
    top = 2**256 - 1
    outcomes = device.run([programs.congruent(m, top, r) for r in (top % m, (top + 1) % m)])
    assert [outcome.status for outcome in outcomes] == [{"equal"}, set()]


def tangle(terms, seed, modulus=None):
    """Products, and sums of them that grow, in either direction, past what any base could hold."""
    rng = random.Random(seed)
    terms = list(terms)
    for _ in range(40):
        op = rng.choice([operator.mul, operator.add, operator.sub, operator.sub])
        value = op(rng.choice(terms[-4:]), rng.choice(terms))
        for _ in range(rng.choice([0, 0, 1, 2, 5, 11])):
            value = value + value
        terms.append(value % modulus if modulus else value)
    return tuple(terms[-4:])


def write_tangle(b, seed):
    b.give_outputs(tangle(b.take_inputs(3), seed))


@on(NARROW, slow(CLASSIC), slow(WIDE))
def test_sums_of_any_size_are_reduced_in_time(device):
    m = 2 ** device.engines[0].bits - 1
    for seed in range(12):
        rng = random.Random(seed)
        rows = [(m - 1,) * 3, *(tuple(rng.randrange(m) for _ in range(3)) for _ in range(5))]
        outcomes = device.run([Task(Kernel.of(m, "m", write_tangle, seed), row) for row in rows])
        assert values(outcomes) == [tangle(row, seed, m) for row in rows], seed


def reductions(formula):
    """Those of a loop whose body is the formula."""

    def write(b):
        state = b.take_inputs(4)
        b.phase("body")
        b.loop(9, fixed([]), state, lambda values: formula(*values))
        b.phase("rest")

    blocks = Kernel.of(curves.named("P-256").p, "p", write).compile(described(NARROW)).blocks
    (body,) = (
        block
        for block in blocks
        if block.phase == "body" and any(placed.op == "product" for placed in block.operations)
    )
    return sum(placed.op == "reduce" for placed in body.operations)


@pytest.mark.parametrize(
    ("formula", "count"),
    [
        (lambda a, b, c, d: (a * b + 3 * (c * d) - a * c + d, a, b, c), 1),
        (lambda a, b, c, d: (a * b, c * d, a * b - c * d, c), 2),
        (lambda a, b, c, d: (a * b - c * d, c * d, a * b, c), 2),
    ],
    ids=["one sum", "parts first", "sum first"],
)
def test_a_sum_of_products_costs_one_reduction(formula, count):
    assert reductions(formula) == count
