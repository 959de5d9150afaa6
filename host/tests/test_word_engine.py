"""The word-serial engines: the cases that every engine must pass, and those that only words raise."""

import operator
import random
from itertools import product

import pytest

from curvebench import curves, programs, rtl
from curvebench.attacks.probe import Probe, build
from curvebench.bench import cases
from curvebench.compiler import Builder, assemble, isa
from curvebench.compiler.recoding import fixed
from curvebench.curves import reference
from curvebench.device import Device
from curvebench.ops import batch
from curvebench.programs import ProgramChoice
from curvebench.programs.kernel import Kernel
from curvebench.programs.task import Task
from support import tiny, vectors
from support.command import curvebench, run
from support.programs import CHOICES, check_products, described, ecdsa, label, multiplication

SMALLEST, SSMM = "smallest-521", "ssmm-word-x1-256"
NIST = ("P-256", "P-384", "P-521")
full = pytest.mark.full


@pytest.fixture(scope="module", params=[SMALLEST, SSMM])
def device(request):
    with Device.open(rtl.engine(request.param)) as opened:
        yield opened


@pytest.fixture(scope="module")
def smallest():
    with Device.open(rtl.engine(SMALLEST)) as opened:
        yield opened


def values(device, modulus, write, *jobs):
    outcomes = device.run([Task(Kernel.of(modulus, "m", write), inputs) for inputs in jobs])
    return [outcome.values for outcome in outcomes]


def test_field_operations_on_both_sides_of_each_word_boundary(device):
    """With 17 bits of headroom, a modulus of 32 k + 14 bits is the last that needs no further word."""
    widths = [bits for bits in (2, 206, 207, 238, 239, 256, 494, 495, 521) if bits <= device.engines[0].bits]
    for m in (m for bits in widths for m in {2**bits - 1, 2 ** (bits - 1) + 1}):
        pairs = [*product((0, 1, m - 1), repeat=2), (m // 3, m // 2 + 1)]
        for op in ("mul", "add", "sub"):
            outcomes = device.run([programs.field(op, m, a, b) for a, b in pairs])
            assert [o.values for o in outcomes] == [(getattr(operator, op)(a, b) % m,) for a, b in pairs]


def test_cycles_follow_the_curves_width():
    engine = described(SMALLEST)
    assert [engine.modulo(curves.named(name).p).mul_latency for name in NIST] == [181, 361, 605]
    cycles = [multiplication(curves.named(name), ProgramChoice(), engine).cycles() for name in NIST]
    assert 2.5 * cycles[0] < cycles[1] < cycles[2] / 2


@pytest.mark.parametrize("m", [3, 2**255 - 19])
def test_any_number_of_the_engines_width_enters(device, m):
    top = 2 ** device.engines[0].bits - 1
    outcomes = device.run([programs.congruent(m, top, r) for r in (top % m, (top + 1) % m)])
    assert [outcome.status for outcome in outcomes] == [{"equal"}, set()]


def test_a_key_that_is_only_congruent_to_a_point_is_out_of_range(smallest):
    """What makes it so lies in words that no product modulo p reads."""
    curve = tiny.COMBED
    outcomes = smallest.run(
        [
            programs.ecdh(curve, ProgramChoice(), 5, curve.gx + (curve.p << shift), curve.gy)
            for shift in (0, 500)
        ]
    )
    assert all("out-of-range" in outcome.status for outcome in outcomes)


def match_behind_a_square(b):
    x, y = b.take_inputs(2)
    b.phase("one block")
    b.give_outputs((x * x, b.select(b.is_zero(y), b.constant(1), b.constant(2))))


def test_a_match_is_not_set_by_the_equal_operands_of_the_operation_before(device):
    assert values(device, 101, match_behind_a_square, (7, 3), (7, 0)) == [(49, 2), (49, 1)]


WIDE, NARROW = 2**521 - 1, 2**127 - 1


def product_before_a_narrower_modulus(b):
    x, y = b.take_inputs(2)
    (kept,) = b.canonical((x * y,))
    b.use_modulus(NARROW)
    b.give_numbers((kept, *b.canonical((b.enter(kept),))))


def test_a_result_is_written_whole_although_the_next_modulus_has_fewer_words(smallest):
    x, y = 3**300, 5**200
    exact = x * y % WIDE
    assert values(smallest, WIDE, product_before_a_narrower_modulus, (x, y)) == [(exact, exact % NARROW)]


def horner(b):
    """Reads a number back from its windows, the highest of which reaches beyond the engine's width."""
    (number,), count = b.take_numbers(1), b.engine.bits // 3 + 1
    table = b.constant_table([(2 * i + 1,) for i in range(4)])

    def step(total):
        (size,) = b.look_up(table)
        return (8 * total[0] + b.select(b.digit_bit(5), -size, size),)

    b.give_outputs(b.windows((number, number), count, (b.constant(0),), step))


def test_the_engine_makes_digits_from_every_window_of_a_number(device):
    bits = device.engines[0].bits
    numbers = random.Random(1).getrandbits(bits), 2**bits - 1
    recoded = [((2 * each + 1 - 8 ** (bits // 3 + 1)) % NARROW,) for each in numbers]
    assert values(device, NARROW, horner, *zip(numbers)) == recoded


def chain(b):
    """It has more variables than the engine has registers, and `x` is wanted in every loop."""
    x, total = b.take_inputs(2)
    for _ in range(100):
        (total,) = b.loop(2, fixed([0, 0]), (total,), lambda state: (state[0] * x + 1,))
    b.give_outputs((total,))


def test_variables_take_turns_in_a_register_where_they_must(smallest):
    b = Builder(smallest.engines[0], NARROW)
    chain(b)
    b.finish()
    with pytest.raises(isa.TooLargeError, match="more registers"):
        assemble(b, {})
    exact = (7 * 3**200 + (3**200 - 1) // 2) % NARROW
    assert values(smallest, NARROW, chain, (3, 7)) == [(exact,)]


@pytest.mark.parametrize(
    "choice", [c if c.coords == "hamburg" else pytest.param(c, marks=full) for c in CHOICES], ids=label
)
def test_every_scalar_of_a_tiny_curve(device, choice):
    curve = tiny.BY_NAME["general"]
    check_products(device, curve, choice, [(k, curve.generator) for k in range(curve.n + 1)])


def test_verification_meets_its_special_cases_on_a_tiny_curve(device):
    curve, rng = tiny.ROOMY, random.Random(0)
    drawn = [[rng.randrange(1, curve.n) for _ in range(3)] for _ in range(12)]
    signed = [
        (e, *ecdsa(curve, e, d, k), *reference.multiply(curve, d, curve.generator)) for e, d, k in drawn
    ]
    outcomes = device.run([programs.verify(curve, *each) for each in signed if all(each[1:3])])
    assert [outcome.status for outcome in outcomes] == [set()] * len(outcomes)
    assert len({outcome.cycles for outcome in outcomes}) == 2  # With the second loop, and without.


@pytest.mark.parametrize(
    ("op", "curve"),
    [
        *((op, "P-256") for op in ("sign", "verify")),
        *(
            pytest.param(op, name, marks=full)
            for op in ("keygen", "ecdh", "sign", "verify")
            for name in NIST[1:]
        ),
        *(
            pytest.param(op, "P-256", marks=full)
            for op in ("x25519", "x448", "ed25519-sign", "ed25519-verify")
        ),
    ],
)
def test_each_operation_runs_protected_and_with_no_fallback(smallest, op, curve):
    secret = not op.endswith("verify")
    case = next(cases.of(op, curves.named(curve), ProgramChoice(protect=secret), 0))
    (done,) = batch.run(smallest, [batch.Request(case.steps(), case.modulus)])
    assert (done.value, done.fallback) == (case.oracle(), False)


@full
@pytest.mark.parametrize("curve", NIST)
@pytest.mark.parametrize(
    ("name", "op", "fields"),
    [
        ("cdh", "ecdh", ["x"]),
        ("keypair", "mul", ["x", "y"]),
        ("pkv", "validate", ["valid"]),
        ("sigver", "verify", ["valid"]),
    ],
)
def test_nist_vectors(curve, name, op, fields):
    """Eight of each, spread over the file, or all six where it has no more."""
    rows = [row for row in vectors.shared(name)["vectors"] if curves.named(row["curve"]).name == curve]
    rows = rows[:: max(1, len(rows) // 8)][:8]
    assert len(rows) == (6 if name in ("keypair", "pkv") else 8)
    answers = run(op, rows, on=SMALLEST).rows
    assert [[row[field] for field in fields] for row in answers] == [[row[f] for f in fields] for row in rows]


@full
@pytest.mark.parametrize(("op", "trials"), [("sign", 120), ("validate", 1000)])
def test_no_flip_gives_a_wrong_value(op, trials):
    (found,) = curvebench("faults", "--engine", SMALLEST, "--op", op, "--trials", trials, "--json").rows
    assert found["wrong_flips"] == found["hung_flips"] == []
    assert found["right"] and found["refused"]


def test_the_wipe_ends_whatever_is_named_as_its_last_register():
    curve = curves.named("secp160r1")
    task = programs.field("add", curve.p, 2, 3)
    with Probe(build(rtl.engine(SMALLEST))) as probe:
        (last,) = (store for store in probe.stores if store.name.endswith("receiver_secrets"))
        for bit in range(last.bits):
            probe.restart()
            probe.device.prepare(task)
            probe.begin(100_000)
            probe.order("flip", 5, last.index, 0, bit)
            outcomes = [probe.device.run([task])[0] for _ in range(2)]
            assert not probe.wire.hung, bit
            assert [outcome.values for outcome in outcomes] == [(5,), (5,)]


def test_there_is_one_lane_and_no_divider():
    assert str(rtl.engine("word-x1-521-nodiv").engines[0]) == "word-x1-521"
    ran = curvebench("bench", "--engine", "word-x2-521")
    assert ran.status == 2 and "a word-serial engine has one lane" in ran.err
