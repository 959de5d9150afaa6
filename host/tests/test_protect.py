"""Protection: on by default, cheap, and with the same results as without."""

import random
import warnings
from itertools import pairwise

import pytest

from curvebench import Accelerator, PrivateKey, curves, image, operations, programs, rtl
from curvebench.attacks import keyed
from curvebench.compiler import terms
from curvebench.compiler.recoding import MASKED_COPIES
from curvebench.curves import reference
from curvebench.device import Device
from curvebench.device.checks import crc
from curvebench.errors import CurveBenchError
from curvebench.programs import COORDS, ProgramChoice, blinding
from curvebench.programs.methods.comb import Comb
from support import tiny
from support.command import ENGINE, run
from support.console import stored
from support.programs import check_products, described, ecdsa

P256 = curves.named("P-256")
PROTECT = ProgramChoice(protect=True)


def evaluator(term):
    listing = terms.Listing()
    place = listing.place(term)
    return lambda k, rng: terms.evaluate(listing.steps, listing.bits, [k], rng)[place]


@pytest.mark.parametrize("n", [67, 89, 127, 131, 251, 257, 8191, 65171, P256.n, curves.named("secp160r1").n])
def test_a_ladder_s_blinded_scalar_has_one_top_and_never_leads_through_infinity(n):
    blind, rng = evaluator(blinding.for_ladder(n, terms.scalar(n))), random.Random(1)
    bits, near = blinding.ladder_bits(n), range(2, min(n - 2, 260))  # The ladder runs 0, 1, -2 and -1 as 2.
    for k in (*near, *(n - 1 - k for k in near), n // 3):
        for blinded in (blind(k, rng) for _ in range(4 if n >> 32 else 16)):
            assert (blinded % n, blinded >> bits - 2) == (k, 0b10)
            assert all(0 < (blinded >> i) % n < n - 1 for i in range(bits))


@pytest.mark.parametrize("name", ["P-256", "secp256k1", "P-384", "P-521"])
def test_no_bit_of_a_blinded_scalar_is_fixed(name):
    """Each n has a long row of ones, behind which a short r would leave k as it is."""
    n, rng = curves.named(name).n, random.Random(2)
    for term in (blinding.for_ladder(n, terms.scalar(n)), Comb(n, 6, 4, True).digits.taps[0].number):
        blind = evaluator(term)
        blinded = [blind(n // 3, rng) for _ in range(400)]
        # Five standard deviations of 400 coins are 50.
        assert all(150 < sum(each >> bit & 1 for each in blinded) < 250 for bit in range(n.bit_length() + 64))


def test_no_bit_of_the_digits_digest_loses_its_masks():
    """The CRC is linear. So each bit, and each change of one, must depend on a mask if on the secret."""

    def history(place, digit):
        sums = [crc([digit * (i == place) for i in range(count)]) ^ crc([0] * count) for count in range(12)]
        return sum((now << 32 | now ^ before) << 64 * i for i, (before, now) in enumerate(pairwise(sums)))

    masked = secret = 0
    for place in range(11):
        for bit in range(8):
            masked |= history(place, 0x101 << bit)
        for copies in MASKED_COPIES.values():
            secret |= history(place, sum(1 << copy for copy in copies))
    assert secret and not secret & ~masked


def test_the_smallest_and_largest_scalars_through_the_blinded_comb():
    curve = tiny.COMBED
    scalars = [*range(1, 20), *range(curve.n - 20, curve.n)]
    tasks = [programs.keygen(curve, PROTECT, k) for k in scalars]
    tasks += [programs.sign(curve, PROTECT, k - 1, curve.n - k, k) for k in scalars]
    assert {task.kernel.compile(described(ENGINE)).labels["method"] for task in tasks} == {"comb"}
    with Device.open(rtl.engine(ENGINE)) as device:
        assert [outcome.values for outcome in device.run(tasks)] == [
            *(reference.multiply(curve, k, curve.generator) for k in scalars),
            *(ecdsa(curve, k - 1, curve.n - k, k) for k in scalars),
        ]


@pytest.mark.parametrize("coords", [coords for coords in COORDS if coords != "affine"])
def test_every_scalar_through_each_protected_ladder(coords):
    curve = tiny.ROOMY
    with Device.open(rtl.engine("redundant2-x1-256")) as device:
        cases = [(k, curve.generator) for k in range(curve.n)]
        check_products(device, curve, ProgramChoice(coords, protect=True), cases)


SECRET = [name for name, each in operations.MEASURED.items() if each.secret and each.bits <= 256]


def jobs(op, choice):
    """The same key and nonce in every call."""
    return keyed.maker(op, P256, choice, random.Random(1))(random.Random(2), random.Random(3))


@pytest.mark.parametrize("engine", ["fastest-256", "leanest-256"])
@pytest.mark.parametrize("op", SECRET)
def test_protection_takes_at_most_1_6_times_the_cycles(op, engine):
    plain, protected = (
        sum(
            job.task.kernel.compile(described(engine)).cycles() for job in jobs(op, ProgramChoice(protect=on))
        )
        for on in (False, True)
    )
    assert plain < protected <= 1.6 * plain


@pytest.mark.parametrize("op", SECRET)
def test_two_jobs_on_one_secret_share_no_digits_and_no_operand_but_the_peer_s_point(op):
    public = {"mul": 2, "ecdh": 2, "x25519": 1}.get(op, 0)
    for (_, one, _), (_, other, _) in zip(jobs(op, PROTECT), jobs(op, PROTECT), strict=True):
        assert len({*one.inputs} & {*other.inputs}) == public < len({*one.inputs})
        program = one.kernel.compile(described("fastest-256"))
        assert not program.recoding.runs or program.digits(one.scalar) != program.digits(other.scalar)


@pytest.mark.parametrize(
    ("op", "row"),
    [
        ("keygen", {"d": 2}),
        ("ecdh", {"k": 0xC0FFEE, "px": P256.gx, "py": P256.gy}),
        ("sign", {"hash": "SHA-256", "msg": "00", "d": 0xC0FFEE}),
        ("x25519", {"k": "5a" * 32, "u": "02" + "00" * 31}),  # This u is on the twist.
        ("ed25519-sign", {"seed": "5a" * 32, "msg": "00"}),
    ],
)
def test_it_is_the_default_and_changes_the_cycles_and_not_the_result(op, row):
    ran = [run(op, [row], *options, on="fastest-256") for options in ((), ("--protect",), ("--no-protect",))]
    default, protected, plain = (each.rows[0] for each in ran)
    assert default == protected and "fallback" not in default and "unprotected" not in ran[0].err
    assert default.pop("cycles") > plain.pop("cycles") and default == plain


@pytest.mark.parametrize("option", ["--method window", "--method double-add", "--coords affine"])
def test_what_cannot_be_protected_runs_and_says_so_unless_protection_is_asked_for(option):
    row = {"curve": tiny.parameters(tiny.COMBED), "k": 1}
    default, insisting, waived = (
        run("mul", [row], *option.split(), *more) for more in ((), ("--protect",), ("--no-protect",))
    )
    assert default.answers == waived.answers == [tiny.COMBED.generator]
    assert "the secret is unprotected" in default.err and "unprotected" not in waived.err
    assert (insisting.status, insisting.out) == (2, "")
    assert option.split()[1] in default.err and option.split()[1] in insisting.err


def test_the_python_api_protects_all_but_the_tiniest_curves():
    key, tiniest, cycles = PrivateKey(tiny.COMBED, 77), PrivateKey(tiny.BY_NAME["cofactor3"], 1), []
    for options in ({}, {"protect": True}, {"protect": False}):
        with Accelerator(ENGINE, **options) as engine:
            with warnings.catch_warnings(action="error"):
                signature = engine.sign(key, b"x")
            cycles.append(engine.cycles)
            assert engine.verify(engine.public_key(key), b"x", signature)
            if not options:
                with pytest.warns(UserWarning, match="unprotected, as cofactor3 is too small"):
                    assert engine.public_key(tiniest).point == tiniest.curve.generator
            elif options["protect"]:
                with pytest.raises(CurveBenchError, match="too small to protect"):
                    engine.public_key(tiniest)
    assert cycles[0] == cycles[1] > cycles[2]


@pytest.mark.parametrize(
    ("op", "curve", "choice", "protected"),
    [
        ("sign", tiny.COMBED, None, True),
        ("mul", tiny.COMBED, ProgramChoice("coz"), True),
        ("x25519", tiny.COMBED, ProgramChoice(method="window"), True),
        ("mul", tiny.COMBED, ProgramChoice("jacobian", "window"), False),
        ("sign", tiny.COMBED, ProgramChoice(protect=False), False),
        ("sign", tiny.SHORT_N, None, False),
        ("verify", tiny.COMBED, None, False),
    ],
)
def test_an_image_is_protected_where_it_can_be_and_says_so(op, curve, choice, protected):
    found = image.parse(stored(ENGINE, op, curve, choice))
    assert found.protected == protected == ("scale" in found.operands)


def test_the_subgroup_check_of_a_protected_exchange_reads_bare_digits():
    curve = curves.named("secp128r2")
    row = {"curve": curve.name, "k": 0xC0FFEE, "px": curve.gx, "py": curve.gy}
    plain, protected = (run("ecdh", [row], option) for option in ("--no-protect", "--protect"))
    assert (protected.status, protected.answers) == (0, plain.answers)
