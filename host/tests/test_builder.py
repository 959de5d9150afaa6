"""What a program can ask of an engine besides arithmetic, on each kind of datapath."""

import random

import pytest

from curvebench import rtl
from curvebench.compiler import Builder, assemble, terms
from curvebench.compiler.recoding import Run, Tap, digit, fixed
from curvebench.device import Device
from curvebench.errors import CurveBenchError
from curvebench.programs.kernel import Kernel
from curvebench.programs.task import Task
from support.programs import described

P, N = 2**127 - 1, 2**89 - 1


@pytest.fixture(
    scope="module",
    params=["qpipe-x1-256", "redundant2-x1-256", "fastest-256", "leanest-256", "lut8-x3-256", "rns-x1-256"],
)
def device(request):
    with Device.open(rtl.engine(request.param)) as opened:
        yield opened


def run(device, write, *jobs, **options):
    kernel = Kernel.of(P, "p", write)
    return device.run([Task(kernel, inputs, scalar) for inputs, scalar in jobs], **options)


def two_moduli(b):
    x, y = b.take_numbers(2)
    (product,) = b.canonical((b.enter(x) * b.enter(y),))
    b.use_modulus(N)
    b.report("small", b.in_range([x])[0], when=True)
    b.give_outputs((b.enter(product) / b.enter(y),))


def test_a_number_outlasts_a_change_of_modulus_and_is_held_to_its_range(device):
    xs, y = (0, N - 1, N, 2**256 - 1), 2**200 + 12345
    outcomes = run(device, two_moduli, *(((x, y), 0) for x in xs))
    assert [(o.values, "small" in o.status) for o in outcomes] == [
        ((x * y % P * pow(y, -1, N) % N,), x < N) for x in xs
    ]


def horner(b):
    """Reads two numbers back from their windows, and then a digit from the host."""
    numbers = b.take_numbers(2)
    table = b.constant_table([(2 * i + 1,) for i in range(16)])

    def step(totals):
        sizes = (b.look_up(table, byte)[0] for byte in range(2))
        digits = (b.select(b.digit_bit(5, byte), -size, size) for byte, size in enumerate(sizes))
        return tuple(32 * total + digit for total, digit in zip(totals, digits, strict=True))

    first, second = b.windows(numbers, 52, (b.constant(0),) * 2, step)
    b.next_digit(digit(Tap(terms.scalar(2), 1 << 6)))
    b.give_outputs(b.select_all(b.digit_bit(6), (second, first), (first, second)))


def test_the_engine_makes_digits_from_its_own_registers(device):
    u, v = random.Random(1).getrandbits(256), 2**256 - 1
    recoded = tuple((2 * each + 1 - 32**52) % P for each in (u, v))
    assert [o.values for o in run(device, horner, ((u, v), 0), ((u, v), 1))] == [recoded, recoded[::-1]]


def branch(b):
    x, y = b.take_inputs(2)
    b.give_outputs(b.when_zero(x, (y,), lambda state: (state[0] * state[0] * y,)))


def test_a_branch_costs_its_cycles_only_when_it_is_taken(device):
    passed, taken = run(device, branch, ((1, 5), 0), ((P, 5), 0))
    assert (passed.values, taken.values) == ((5,), (125,))
    assert passed.cycles < taken.cycles


def insisting(b):
    x, y = b.take_inputs(2)
    (given,) = b.give_outputs((x,))
    b.insist(b.is_zero(given - y))


def test_no_output_leaves_when_a_check_fails_and_the_next_job_is_right(device):
    good, bad, again = run(device, insisting, ((7, 7), 0), ((7, 8), 0), ((9, 9), 0))
    assert isinstance(bad, CurveBenchError)
    assert (good.values, again.values) == ((7,), (9,))


def signs(b):
    """Horner's rule on the scalar's bits, as +1 and -1."""
    (x,) = b.take_inputs(1)
    b.mask(x)

    def step(state):
        return (state[0] * state[0] + b.negate_if(b.digit_bit(5), x),)

    b.give_outputs(b.loop(40, Run(40, [Tap(terms.scalar(2**42), 1 << 5, stride=1)]), (x,), step))


def test_masked_jobs_are_right(device):
    def expected(x, k):
        total = x
        for i in range(40):
            total = (total * total + (-2 * x if k >> i & 1 else 2 * x)) % P
        return (total,)

    jobs = [((3 + i,), 0x9E3779B97F * i) for i in range(4)]
    outcomes = run(device, signs, *jobs)
    assert [o.values for o in outcomes] == [expected(x, k) for (x,), k in jobs]


def test_a_masked_digit_says_nothing_by_any_one_of_its_bits():
    program = Kernel.of(P, "p", signs).compile(described("qpipe-x1-256"))
    rng = random.Random(1)
    for scalar in (0, 2**40 - 1):
        digits = [digit for _ in range(25) for digit in program.digits(scalar, rng)]
        assert all(400 < sum(digit >> bit & 1 for digit in digits) < 600 for bit in range(16))


def powers(b):
    (x,) = b.take_inputs(1)
    for exponent in range(2**500 - 9, 2**500, 2):
        x = b.power(x, exponent)
    b.give_outputs((x,))


def test_powers_run_in_loops_where_straight_lines_do_not_fit():
    with Device.open(rtl.engine("redundant2-x1-256")) as device:
        (outcome,) = run(device, powers, ((3,), 0))
    expected = 3
    for exponent in range(2**500 - 9, 2**500, 2):
        expected = pow(expected, exponent, P)
    assert outcome.values == (expected,)


def test_a_value_cannot_cross_to_another_modulus():
    b = Builder(described("qpipe-x1-256"), P)
    (x,) = b.take_inputs(1)
    b.use_modulus(N)
    with pytest.raises(ValueError, match="another modulus"):
        x * x


def test_every_instruction_has_odd_parity():
    b = Builder(described("qpipe-x1-256"), P)
    branch(b)
    b.finish()
    assert {word.bit_count() % 2 for word in assemble(b, {}).encoded} == {1}


def test_a_compact_program_divides_without_losing_its_digit_once_it_has_the_subroutine():
    b = Builder(described("rns-x1-256"), P, compact=True)
    (x,) = b.loop(2, fixed([0, 0]), b.take_inputs(1), lambda state: (b.constant(1) / state[0],))
    b.next_digit(fixed([0]))
    b.select(b.digit_bit(5), x, b.constant(1) / x)
    assert len(b.parts) == 2
