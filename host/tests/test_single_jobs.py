"""Key generation, ECDH, signing and verification, each as one job with its checks in the engine."""

import random
from dataclasses import replace
from itertools import product

import pytest

from curvebench import PrivateKey, curves, programs, rtl
from curvebench.curves import reference
from curvebench.device import Device
from curvebench.errors import CurveBenchError
from curvebench.ops import signatures
from curvebench.programs import ProgramChoice
from curvebench.programs.kernel import Kernel
from curvebench.programs.methods import comb
from support import tiny
from support.programs import CHOICES, answer, described, ecdsa, label, with_constants

P256 = curves.named("P-256")
DEFAULT = ProgramChoice()


@pytest.fixture(scope="module")
def device():
    with Device.open(rtl.engine("redundant2-x1-256")) as opened:
        yield opened


def results(device, tasks):
    return [(outcome.values, outcome.status) for outcome in finished(device, tasks)]


def finished(device, tasks):
    outcomes = device.run(tasks)
    assert not [outcome for outcome in outcomes if isinstance(outcome, Exception)]
    return outcomes


def public(curve, d):
    return reference.multiply(curve, d % curve.n, curve.generator)


@pytest.mark.parametrize("shape", comb.shapes(tiny.COMBED), ids=lambda shape: shape.name)
def test_each_comb_on_edge_and_random_scalars(device, shape):
    curve, rng = tiny.COMBED, random.Random(1)
    scalars = [1, 2, curve.n - 1, curve.n // 2, *(rng.randrange(1, curve.n) for _ in range(20))]
    outcomes = finished(
        device, [programs.keygen(curve, ProgramChoice(variant=shape.name), k) for k in (0, *scalars)]
    )
    assert [(outcome.values, outcome.status) for outcome in outcomes] == [
        ((0, 0), {"infinity"}),
        *((public(curve, k), set()) for k in scalars),
    ]
    assert len({outcome.cycles for outcome in outcomes}) == 1


@pytest.mark.parametrize(
    ("choice", "combed"),
    [
        (ProgramChoice("complete"), True),
        (ProgramChoice("complete", protect=True), True),
        (ProgramChoice("complete", "ladder"), False),
        (ProgramChoice("complete", randomise=True), False),
        (ProgramChoice("jacobian"), False),
    ],
)
def test_naming_the_combs_own_coordinates_keeps_it(device, choice, combed):
    for task in (programs.keygen(P256, choice, 5), programs.sign(P256, choice, 5, 6, 7)):
        labels = task.kernel.compile(device.engines[0]).labels
        assert (labels["coords"], labels["method"] == "comb") == (choice.coords, combed)


def test_a_comb_with_an_infinite_entry_is_not_offered():
    assert [len(comb.shapes(curve)) for curve in (tiny.BY_NAME["smallest"], tiny.COMBED, P256)] == [0, 3, 3]


@pytest.mark.parametrize("curve", tiny.CURVES, ids=lambda curve: curve.name)
def test_every_key_of_tiny_curves(device, curve):
    keys = range(1, curve.n)
    tasks = [programs.keygen(curve, DEFAULT, d) for d in keys]
    assert results(device, tasks) == [(public(curve, d), set()) for d in keys]


def test_keygen_judges_its_scalar_in_the_engine(device):
    curve = tiny.COMBED
    got = results(device, [programs.keygen(curve, DEFAULT, d) for d in (0, curve.n + 1, curve.n - 1)])
    assert got == [((0, 0), {"infinity"}), ((0, 0), {"out-of-range"}), (public(curve, curve.n - 1), set())]


def test_ecdh_judges_its_point_in_the_engine(device):
    curve = tiny.BY_NAME["cofactor2"]
    (x, y), stray = curve.generator, next(p for p in tiny.points(curve) if p not in tiny.subgroup(curve))
    cases = {
        (x + curve.p, y): "out-of-range",
        (x, y + curve.p): "out-of-range",
        (x, y + 1): "off-curve",
        stray: "outside-subgroup",
    }
    got = results(device, [programs.ecdh(curve, DEFAULT, 5, *point) for point in (*cases, (x, y))])
    assert got.pop() == (public(curve, 5), set())
    for (values, status), cause in zip(got, cases.values(), strict=True):
        assert values == (0, 0)
        assert cause in status


@pytest.mark.parametrize("choice", [DEFAULT, ProgramChoice(randomise=True), *CHOICES[::3]], ids=label)
def test_each_method_signs_in_one_job(device, choice):
    curve = tiny.COMBED
    cases = [(e, 77, k) for e, k in ((0, 1), (5, 2), (curve.n + 1, curve.n - 1), (9, 4321))]
    tasks = [programs.sign(curve, choice, *case) for case in cases]
    assert results(device, tasks) == [(ecdsa(curve, *case), set()) for case in cases]


def test_signing_flags_ranges_and_zeros(device):
    curve = tiny.BY_NAME["wide-n"]
    n = curve.n
    refused = [(1, d, k) for bad in (0, n, n + 1) for d, k in ((bad, 2), (2, bad))]
    cases = [(3, 5, k) for k in range(1, n)] + [(e, 5, 2) for e in range(n)]
    expected = [ecdsa(curve, *case) for case in cases]
    assert any(r == 0 for r, _ in expected)
    assert any(s == 0 for _, s in expected)
    assert results(device, [programs.sign(curve, DEFAULT, *case) for case in refused + cases]) == [
        *[((0, 0), {"out-of-range", "zero"})] * len(refused),
        *((pair, set() if all(pair) else {"zero"}) for pair in expected),
    ]


@pytest.mark.parametrize("damaged", range(6))
def test_no_signature_leaves_if_the_copies_of_an_operand_disagree(device, damaged):
    task = programs.sign(tiny.COMBED, DEFAULT, 1234, 77, 4321)
    inputs = tuple(value ^ (i == damaged) << 1 for i, value in enumerate(task.inputs))
    (refusal,) = device.run([replace(task, inputs=inputs)])
    assert "failed a check of its own" in refusal.message
    assert results(device, [task]) == [(ecdsa(tiny.COMBED, 1234, 77, 4321), set())]


@pytest.mark.parametrize("name", ["redundant2-x1-256", pytest.param("imm-x1-256", marks=pytest.mark.full)])
def test_no_wrong_signature_leaves_under_a_damaged_constant(name, monkeypatch):
    """Among them is n, modulo whose neighbours a signature would satisfy its own equation."""
    curve, rng = tiny.COMBED, random.Random(3)
    choice = ProgramChoice("hamburg")
    sound = programs.sign(curve, choice, 1, 1, 1).kernel.compile(described(name))
    refused = 0
    with Device.open(rtl.engine(name)) as opened:
        for i, constant in sound.constants.items():
            for bit in {0, 1, *rng.sample(range(constant.bit_length() + 3), 3)}:
                damaged = with_constants(sound, {i: constant ^ 1 << bit})
                monkeypatch.setattr(Kernel, "compile", lambda *_, program=damaged: program)
                case = [rng.randrange(1, curve.n) for _ in range(3)]
                (outcome,) = opened.run([programs.sign(curve, choice, *case)])
                if isinstance(outcome, CurveBenchError) or outcome.status:
                    refused += 1
                else:
                    assert outcome.values == ecdsa(curve, *case), f"bit {bit} of constant {i}"
    assert refused > len(sound.constants)


@pytest.mark.parametrize(
    ("values", "status"), [((1, 2), {"zero"}), ((0, 2), set()), ((0, 0), {"zero", "out-of-range"})]
)
def test_a_flag_that_contradicts_the_signature_is_a_fault_and_no_reason_for_another_nonce(values, status):
    steps = signatures.sign(DEFAULT, PrivateKey(P256, 5), "SHA-256", bytes(32))
    next(steps)
    with pytest.raises(CurveBenchError) as refusal:
        steps.send([answer(values, status)])
    assert refusal.value.code == "fault"


@pytest.mark.parametrize(
    "curve", [tiny.BY_NAME["wide-n"], tiny.SHORT_N, tiny.COFACTOR], ids=lambda curve: curve.name
)
def test_verification_with_equal_and_opposite_halves_and_every_x(device, curve):
    """With Q = d G, the halves are u1 and u2 d times G. They are chosen first, and the signature to suit."""
    n, rng = curve.n, random.Random(2)
    halves = [(u, sign * u % n) for u in (1, 2, 9, n - 1) for sign in (1, -1)]
    halves += [((total - 3) % n, 3) for total in range(n)]
    tasks, expected, wrapped = [], [], 0
    for first, second in halves:
        d, total = rng.choice((1, n - 1, rng.randrange(1, n))), public(curve, first + second)
        x = total[0] if total else 0
        wrapped += x > n
        for r in {x % n, (x + 1) % n, (x + curve.p) % n, (x - curve.p) % n} - {0}:
            s = r * d * pow(second, -1, n) % n
            tasks.append(programs.verify(curve, first * s % n, r, s, *public(curve, d)))
            expected.append(total is not None and r == x % n)
    assert wrapped or n > curve.p
    assert [not status for _, status in results(device, tasks)] == expected


def test_verification_judges_its_operands_in_the_engine(device):
    curve = tiny.COFACTOR
    (r, s), (x, y) = ecdsa(curve, 3, 5, 2), public(curve, 5)
    stray = next(point for point in tiny.points(curve) if point not in tiny.subgroup(curve))
    n, p = curve.n, curve.p
    beyond = [
        (0, 0, x, y),
        (0, s, x, y),
        (r, 0, x, y),
        (r + n, s, x, y),
        (r, s + n, x, y),
        (r, s, x + p, y),
        (r, s, x, y + p),
    ]
    cases = dict.fromkeys(beyond, "out-of-range") | {
        (r, s, x, y ^ 1): "off-curve",
        (r, s, *stray): "outside-subgroup",
    }
    got = results(device, [programs.verify(curve, 3, *case) for case in (*cases, (r, s, x, y))])
    assert got.pop() == ((3, r, s, x, y), set())
    assert all(cause in status for (_, status), cause in zip(got, cases.values(), strict=True))


def check_all_four(device, curve):
    rng = random.Random(curve.n)
    e, d, k = (rng.randrange(1, curve.n) for _ in range(3))
    key, (r, s) = public(curve, d), ecdsa(curve, e, d, k)
    tasks = [
        programs.keygen(curve, DEFAULT, d),
        programs.ecdh(curve, DEFAULT, k, *key),
        programs.sign(curve, DEFAULT, e, d, k),
        programs.verify(curve, e, r, s, *key),
        programs.verify(curve, e + 1, r, s, *key),
        programs.verify(curve, r, r, 2 * r * pow(k, -1, curve.n) % curve.n, *curve.generator),
    ]
    *secret, good, (returned, status), doubled = results(device, tasks)
    assert secret == [(key, set()), (public(curve, k * d), set()), ((r, s), set())]
    assert [good, doubled] == [(tasks[i].inputs, set()) for i in (3, 5)]
    assert (returned[1] != r, returned[2:], status) == (True, (s, *key), {"mismatch"})


def test_all_four_on_a_real_curve(device):
    check_all_four(device, curves.named("brainpoolP256r1"))


@pytest.mark.full
@pytest.mark.parametrize("name", rtl.catalogue().engines)
def test_all_four_on_every_engine(name):
    with Device.open(rtl.engine(name)) as opened:
        check_all_four(opened, tiny.COMBED)


TARGET_ENGINES = ["redundant1-x4-256", "redundant2-x1-256", "qpipe-x1-256"]


@pytest.mark.parametrize(
    ("engine", "name"),
    [
        pytest.param(*pair, marks=[pytest.mark.full] if i else [])
        for i, pair in enumerate(product(TARGET_ENGINES, ["P-256", "brainpoolP256r1"]))
    ],
)
def test_the_cost_of_each_against_a_multiplication(engine, name):
    curve, info = curves.named(name), described(engine)

    def cycles(task):
        program = task.kernel.compile(info)
        return program.cycles(program.digits(task.scalar))

    unit = cycles(programs.multiply(curve, DEFAULT, 1, 0, 0))
    assert cycles(programs.keygen(curve, DEFAULT, 1)) <= 0.5 * unit
    assert cycles(programs.sign(curve, DEFAULT, 1, 1, 1)) <= 0.6 * unit
    assert cycles(programs.verify(curve, 1, 1, 1, 0, 0)) <= 1.55 * unit
