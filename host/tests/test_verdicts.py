"""No single flip changes what `validate`, `verify` and `ed25519-verify` say."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, count, islice

import pytest
from ecdsa.numbertheory import jacobi, square_root_mod_prime

from curvebench import curves, image, programs, rtl
from curvebench.attacks import chosen, places
from curvebench.attacks.probe import Probe, build
from curvebench.attacks.trials import REFUSED, RIGHT, WRONG, Subject
from curvebench.bench import cases
from curvebench.curves import edwards
from curvebench.device import Device
from curvebench.errors import CurveBenchError
from curvebench.ops import batch, eddsa
from curvebench.programs import ProgramChoice, points, verdicts
from curvebench.programs.eddsa import extended, verifier
from curvebench.programs.kernel import Kernel
from support import tiny
from support.command import ENGINE, curvebench
from support.console import stored
from support.programs import answer, described, ecdsa, with_constants

P256, DEFAULT = curves.named("P-256"), ProgramChoice()
OPS = ("validate", "verify", "ed25519-verify")
ALIASES = ("fastest-256", "leanest-256")
full = pytest.mark.full


@pytest.fixture(scope="module")
def device():
    with Device.open(rtl.engine(ENGINE)) as opened:
        yield opened


def verdict(device, case):
    (done,) = batch.run(device, [batch.Request(case.steps(), case.modulus)])
    return done.code if isinstance(done, CurveBenchError) else done.value


@pytest.mark.parametrize("engine", [ALIASES[0], pytest.param(ALIASES[1], marks=full)])
@pytest.mark.parametrize(
    ("op", "curve", "forgery", "status"),
    [
        ("verify", P256, "r = 1 and s = 1", "mismatch"),
        ("validate", curves.named("secp128r2"), "a point of small order", "outside-subgroup"),
    ],
    ids=["verify", "validate"],
)
def test_the_flag_that_rejects_a_forgery_cannot_accept_it(engine, op, curve, forgery, status, monkeypatch):
    case = next(case for name, case in chosen.cases(op, curve, DEFAULT, 1) if name == forgery)
    with Probe(build(rtl.engine(engine))) as probe:
        tried = Subject(probe, [case], random.Random(1))
        (task,) = next(case.steps())
        reports = task.kernel.compile(probe.device.engines[0]).reports
        deciding = next(each.flag for each in reports if each.name == status)
        (flags,) = (store for store in probe.stores if store.name.endswith("jobs_flags"))
        job = tried.survey.job
        flips = [places.inside(flags, 0, deciding, job[len(job) * share // 100]) for share in (20, 50, 90)]
        assert list(map(tried.trial, flips)) == [REFUSED] * 3
        # A host that believed the flags would be fooled.
        monkeypatch.setattr(verdicts, "agree", lambda *given: given[-1])
        assert Subject(probe, [case], random.Random(1)).trial(flips[-1]) == WRONG


@pytest.mark.parametrize(
    ("op", "curve", "among"),
    [
        ("validate", tiny.COFACTOR, "a point of small order"),
        ("verify", tiny.COFACTOR, "a point of small order"),
        ("verify", curves.named("secp160r1"), "r + n"),
        ("ed25519-verify", P256, "S + L"),
    ],
)
def test_every_chosen_input_is_rejected_without_a_fault(device, op, curve, among):
    forged = dict(islice(chosen.cases(op, curve, DEFAULT, 1), 0, 40, 2))
    assert among in forged
    # With a key of small order, some of Ed25519's are valid.
    expected = {name: op == "ed25519-verify" and case.oracle() for name, case in forged.items()}
    assert {name: verdict(device, case) for name, case in forged.items()} == expected
    assert {name: case.oracle() for name, case in forged.items()} == expected


@pytest.mark.parametrize("op", OPS[:2])
def test_a_damaged_constant_is_never_a_verdict(device, op, monkeypatch):
    """It stays until the program is loaded again, so a second run on the same load would agree with it."""
    named = [case for _, case in islice(chosen.cases(op, tiny.COMBED, DEFAULT, 1), 2)]
    (task,) = next(named[0].steps())
    sound, refused = task.kernel.compile(described(ENGINE)), 0
    for i in (i for i, constant in sound.constants.items() if constant):
        for case in named:
            loads = iter([with_constants(sound, {i: sound.constants[i] ^ 2})])
            monkeypatch.setattr(Kernel, "compile", lambda *_, loads=loads: next(loads, sound))
            said = verdict(device, case)
            assert said in (case.oracle(), "fault"), i
            refused += said == "fault"
    assert refused


def test_a_point_that_suits_a_damaged_constant_does_not_pass(device, monkeypatch):
    """Every check of the point finds it on the curve whose b the engine holds."""
    curve = tiny.COMBED
    x, y = curve.gx, curve.gy + 1
    other = replace(curve, b=(y * y - x**3 - curve.a * x) % curve.p)
    sound, theirs = (
        programs.validate(each, x, y).kernel.compile(described(ENGINE)) for each in (curve, other)
    )
    changed = [i for i, constant in sound.constants.items() if constant != theirs.constants[i]]
    assert (sound.encoded, len(changed)) == (theirs.encoded, 4)  # b at three scales, and the known answer.

    def with_theirs(registers):
        damaged = with_constants(sound, {i: theirs.constants[i] for i in registers})
        monkeypatch.setattr(Kernel, "compile", lambda *_: damaged)
        (outcome,) = device.run([programs.validate(curve, x, y)])
        return outcome.status, verdict(device, cases.validation(curve, (x, y)))

    assert Counter(with_theirs([i])[1] for i in changed) == {"fault": 2, False: 2}
    assert [said for status, said in map(with_theirs, combinations(changed, 3)) if not status] == ["fault"]


def test_a_point_that_suits_a_damaged_multiple_does_not_pass(monkeypatch):
    """It is off the curve by just what the flip adds to a product, such as y's square."""
    engine, bit = described("lookup-x1-256"), 20
    error = pow(2, bit - engine.parameters["radix_bits"], P256.p)
    x = next(x for x in count(P256.gx) if jacobi((P256.y_squared(x) - error) % P256.p, P256.p) == 1)
    point = x, square_root_mod_prime((P256.y_squared(x) - error) % P256.p, P256.p)

    def outcomes():
        with Probe(build(rtl.engine(engine.name))) as probe:
            tried = Subject(probe, [cases.validation(P256, point)], random.Random(1))
            table = [each for each in tried.survey.words["tables"] if "multiples_tables_0_0" in each[0].name]
            filled = tried.survey.job[engine.operation("load").latency]
            return {tried.trial(places.inside(store, word, bit, filled)) for store, word in table}

    assert outcomes() == {RIGHT, REFUSED}

    def twice_alike(b, curve):
        numbers = b.take_numbers(2)
        points.check_key(b, curve, numbers)
        b.phase("check again")
        b.give_numbers(b.canonical(points.key_again(b, curve, numbers)))

    monkeypatch.setattr(points, "validate", twice_alike)
    assert WRONG in outcomes()


@pytest.mark.parametrize("op", OPS)
def test_a_rejection_runs_again_on_a_fresh_load_and_an_acceptance_does_not(device, op):
    (_, forged), (_, valid) = islice(chosen.cases(op, tiny.COMBED, DEFAULT, 1), 2)
    assert verdict(device, valid) is True
    for case, jobs in ((valid, 1), (forged, 2)):
        loaded = device.load_words
        (done,) = batch.run(device, [batch.Request(case.steps(), case.modulus)])
        assert (done.value, done.jobs, device.load_words > loaded) == (jobs == 1, jobs, jobs == 2)


def test_an_image_compares_the_numbers_and_confirms_a_rejection(device, monkeypatch):
    curve = tiny.COMBED
    (r, s), verifying = ecdsa(curve, 9, 1, 5), image.parse(stored(ENGINE, "verify", curve))
    given = {"e": 9, "r": r, "s": s, "x": curve.gx, "y": curve.gy}
    numbers = (9, r + 1, s, *curve.generator)
    for first in (answer(numbers), answer(numbers, {"mismatch"})):
        with monkeypatch.context() as patch, pytest.raises(CurveBenchError, match="verdict was withheld"):
            faulty, execute = [first], device.execute
            patch.setattr(
                device, "execute", lambda *a, f=faulty, e=execute, **k: f.pop() if f else e(*a, **k)
            )
            verifying.run(device, **given)


@pytest.mark.parametrize(
    ("given", "returned", "status"),
    [
        ((0, 0), (0, 0), set()),
        ((1, 0, 1, 2, 3), (1, 0, 1, 2, 3), set()),
        ((1, 1, 0, 2, 3), (1, 1, 0, 2, 3), set()),
        ((1, 1 + P256.n, 1, 2, 3), (1, 1, 1, 2, 3), set()),
        ((1, 1, 1, 2 + P256.p, 3), (1, 1, 1, 2, 3), set()),
        ((1, 1, 1, 2, 3), (0, 5, 1, 2, 3), {"mismatch"}),
        ((2, 3), (5, 4), {"off-curve"}),
    ],
)
def test_what_no_sound_engine_answers_is_a_fault(given, returned, status):
    with pytest.raises(CurveBenchError, match="contradict"):
        verdicts.agree(P256.p, P256.n, given, returned, frozenset(status))


def test_ed25519_takes_no_flag_s_word_for_the_key_or_for_s():
    public, message, signature = cases.ed25519_signed(random.Random(1))
    (sign, key_y), (r_sign, r_y) = map(edwards.split, (public, signature[:32]))
    beyond = signature[:32] + (int.from_bytes(signature[32:], "little") + edwards.L).to_bytes(32, "little")
    for signed, key in (
        (beyond, (2 + sign, key_y)),
        (signature, (3 - sign, key_y)),
        (signature, (2 + sign, 5)),
    ):
        steps = eddsa.verify(public, message, signed)
        next(steps)
        with pytest.raises(CurveBenchError, match="withheld"):
            steps.send([answer((2 + r_sign, r_y, *key))])


def test_ed25519_notices_a_sum_that_has_started_again(device, monkeypatch):
    """With Z = 0 at each window's start, only the last window counts, and the result is on the curve."""
    doubled, double = [], extended.double

    def zeroing(point):
        x, y, z, t = double(point)
        doubled.append(point)
        return (x - x, y, z - z, t) if len(doubled) % 5 == 1 else (x, y, z, t)

    monkeypatch.setattr(extended, "double", zeroing)
    task = programs.eddsa.verification(edwards.encode(edwards.BASE), bytes(32) + b"\3" + bytes(31), 0)
    task = replace(task, kernel=replace(task.kernel, candidates=lambda engine: verifier.candidates(engine)))
    unchecked, checked = device.run([task.unchecked(), task])
    assert (unchecked.values[:2], checked.code) == (edwards.multiply(3, edwards.BASE), "engine-fault")


def faults(engine, op, *options):
    ran = curvebench("faults", "--engine", engine, "--op", op, "--json", *options)
    assert ran.status == 0, ran.err
    return ran.rows[0]


@pytest.mark.parametrize("op", OPS)
@pytest.mark.parametrize("trials", [24, pytest.param(3000, marks=full)])
def test_no_flip_anywhere_gives_a_wrong_verdict(op, trials):
    found = faults(ALIASES[0], op, "--trials", trials, *["--alone"] * (trials < 100))
    assert (found["wrong_flips"], found["next_job"]["wrong"], found["trials"]) == ([], 0, trials)
    assert found["right"] and found["refused"]


@full
@pytest.mark.parametrize("op", OPS)
@pytest.mark.parametrize("engine", ALIASES)
def test_no_control_bit_gives_a_wrong_verdict(engine, op):
    assert faults(engine, op, "--where", "control")["wrong_flips"] == []


def test_the_sweep_has_every_bit_of_the_control_registers_and_can_be_sampled():
    found = faults(ALIASES[0], "validate", "--where", "control", "--trials", 41)
    assert (found["by_place"][places.CONTROL]["trials"], found["wrong"]) == (41, 0)
    with Probe(build(rtl.engine(ALIASES[0]))) as probe:
        survey = Subject(probe, [cases.validation(P256, P256.generator)], random.Random(1)).survey
        flips = {flip.inside for flip in survey.sweep()}
        times = {cycle for cycle, *_ in flips}
        assert len(times) == 4 and times <= set(survey.job)
        for end in (
            "jobs_flags",
            "fronts_next",
            "fronts_staged",
            "portA_aimed",
            "requests_error",
            "adder.wanted",
        ):
            (store,) = (store for store in probe.stores if store.name.endswith(end))
            assert {(cycle, store.index, 0, bit) for cycle in times for bit in range(store.bits)} <= flips


@pytest.mark.parametrize("curve", ["P-521", "brainpoolP512r1", "secp128r2"])
def test_verification_fits_the_engine_with_the_least_room(curve):
    assert programs.verify(curves.named(curve), 1, 1, 1, 1, 1).kernel.fits(described("rns-x1-521"))
