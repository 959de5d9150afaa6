"""Standard curves, the checks on a user's curve, the oracle, and SEC 1 points."""

import random
from dataclasses import replace

import ecdsa
import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from curvebench import curves
from curvebench.curves import checks, der, reference, sec1, textbook
from curvebench.errors import CurveBenchError
from support import tiny, vectors

every_tiny_curve = pytest.mark.parametrize("curve", tiny.CURVES, ids=lambda curve: curve.name)


def test_standard_curves_match_the_published_parameters():
    published = vectors.shared("curves")["curves"]
    assert curves.names() == list(published)
    for name, fields in published.items():
        assert set(curves.aliases(name)) == set(fields["aliases"])
        for alias in (name, *fields["aliases"]):
            for spelling in (alias, alias.upper(), alias.lower()):
                assert curves.named(spelling) == curves.from_parameters(name, fields)


@pytest.mark.parametrize("name", ["secp160r1", "P-256", "secp256k1"])
def test_a_standard_curve_passes_as_a_users(name):
    curve = curves.named(name)
    assert curves.from_parameters(name, tiny.parameters(curve)) == curve
    assert not curve.may_have_cofactor


def test_an_unknown_name_is_quoted_unless_it_could_be_a_key():
    with pytest.raises(CurveBenchError, match=r"'P-255'.*P-256"):
        curves.named("P-255")
    with pytest.raises(CurveBenchError) as refusal:
        curves.named("c0ffee")
    assert "c0ffee" not in refusal.value.message


@every_tiny_curve
def test_tiny_curves_are_what_they_claim(curve):
    assert curves.from_parameters(curve.name, tiny.parameters(curve)) == curve
    assert len(tiny.points(curve)) + 1 == curve.n * curve.h
    assert len(tiny.subgroup(curve)) + 1 == curve.n
    assert curve.may_have_cofactor or curve.h == 1


def test_a_may_be_negative():
    curve = tiny.BY_NAME["minus3"]
    assert curves.from_parameters(curve.name, tiny.parameters(curve) | {"a": "-0x3"}) == curve


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"p": "3"}, "above 3"),
        ({"p": "20"}, "p is not prime"),
        ({"p": f"{3215031751:x}"}, "p is not prime"),  # A strong pseudoprime to the bases 2, 3, 5 and 7.
        ({"p": "f" * 300}, "wider than"),
        ({"a": "0", "b": "0"}, "singular"),
        ({"gx": "18"}, "gx is not reduced"),
        ({"gy": "1"}, "not on the curve"),
        ({"n": "1d"}, "does not have order n"),
        ({"n": "21"}, "n is not an odd prime"),
        ({"n": "2"}, "n is not an odd prime"),
        ({"n": "f" * 9000}, "n is too large"),
        ({"h": "2"}, "Hasse"),
        ({"h": "0"}, "Hasse"),
        ({"h": "", "b": None}, "lacks b, h"),
        ({"n": "-1f"}, "n is negative"),
        ({"p": 23}, "p is a bare number"),
    ],
)
def test_a_flawed_curve_is_refused_by_cause(change, cause):
    with pytest.raises(CurveBenchError, match=cause):
        curves.from_parameters("mine", tiny.parameters(tiny.BY_NAME["minus3"]) | change)


def test_a_generator_of_twice_the_order_is_refused():
    curve = tiny.BY_NAME["cofactor2"]
    gx, gy = next(point for point in tiny.points(curve) if point[1] and point not in tiny.subgroup(curve))
    with pytest.raises(CurveBenchError, match="does not have order n"):
        checks.checked(replace(curve, gx=gx, gy=gy))


@every_tiny_curve
def test_the_oracle_agrees_with_repeated_addition(curve):
    members = [None, *tiny.points(curve)]
    for point in members:
        total = None
        for k in range(len(members) + 2):
            assert reference.multiply(curve, k, point) == total
            total = reference.add(curve, total, point)
            assert total in members
        assert total == textbook.add(curve, point, point)  # Lagrange's theorem.


@pytest.mark.parametrize("theirs", [ec.SECP224R1(), ec.SECP256K1(), ec.SECP521R1(), ec.BrainpoolP256R1()])
def test_the_oracle_agrees_with_openssl(theirs):
    curve = curves.named(theirs.name)
    k = random.Random(1).randrange(curve.n)
    numbers = ec.derive_private_key(k, theirs).public_key().public_numbers()
    assert reference.multiply(curve, k, curve.generator) == (numbers.x, numbers.y)
    assert textbook.multiply(curve, k, curve.generator) == (numbers.x, numbers.y)


def test_the_oracle_is_right_on_special_scalars_and_points():
    for row in vectors.shared("edges")["vectors"]:
        k, px, py, x, y = (int(row[key], 16) for key in ("k", "px", "py", "x", "y"))
        assert reference.multiply(curves.named(row["curve"]), k, (px, py)) == (
            None if row["infinity"] else (x, y)
        )


@every_tiny_curve
def test_exactly_the_curves_points_have_a_compressed_form(curve):
    decoded = []
    for data in (bytes([prefix, x]) for x in range(256) for prefix in (2, 3)):
        try:
            point = sec1.decode_point(curve, data)
        except CurveBenchError as error:
            assert error.code == ("off-curve" if data[1] < curve.p else "out-of-range")
        else:
            assert sec1.encode_point(curve, point, compressed=True) == data
            assert sec1.decode_point(curve, sec1.encode_point(curve, point)) == point
            decoded.append(point)
    assert sorted(decoded) == tiny.points(curve)


@pytest.mark.parametrize("data", [b"", b"\0", b"\4\1", b"\5\1\2", b"\2\1\2"])
def test_a_malformed_point_is_refused(data):
    with pytest.raises(CurveBenchError) as refusal:
        sec1.decode_point(tiny.CURVES[0], data)
    assert refusal.value.code == "bad-point"


@pytest.mark.parametrize(("order", "cofactor"), [(1, None), (1, 1), (1, 2), (1, 0), (3, 1), (0, 1)])
def test_spelt_out_parameters_are_a_standard_curve_only_with_its_order_and_cofactor(order, cofactor):
    """`order` is a multiple of the true one."""
    p256 = curves.named("P-256")
    whole, _ = ecdsa.der.remove_sequence(ecdsa.NIST256p.to_der("explicit"))
    numbers = [order * p256.n, *([] if cofactor is None else [cofactor])]
    head = whole[: whole.index(ecdsa.der.encode_integer(p256.n))]
    data = ecdsa.der.encode_sequence(head, *map(ecdsa.der.encode_integer, numbers))
    if order == 1 and cofactor in (None, 1):
        assert der.decode(data, "given") == p256
    else:
        with pytest.raises(CurveBenchError):
            der.decode(data, "given")
