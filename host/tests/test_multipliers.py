"""Every binary multiplier against integers, and against the timing that it declares."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pytest

from curvebench import rtl
from curvebench.bench.bare import measure_lane, trace_lane
from curvebench.errors import CurveBenchError
from curvebench.lanes import LaneSpec, Product
from curvebench.rtl.names import catalogue_lanes
from curvebench.sim.lane import Timing, run_lane
from support.bluespec import needs_bsc

BINARY = [name for name, multiplier in rtl.catalogue().multipliers.items() if multiplier.binary]
CHECKED_IN = set(catalogue_lanes())
WIDTHS = (160, 233, 256, 384, 521)
SMALL_MODULI = (3, 5, 11, 13, 19)


def lane(multiplier: str, bits: int, *values: int):
    marks = [] if bits == 256 else [pytest.mark.full]
    if (multiplier, bits) not in CHECKED_IN:
        marks.append(needs_bsc)
    return pytest.param(multiplier, bits, *values, marks=marks, id=f"{multiplier}-{bits}")


def moduli(bits: int, rng: random.Random) -> list[int]:
    """One of every size, and the extremes of the full width, in no order."""
    found = [rng.getrandbits(size) | 1 << size - 1 | 1 for size in range(2, bits + 1)]
    found += [(1 << bits) - 1, (1 << bits) - 3, (1 << bits - 1) + 1, (1 << bits - 1) + 3]
    rng.shuffle(found)
    return found


def products(spec: LaneSpec, rng: random.Random) -> Iterator[Product]:
    for modulus in moduli(spec.bits, rng):
        limit = modulus << spec.headroom
        limits = [0, 1, modulus - 1, limit - 1, (1 << limit.bit_length() - 1) - 1]
        pairs = [
            (limit - 1, limit - 1),
            (limit - 1, (1 << spec.bits + spec.headroom) - 1),
            (rng.choice(limits), rng.choice(limits)),
            (rng.choice(limits), rng.randrange(limit)),
            (rng.randrange(limit), rng.choice(limits)),
            (rng.randrange(limit), rng.getrandbits(spec.bits + spec.headroom)),
            (rng.randrange(limit), rng.randrange(limit)),
        ]
        rng.shuffle(pairs)
        for a, b in pairs:
            yield Product(modulus, a, b, gap=rng.choice([0, 0, 1, rng.randrange(spec.latency + 3)]))
    for modulus in SMALL_MODULI:
        yield from (Product(modulus, a, b) for a, b in itertools.product(range(modulus), repeat=2))
    # A change of modulus after every product.
    for modulus in moduli(spec.bits, rng)[:20]:
        yield Product(modulus, rng.randrange(modulus), rng.randrange(modulus))


def declared_starts(spec: LaneSpec, run: list[tuple[Product, Timing]]) -> list[int]:
    """When a compiler that trusts the spec would start the products of one modulus."""
    starts, taken = [run[0][1].start], set()
    for product, _ in run[1:]:
        taken.update(starts[-1] + i * spec.stride for i in range(spec.busy))
        starts.append(next(t for t in itertools.count(starts[-1] + 1 + product.gap) if t not in taken))
    return starts


@pytest.mark.parametrize(
    ("multiplier", "bits"),
    [lane(*pair) for pair in sorted(CHECKED_IN.union(itertools.product(BINARY, WIDTHS)))],
)
def test_a_lane_keeps_its_contract(multiplier, bits):
    verilog = rtl.lane_rtl(multiplier, bits)
    spec = LaneSpec.of(verilog)
    work = list(products(spec, random.Random(f"{multiplier}-{bits}")))
    assert sum(pow(-product.modulus, -1, 256) != 1 for product in work) > len(work) * 0.9

    timings = run_lane(verilog, work)  # which refuses any wrong product

    assert (spec.multiplier, spec.bits) == (multiplier, bits)
    assert {timing.done - timing.start for timing in timings} == {spec.latency}
    for _, group in itertools.groupby(zip(work, timings, strict=True), key=lambda pair: pair[0].modulus):
        run = list(group)
        assert [timing.start for _, timing in run] == declared_starts(spec, run)


# The papers' cycles for so many products, plus the 2 of handshake where a paper counts none.
@pytest.mark.parametrize(
    ("multiplier", "bits", "count", "cycles"),
    [
        lane("ssmm", 256, 1, 258),
        lane("ssmm-pre", 256, 1, 258),
        lane("ssmm-csa", 256, 1, 259),
        lane("lut8", 256, 1, 33 + 2),
        lane("lut8", 521, 1, 66 + 2),
        lane("qpipe", 256, 1, 35 + 2),
        lane("redundant1", 256, 1, 15 + 2),
        lane("redundant2", 256, 2, 31 + 2),
        lane("redundant3", 256, 3, 47 + 2),
    ],
)
def test_a_lane_is_as_quick_as_its_paper(multiplier, bits, count, cycles):
    modulus = (1 << bits) - 3
    timings = run_lane(rtl.lane_rtl(multiplier, bits), [Product(modulus, modulus - 1, modulus - 2)] * count)
    assert timings[-1].done - timings[0].start <= cycles


def test_qpipe_starts_a_product_every_29_cycles():
    assert measure_lane("qpipe", 256, seed=1).interval <= 29


@pytest.mark.parametrize("multiplier", BINARY)
def test_measured_figures_agree_with_the_spec(multiplier):
    measured = measure_lane(multiplier, 256, seed=2)
    spec = LaneSpec.of(measured.rtl)
    assert (measured.latency, measured.interval) == (spec.latency, spec.busy)
    assert measured.verified > 200


def test_the_judge_refuses_wrong_and_unreduced_values():
    exact = LaneSpec("plain", 8, 1, 1, 1, headroom=0, radix_bits=0, scale_bits=0, constant_shift=0)
    assert [value for value in range(64) if exact.admits(Product(13, 5, 7), value)] == [35 % 13]
    # 5 * 7 / 2^8 is 1 modulo 13, and the scaled modulus is 13 * 3.
    lazy = replace(exact, headroom=4, radix_bits=8, scale_bits=2)
    assert [value for value in range(256) if lazy.admits(Product(13, 5, 7), value)] == [1, 14, 27]
    # Two folded digits add less than 2 * 2^17 moduli.
    folding = replace(exact, headroom=23, radix_bits=32, powers=(0, 16), excess=2 << 17)
    least = 35 * pow(2, -32, 13) % 13
    admitted = [folding.admits(Product(13, 5, 7), least + 13 * n) for n in ((1 << 18) - 1, 1 << 18)]
    assert admitted == [True, False]


@pytest.mark.parametrize(
    ("line", "broken", "code"),
    [("product", "~", "mismatch"), ("done", "1'd0; wire ignored = ", "simulation-failed")],
)
def test_a_broken_copy_of_a_lane_fails(tmp_path: Path, line, broken, code):
    verilog = rtl.lane_rtl("ssmm", 256)
    *others, top = verilog.files
    text = top.read_text()
    assert text.count(f"assign {line} =") == 1
    copy = tmp_path / top.name
    copy.write_text(text.replace(f"assign {line} =", f"assign {line} = {broken}"))
    with pytest.raises(CurveBenchError) as caught:
        run_lane(replace(verilog, files=(*others, copy)), [Product(1009, 123, 456)])
    assert caught.value.code == code


def test_a_waveform_shows_the_handshake(tmp_path: Path):
    path = tmp_path / "a lane.vcd"
    trace_lane("ssmm", 256, 1, path)
    header, _, changes = path.read_text().partition("$enddefinitions")
    symbol = next(words[3] for words in map(str.split, header.splitlines()) if words[4:5] == ["done"])
    assert changes.splitlines().count(f"1{symbol}") >= 2
