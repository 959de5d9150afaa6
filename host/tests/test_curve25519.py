"""X25519, X448 and Ed25519 on simulated engines, against `cryptography`."""

import random
from dataclasses import replace

import pytest

from curvebench import programs, rtl
from curvebench.curves import edwards, named
from curvebench.curves.edwards import BASE, L, P
from curvebench.curves.montgomery import X448, X25519
from curvebench.device import Device
from curvebench.errors import CurveBenchError
from curvebench.ops import batch, eddsa, xdh
from curvebench.programs import ProgramChoice
from support import curve25519 as theirs
from support.programs import described

FAST = "redundant1-x4-256"
TARGETED = (FAST, "redundant2-x1-256", "qpipe-x1-256")
OTHERS = ("rns-x1-256", "rns-classic-x1-256", "qpipe-x1-256-nodiv", "redundant3-x1-256", "lut8-x3-256")
OTHERS += (
    "ssmm-x4-256",
    "ssmm-csa-x4-256",
    "ssmm-pre-x1-256",
    "mmm-x1-256",
    "imm-x1-256",
    "ssmm-word-x1-256",
)
WIDE = ("qpipe-x1-521", "redundant3-x1-521", "rns-x1-521", "smallest-521")
PLAIN, RANDOM, PROTECTED = ProgramChoice(), ProgramChoice(randomise=True), ProgramChoice(protect=True)
CHOICES = pytest.mark.parametrize("choice", [PLAIN, RANDOM, PROTECTED], ids=["plain", "random", "protected"])


def opened(engine):
    return Device.open(rtl.engine(engine))


@pytest.fixture(scope="module")
def device():
    with opened(FAST) as device:
        yield device


def answers(device, operations, modulus=P, **options):
    """Each value or error code. All that ran took one number of cycles, and a rejection twice that."""
    results = batch.run(device, [batch.Request(steps, modulus) for steps in operations], **options)
    ran = [done for done in results if isinstance(done, batch.Done)]
    assert len({done.cycles / (2 if done.value is False else 1) for done in ran}) <= 1
    return [done.code if isinstance(done, CurveBenchError) else done.value for done in results]


def check_exchanges(device, curve, choice, cases, **options):
    got = answers(device, [xdh.exchange(curve, choice, k, u) for k, u in cases], curve.p, **options)
    assert got == [theirs.their_secret(curve, k, u) for k, u in cases]


def check_signatures(device, choice, cases):
    got = answers(device, [eddsa.sign(choice, seed, message) for seed, message in cases])
    assert got == [theirs.their_signature(seed, message) for seed, message in cases]


def check_verdicts(device, cases):
    got = answers(device, [eddsa.verify(*case[:3]) for case in cases.values()])
    assert dict(zip(cases, got, strict=True)) == {name: case[3] for name, case in cases.items()}


def drawn(count, size=32):
    rng = random.Random(25519)
    return [(rng.randbytes(size), rng.randbytes(size)) for _ in range(count)]


def test_x25519_on_small_orders_the_twist_and_unreduced_inputs(device):
    check_exchanges(device, X25519, PLAIN, theirs.odd_exchanges(X25519) + drawn(2))


def test_protected_x25519(device):
    check_exchanges(device, X25519, PROTECTED, theirs.odd_exchanges(X25519)[::5])


def test_two_exchanges_share_an_engine_without_mixing_their_flags():
    cases = [*drawn(1), (bytes(32), bytes(32)), (bytes(32), bytes(32)), *drawn(1)]
    with opened("redundant2-x1-256") as device:
        check_exchanges(device, X25519, PLAIN, cases, interleave=True)


def test_x448_needs_a_wide_engine(device):
    assert answers(device, [xdh.exchange(X448, PLAIN, bytes(56), X448.base)], X448.p) == ["too-wide"]


def test_x448():
    with opened(WIDE[0]) as device:
        check_exchanges(device, X448, PLAIN, theirs.odd_exchanges(X448)[-1:] + drawn(1, 56))


@CHOICES
def test_signatures_are_those_of_openssl(device, choice):
    check_signatures(device, choice, [(bytes(32), b""), *drawn(1)])


@pytest.mark.parametrize("choice", [PLAIN, pytest.param(PROTECTED, marks=pytest.mark.full)])
def test_multiples_of_the_base_at_the_ends_of_the_range(device, choice):
    scalars = (0, 1, 2, L - 1, L, (L + 1) // 2)
    outcomes = device.run([programs.eddsa.multiply_base(choice, k) for k in scalars])
    assert [outcome.values for outcome in outcomes] == [edwards.multiply(k, BASE) for k in scalars]


def test_the_stated_rules_are_those_of_openssl():
    for name, (*case, valid) in theirs.odd_signatures().items():
        assert theirs.their_verdict(*case) == valid, name


def test_verification_follows_the_stated_rules(device):
    check_verdicts(device, theirs.odd_signatures())


def test_the_engine_names_what_is_wrong_with_a_signature(device):
    cases = [theirs.odd_signatures()[name] for name in ("S + L", "A off the curve")]
    outcomes = device.run([programs.eddsa.verification(public, signed, 1) for public, _, signed, _ in cases])
    assert [outcome.status for outcome in outcomes] == [{"out-of-range"}, {"off-curve"}]


@pytest.mark.parametrize(
    "task", [programs.xdh.exchange(X25519, PLAIN, 1 << 254, 9), programs.eddsa.response(PLAIN, 3, 5, 7)]
)
def test_an_input_that_differs_from_its_copy_fails_the_job(device, task):
    damaged = replace(task, inputs=(task.inputs[0] ^ 2, *task.inputs[1:]))
    (refusal,), (outcome,) = device.run([damaged]), device.run([task])
    assert "failed a check of its own" in refusal.message
    assert not outcome.status


def test_a_protected_response_gets_new_operands_every_time_and_the_same_result(device):
    r, h, a = 11, 12, 13
    tasks = [programs.eddsa.response(PROTECTED, r, h, a) for _ in range(2)]
    assert len({r, h, a, *tasks[0].inputs, *tasks[1].inputs}) == 3 + 2 * 4
    assert [outcome.values for outcome in device.run(tasks)] == [(r + h * a,)] * 2


def test_a_protected_program_is_given_new_digits_every_time():
    for task in (
        programs.xdh.exchange(X25519, PROTECTED, 1 << 254, 9),
        programs.eddsa.multiply_base(PROTECTED, 1),
    ):
        program = task.kernel.compile(described(FAST))
        assert program.constant_time
        assert program.digits(task.scalar) != program.digits(task.scalar)


@pytest.mark.parametrize(
    "name", [FAST, *(pytest.param(name, marks=pytest.mark.full) for name in TARGETED[1:])]
)
def test_cycles_against_a_multiplication_on_p256(name):
    def cycles(task):
        program = task.kernel.compile(described(name))
        return program.cycles(program.digits(task.scalar))

    p256 = named("P-256")
    unit = cycles(programs.multiply(p256, PLAIN, 5, *p256.generator))
    assert cycles(programs.xdh.exchange(X25519, PLAIN, 1 << 254, 9)) <= unit
    assert cycles(programs.eddsa.verification(bytes(32), bytes(64), 1)) <= 1.6 * unit


@pytest.mark.full
@pytest.mark.parametrize("name", [*TARGETED[1:], *OTHERS, *WIDE])
def test_every_engine(name):
    odd = theirs.odd_signatures()
    with opened(name) as device:
        for choice in (PLAIN, PROTECTED):
            check_exchanges(device, X25519, choice, theirs.odd_exchanges(X25519)[4:8:3])
            check_signatures(device, choice, drawn(1))
        check_verdicts(device, {case: odd[case] for case in ("mixed A, R cancels it", "-R", "S + L")})


@pytest.mark.full
@pytest.mark.parametrize("name", WIDE)
def test_x448_on_small_orders_the_twist_and_unreduced_inputs(name):
    with opened(name) as device:
        check_exchanges(device, X448, PLAIN, theirs.odd_exchanges(X448))
        check_exchanges(device, X448, PROTECTED, drawn(1, 56))


@pytest.mark.parametrize("step", [256, pytest.param(1, marks=pytest.mark.full)])
def test_bernsteins_vectors(device, step):
    vectors = list(theirs.bernstein_vectors())[::step]
    signed = answers(device, [eddsa.sign(PLAIN, seed, message) for seed, _, message, _ in vectors])
    assert signed == [(public, signature) for _, public, _, signature in vectors]
    assert answers(device, [eddsa.verify(*vector[1:]) for vector in vectors]) == [True] * len(vectors)
