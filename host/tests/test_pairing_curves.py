"""BLS12-381's G1 and BN254, by name."""

import pytest

from curvebench import Accelerator, CurveBenchError, PrivateKey, curves
from curvebench.curves import checks, standard, textbook

BLS, BN = map(curves.named, ("bls12-381", "alt_bn128"))


def test_each_follows_from_the_parameter_of_its_family():
    x, u = -0xD201000000010000, 4965661367192848881
    assert (BLS.n, BLS.h, BLS.p) == (x**4 - x**2 + 1, (x - 1) ** 2 // 3, BLS.h * BLS.n + x)
    assert (BN.p, BN.n) == (36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1, BN.p - 6 * u**2)
    assert [checks.checked(curve).name for curve in standard.for_pairings()] == ["BLS12-381", "BN254"]


@pytest.mark.parametrize("curve", [BLS, BN], ids=lambda curve: curve.name)
def test_a_key_is_stored_with_its_curves_parameters(curve):
    assert PrivateKey.load(PrivateKey(curve, 2).to_der()).curve.same_as(curve)


@pytest.mark.parametrize(
    ("engine", "curve"), [("qpipe-x1-384", BLS), ("qpipe-x1-256", BN)], ids=["BLS", "BN"]
)
def test_an_engine_multiplies_on_it(engine, curve):
    with Accelerator(engine=engine, curve=curve.name) as accelerator:
        assert accelerator.multiply(curve.n - 5, curve.generator) == textbook.multiply(
            curve, curve.n - 5, curve.generator
        )


def test_a_point_of_bls12_381_outside_g1_is_refused():
    of_order_3 = (0, 2)
    with Accelerator(engine="qpipe-x1-384", curve="BLS12-381") as accelerator:
        assert accelerator.validate(BLS.generator) and not accelerator.validate(of_order_3)
        with pytest.raises(CurveBenchError):
            accelerator.ecdh(5, of_order_3)
