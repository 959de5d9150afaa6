"""`curvebench leakage`, its statistics and its meter."""

import statistics
from itertools import pairwise

import numpy as np
import pytest

from curvebench import rtl
from curvebench.attacks.probe import Probe, build
from curvebench.attacks.welch import THRESHOLD, Welch
from curvebench.device.protocol import Kind, Request
from support.command import curvebench

ENGINE = "fastest-256"


def leakage(traces: int, *options: object, engine: str = ENGINE) -> dict:
    ran = curvebench("leakage", "--engine", engine, "--traces", traces, "--json", *options)
    assert ran.status == 0, ran.err
    return ran.rows[0]


def test_t_is_welchs_and_halves_add_up():
    rng = np.random.default_rng(1)
    groups = rng.integers(4000, 4100, (31, 5)), rng.integers(4010, 4050, (18, 5))
    first, second = Welch(5), Welch(5)
    for group, traces in enumerate(groups):
        for number, trace in enumerate(traces):
            (first, second)[number % 2].add(group, trace)
    first += second
    for cycle, t in enumerate(first.t()):
        a, b = (traces[:, cycle].tolist() for traces in groups)
        error = statistics.variance(a) / len(a) + statistics.variance(b) / len(b)
        assert t == pytest.approx((statistics.mean(a) - statistics.mean(b)) / error**0.5)


def test_constants_leak_only_if_they_differ():
    test = Welch(2)
    for group in (0, 1) * 10:
        test.add(group, np.array([7, 7 + group]))
    same, other = abs(test.t())
    assert same == 0 and THRESHOLD < other < np.inf


def test_the_meter_counts_every_bit_that_changes():
    """Against whole dumps a cycle apart, while a register of the file is loaded."""
    words = Request(Kind.REGISTERS, (0,), [40, *[0x12345678] * 8, 5]).words(3)
    with Probe(build(rtl.engine(ENGINE))) as probe:
        probe.device.reset()
        probe.order("save")
        toggles = np.frombuffer(probe.order("trace", 0, 120, *words), "<u4").tolist()
        states = []
        for cycles in range(121):
            probe.order("trace", cycles, cycles, *words)
            states.append(int.from_bytes(probe.order("dump")))
        assert any(store.endswith("_file.cells") and cells[40] for store, cells in probe.dump().items())
    assert toggles == [(a ^ b).bit_count() for a, b in pairwise(states)]


OPS = ["ecdh", "sign", "x25519", "ed25519-sign"]


@pytest.mark.parametrize("op", OPS)
def test_an_unprotected_key_leaks_and_a_protected_one_does_not(op):
    options = "--op", op, "--window", "0:1500"
    plain, protected = leakage(60, *options, "--no-protect"), leakage(60, *options)
    assert plain["leaking_cycles"] > 0 == protected["leaking_cycles"]
    assert (plain["op"], plain["protect"], protected["protect"]) == (op, False, True)


@pytest.mark.full
@pytest.mark.parametrize(
    "options", [*(["--op", op] for op in OPS), ["--op", "sign", "--random-nonce"]], ids=" ".join
)
def test_no_cycle_of_a_whole_job_leaks(options):
    found = leakage(2000, *options)
    assert (found["leaking_cycles"], found["window"]["last"]) == (0, found["phases"][-1]["last"])


@pytest.mark.parametrize(
    ("engine", "traces", "window"),
    [
        (ENGINE, 300, "700:1000"),
        *(pytest.param(name, 8000, "0:2500", marks=pytest.mark.full) for name in (ENGINE, "leanest-256")),
    ],
)
def test_the_masks_alone_hide_a_blinded_scalar_from_the_first_step_on(engine, traces, window):
    assert leakage(traces, "--fixed-blinding", "--window", window, engine=engine)["leaking_cycles"] == 0


def test_a_fixed_blinding_shows_in_the_comb_which_has_no_masks():
    assert leakage(60, "--op", "keygen", "--fixed-blinding", "--window", "0:1000")["leaking_cycles"]


def test_blame_names_the_registers_behind_a_leak():
    """The point comes first, and never varies. An unprotected scalar's digits then go into their memory."""
    options = "--no-protect", "--blame"
    assert max(leakage(40, *options, 10).values()) == 0
    assert any(
        t > THRESHOLD and "stream" in name
        for cycle in (200, 201)
        for name, t in leakage(200, *options, cycle).items()
    )


@pytest.mark.parametrize(
    ("options", "left_out"),
    [
        (["--op", "sign"], "check the point; check and output; wipe; response."),
        (["--op", "sign", "--random-nonce"], "response."),
    ],
)
def test_the_table_names_the_phases_and_what_is_left_out(options, left_out):
    ran = curvebench("leakage", "--engine", ENGINE, "--traces", 8, *options)
    assert "modulo n" in ran.out and f"Left out, since they hold the result: {left_out}" in ran.out


@pytest.mark.parametrize(
    "options",
    [
        ("--traces", 7),
        ("--traces", 8, "--fixed-blinding", "--no-protect"),
        ("--traces", 8, "--op", "verify"),
        ("--traces", 8, "--random-nonce"),
        ("--traces", 8, "--blame", 999999),
        *(("--traces", 8, "--window", w) for w in ("5", "9:3", "999999:9999999", "-1:4")),
    ],
)
def test_bad_options_are_refused(options):
    ran = curvebench("leakage", "--engine", ENGINE, *options)
    assert ran.status == 2 and "[usage]" in ran.err
