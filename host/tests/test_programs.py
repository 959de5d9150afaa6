"""Every program gives the right point, on every input, in constant time where it says so."""

import random
from dataclasses import replace
from itertools import product

import pytest

from curvebench import curves, programs, rtl
from curvebench.curves import reference
from curvebench.device import Device
from curvebench.errors import CurveBenchError
from curvebench.programs import ProgramChoice
from curvebench.programs.kernel import Kernel
from curvebench.programs.methods import LADDERS
from support import tiny
from support.programs import CHOICES, check_products, edge_scalars, label, with_constants

VARIANTS = [ProgramChoice("coz", variant=name) for name in LADDERS["coz"]]
RANDOMISED = [replace(choice, randomise=True) for choice in CHOICES if choice.coords != "affine"]


@pytest.fixture(scope="module")
def device():
    with Device.open(rtl.engine("redundant1-x1-256")) as opened:
        yield opened


@pytest.mark.parametrize("choice", CHOICES + VARIANTS, ids=label)
def test_every_scalar_and_every_point_of_tiny_curves(device, choice):
    """Each scalar and each point appears. `test_every_pair...` takes all their combinations."""
    for curve in tiny.CURVES:
        points = tiny.subgroup(curve)
        cases = [(k, min(points)) for k in range(curve.n + 1)] + list(enumerate(points, start=3))
        check_products(device, curve, choice, cases)


@pytest.mark.full
@pytest.mark.parametrize("choice", CHOICES + VARIANTS, ids=label)
def test_every_pair_of_scalar_and_point_of_tiny_curves(device, choice):
    for curve in tiny.CURVES:
        check_products(device, curve, choice, list(product(range(curve.n), tiny.subgroup(curve))))


@pytest.mark.parametrize("width", [4, 5])
def test_every_scalar_with_the_windows_of_real_curves(device, width):
    choice = ProgramChoice("jacobian", "window", variant=f"{width}-bit window")
    check_products(device, tiny.ROOMY, choice, [(k, tiny.ROOMY.generator) for k in range(tiny.ROOMY.n)])


@pytest.mark.parametrize("choice", RANDOMISED, ids=label)
def test_randomised_coordinates_change_nothing_but_the_representation(device, choice):
    curve = tiny.BY_NAME["general"]
    check_products(device, curve, choice, list(enumerate(tiny.subgroup(curve))))


def test_the_random_scale_reaches_the_coordinates(device):
    """A scale of 0, which the host never sends, makes Z zero."""
    curve = tiny.BY_NAME["general"]
    for choice in RANDOMISED:
        task = programs.multiply(curve, choice, 5, *curve.generator)
        (outcome,) = device.run([replace(task, inputs=(*curve.generator, 0))])
        assert outcome.status == {"infinity"}, label(choice)
    p256 = curves.named("P-256")
    assert len({programs.multiply(p256, RANDOMISED[0], 5, 1, 1).inputs for _ in range(4)}) == 4


@pytest.mark.parametrize("name", ["P-256", "secp256k1", "brainpoolP256r1"])
@pytest.mark.parametrize("coords", ["jacobian", "coz", "hamburg"])
def test_edge_scalars_on_real_curves(device, name, coords):
    curve = curves.named(name)
    choice = ProgramChoice(coords, "ladder" if coords in LADDERS else "window")
    cases = [(k, curve.generator) for k in edge_scalars(curve.n)]
    if name == "P-256":
        cases.append((0xC0FFEE, (0, pow(curve.b, (curve.p + 1) // 4, curve.p))))
    check_products(device, curve, choice, cases)


def test_double_add_takes_longer_for_more_ones(device):
    curve = tiny.BY_NAME["zero"]
    cases = [(0b10000, curve.generator), (0b11111, curve.generator)]
    sparse, dense = check_products(device, curve, ProgramChoice("jacobian", "double-add"), cases)
    assert sparse.cycles < dense.cycles


@pytest.mark.parametrize("name", ["general", "cofactor4"])
def test_the_sum_of_any_two_points(device, name):
    curve = tiny.BY_NAME[name]
    pairs = list(product(tiny.points(curve), repeat=2))
    for (p, q), outcome in zip(
        pairs, device.run([programs.add(curve, *p, *q) for p, q in pairs]), strict=True
    ):
        total = reference.add(curve, p, q)
        assert (outcome.values, outcome.status) == (
            ((0, 0), {"infinity"}) if total is None else (total, set())
        )


@pytest.mark.parametrize("name", ["cofactor2", "cofactor3", "cofactor4", "smallest"])
def test_validation_of_every_pair_of_coordinates(device, name):
    curve = tiny.BY_NAME[name]
    on_curve, members = set(tiny.points(curve)), set(tiny.subgroup(curve))
    pairs = list(product(range(curve.p), repeat=2))
    for pair, outcome in zip(pairs, device.run([programs.validate(curve, *p) for p in pairs]), strict=True):
        assert ("off-curve" in outcome.status) == (pair not in on_curve)
        assert (not outcome.status) == (pair in members)


def test_an_off_curve_point_yields_no_coordinates(device):
    curve = curves.named("P-256")
    (outcome,) = device.run([programs.multiply(curve, ProgramChoice(), 7, curve.gx, curve.gy ^ 1)])
    assert "off-curve" in outcome.status
    assert outcome.values == (0, 0)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"coords": "polar"}, "unknown-coords"),
        ({"method": "guess"}, "unknown-method"),
        ({"coords": "coz", "method": "window"}, "impossible-program"),
        ({"coords": "affine", "randomise": True}, "impossible-program"),
    ],
)
def test_impossible_programs_are_refused_by_name(fields, code):
    with pytest.raises(CurveBenchError) as refusal:
        ProgramChoice(**fields)
    assert refusal.value.code == code


def test_lanes_that_find_everything_zero_do_not_pass_the_output_check(device, monkeypatch):
    task = programs.multiply(tiny.ROOMY, ProgramChoice(), 5, *tiny.ROOMY.generator)
    sound = task.kernel.compile(device.engines[0])
    cleared = {at: 0 for at, constant in sound.constants.items() if constant in sound.system.tables}
    monkeypatch.setattr(Kernel, "compile", lambda *_: with_constants(sound, cleared))
    (outcome,) = device.run([task])
    assert "fault" in outcome.status


def check_engine(name, choices, curve, scalars):
    with Device.open(rtl.engine(name)) as opened:
        for choice in choices:
            check_products(opened, curve, choice, [(k, curve.generator) for k in scalars])


@pytest.mark.parametrize(
    "name", ["ssmm-x4-256", "lut8-x3-256", "qpipe-x1-256-nodiv", "fastest-256", "leanest-256"]
)
def test_every_program_on_each_kind_of_engine(name):
    check_engine(name, CHOICES, tiny.BY_NAME["general"], [0, 13])


@pytest.mark.full
@pytest.mark.parametrize("name", rtl.catalogue().engines)
def test_every_program_on_every_engine(name):
    curve = tiny.BY_NAME["wide-n"]
    check_engine(name, CHOICES + VARIANTS, curve, [0, 1, 22, curve.n - 2, curve.n - 1])


@pytest.mark.full
@pytest.mark.parametrize("name", rtl.catalogue().engines)
def test_every_engine_at_its_full_width(name):
    bits = rtl.engine(name).engines[0].bits
    curve = curves.named({256: "brainpoolP256r1", 384: "brainpoolP384r1", 521: "P-521"}[bits])
    check_engine(name, [ProgramChoice()], curve, [random.Random(bits).randrange(curve.n), curve.n - 1])


@pytest.mark.full
@pytest.mark.parametrize("name", curves.names())
def test_every_program_on_every_named_curve(name):
    curve = curves.named(name)
    engine = "redundant1-x1-256" if curve.p.bit_length() <= 256 else "redundant3-x1-521"
    choices = [choice for choice in CHOICES if choice.coords != "affine" or "256" in engine]
    check_engine(engine, choices, curve, [random.Random(1).randrange(curve.n)])
