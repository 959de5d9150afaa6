"""The choice of RNS bases, and the room that they leave the compiler."""

import json
from fractions import Fraction
from itertools import count
from math import ceil, gcd, log2, prod

import pytest

from curvebench import rns_bases, rtl
from curvebench.compiler import Builder
from curvebench.errors import CurveBenchError
from curvebench.rtl.names import BITS, parse_engine
from support.command import curvebench
from support.programs import described


@pytest.mark.parametrize(
    ("bits", "radix", "sizes"),
    [
        (160, 17, (10, 85, 5, 1021)),
        (192, 17, (12, 103, 5, 4080)),
        (224, 17, (14, 133, 5, 16293)),
        (256, 17, (16, 153, 6, 65033)),
        (384, 17, (23, 265, 6, 125)),
        (521, 17, (31, 415, 7, 61)),
        (521, 16, (33, 435, 7, 115)),
        (521, 18, (30, 347, 7, 515648)),
    ],
)
def test_the_bases_for_the_papers_widths(bits, radix, sizes):
    printed = json.loads(curvebench("rns-bases", "--bits", bits, "--radix", radix, "--json").out)
    n, mu, q, _ = found = tuple(printed[key] for key in ("rowers", "largest_mu", "cox_bits", "headroom"))
    assert found == sizes
    assert q == ceil(-log2(1 / (2 * n) + (1 - mu) / 2**radix))
    moduli = printed["first"] + printed["second"]
    assert len(moduli) == 2 * n
    assert all(pow(prod(moduli) // m, -1, m) for m in moduli)


def test_the_table_lists_every_rower():
    lines = curvebench("rns-bases", "--bits", 256).out.splitlines()
    assert "n = 16" in lines[0]
    assert [line.split()[0] for line in lines[3:]] == [str(i) for i in range(16)]


@pytest.mark.parametrize(
    ("options", "bound"),
    [
        (["--radix", 12], "Theorem 2"),
        (["--classic"], "classic ALU"),
        (["--radix", 16, "--classic"], "classic ALU"),
    ],
)
def test_impossible_bases_name_their_bound(options, bound):
    ran = curvebench("rns-bases", "--bits", 521, *options)
    assert (ran.status, ran.out) == (2, "")
    assert bound in ran.err


@pytest.mark.parametrize(
    ("name", "cause"), [("rns-classic-x1-521", "classic ALU"), ("rns-x2-256", r"2\*rns-x1-256")]
)
def test_impossible_engines_are_refused_before_anything_is_built(name, cause):
    with pytest.raises(CurveBenchError, match=cause):
        parse_engine(name)


def test_there_is_no_bare_rns_multiplier():
    with pytest.raises(CurveBenchError, match="bench the engine"):
        rtl.bare_lane("rns", 256)


@pytest.mark.parametrize("radix", [16, 17])
def test_every_width_leaves_the_compiler_room(radix):
    """The widest field of each number of rowers is the tightest."""
    template = described("rns-x1-256")
    for bits in {rns_bases.design(bits, radix, classic=False).rowers: bits for bits in BITS}.values():
        bases = rns_bases.design(bits, radix, classic=False)
        assert max(map(bases.cox_error, (bases.first, bases.second))) <= Fraction(1, 2)
        sizes = {"rowers": bases.rowers, "radix": radix, "cox_bits": bases.cox_bits, "classic": 0}
        engine = template.model_copy(update={"name": f"{radix}-{bits}", "bits": bits, "parameters": sizes})
        modulus = next(m for m in range(2**bits - 1, 0, -2) if pow(2, m - 1, m) == 1)
        assert Builder(engine, modulus).system.stored_bound > 3 * modulus


def test_a_modulus_that_rules_out_every_base_is_refused_by_name():
    """Each round gives the modulus the least prime factor in the first base that was chosen for it."""
    modulus, rounds = 1, 0
    with pytest.raises(CurveBenchError, match="shares factors") as refusal:
        while modulus < 2**521:
            first = prod(rns_bases.for_modulus(modulus, 33, 16, 7, classic=False).first)
            assert gcd(first, modulus) == 1
            modulus *= next(factor for factor in count(3, 2) if first % factor == 0)
            rounds += 1
    assert refusal.value.code == "no-rns-base"
    assert rounds > 20
