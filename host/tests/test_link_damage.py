"""Flipped bits between the host and the harness: no wrong value, no wait, and the next job is right."""

import functools
import random
import struct
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from curvebench import programs
from curvebench.curves import reference
from curvebench.device import Device, Outcome, checks, link, protocol
from curvebench.device.dispatch import Dispatcher
from curvebench.device.outcome import read
from curvebench.device.protocol import Kind, Request
from curvebench.errors import CurveBenchError
from curvebench.programs import ProgramChoice
from support import tiny
from support.cluster import TWINS, ask, finished, model

CURVE = tiny.BY_NAME["zero"]
SCALARS = (5, 17, 29, 40)
TASKS = [programs.multiply(CURVE, ProgramChoice(), k, *CURVE.generator) for k in SCALARS]
RIGHT = [reference.multiply(CURVE, k, CURVE.generator) for k in SCALARS]
simulator = functools.cache(lambda: model(TWINS))


def flipping(folder, *flips, **options):
    script = Path(__file__).with_name("support") / "flipping_link.py"
    return Device([sys.executable, "-S", str(script), simulator(), str(folder), *flips], **options)


def session(folder, *flips):
    """The codes of the jobs that were refused."""
    with flipping(folder, *flips) as device:
        assert (device.protocol, device.simulated, device.link.clock_pauses) == (3, True, True)
        results = device.run(TASKS)
        assert [outcome.values for outcome in finished(device.run(TASKS[:1]))] == RIGHT[:1]
    for result, right in zip(results, RIGHT, strict=True):
        assert isinstance(result, CurveBenchError) or (result.values, result.status) == (right, set())
    return [result.code for result in results if isinstance(result, CurveBenchError)]


def places(folder, stream):
    """For each part of each kind of message, the positions of its words in the stream."""
    data = (folder / stream).read_bytes()
    words = struct.unpack(f"<{len(data) // 4}I", data)
    found = {(None, "magic"): [0], (None, "flags"): [1]} if stream == "responses" else {}
    at = len(found)
    while at < len(words):
        if words[at] >> 24 == 0xFF:
            kind, parts = None, ["count 1", "count 2", "count 3"]
        else:
            kind, length = Kind(words[at] >> 28), protocol.Response.length(words[at])
            parts = ["header", "tag", *(["first", *["payload"] * (length - 2), "crc"] if length else [])]
        for part in parts:
            found.setdefault((kind, part), []).append(at)
            at += 1
    return found


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setenv("CURVEBENCH_LINK_TIMEOUT", "20")


@pytest.mark.parametrize("stream", ["requests", "responses"])
@pytest.mark.parametrize("rounds", [1, pytest.param(32, marks=pytest.mark.full)])
def test_one_flipped_bit_in_any_kind_of_word_costs_at_most_one_job(tmp_path, stream, rounds):
    assert session(tmp_path) == []
    rng, refused = random.Random(16), Counter()
    for (kind, _), positions in places(tmp_path, stream).items():
        # The last job is the one that must be right afterwards.
        early = positions[: len(positions) * 4 // 5] if kind == Kind.JOB else positions
        for bit in rng.sample(range(32), rounds):
            codes = session(tmp_path, f"{stream}:{32 * rng.choice(early) + bit}")
            assert codes in ([], ["link-damaged"])
            refused[kind] += len(codes)
    assert refused[Kind.JOB] == 5 * rounds
    assert not any(refused[kind] for kind in (None, Kind.HELLO, Kind.DESCRIBE, Kind.RESET))


@pytest.mark.parametrize("stream", ["requests", "responses"])
def test_the_job_that_was_hit_is_the_one_refused(tmp_path, stream):
    session(tmp_path)
    with flipping(
        tmp_path, f"{stream}:{32 * places(tmp_path, stream)[Kind.JOB, 'header'][2] + 27}"
    ) as device:
        third = [job for _, job in Dispatcher(device.engines).plan(TASKS)[0] if job][2]
        refused = [i for i, result in enumerate(device.run(TASKS)) if not isinstance(result, Outcome)]
    assert list(refused) == [third.position]


def test_an_unchecked_host_believes_a_flipped_result(tmp_path):
    session(tmp_path)
    x = places(tmp_path, "responses")[Kind.JOB, "first"][0] + 3
    with flipping(tmp_path, f"responses:{32 * (x + 5)}", checked=False) as device:
        assert [outcome.values for outcome in finished(device.run(TASKS))] != RIGHT


def test_a_damaged_load_is_sent_again_by_prepare(tmp_path):
    session(tmp_path)
    with flipping(
        tmp_path, f"requests:{32 * places(tmp_path, 'requests')[Kind.REGISTERS, 'first'][0]}"
    ) as device:
        device.prepare(TASKS[0])
        loaded = device.load_words
        assert [outcome.values for outcome in finished(device.run(TASKS))] == RIGHT
        assert device.load_words == loaded


def test_counts_survive_a_damaged_request_and_are_not_made_up_after_a_damaged_response(tmp_path):
    def jobs(*flips):
        with flipping(tmp_path, *flips) as device:
            device.run(TASKS)
            return sum(engine.jobs for engine in device.counters().engines)

    assert jobs() == 4
    request, response = (places(tmp_path, s)[Kind.COUNTERS, "tag"][0] for s in ("requests", "responses"))
    assert jobs(f"requests:{32 * request}") == 4
    with pytest.raises(CurveBenchError, match="response was damaged"):
        jobs(f"responses:{32 * response}")


@pytest.mark.parametrize(
    ("word", "cause"), [(0, "complement"), (1, "cycles"), (2, "other digits"), (8, "copies differ")]
)
def test_a_well_sealed_response_is_still_checked(word, cause):
    with Device([simulator()]) as device:
        messages, _ = Dispatcher(device.engines).plan(TASKS[:1])
        response = ask(device, *(request for request, _ in messages))[-1]
    job = messages[-1][1]
    assert read(job, response).values == RIGHT[0]
    altered = [value ^ (i == word) for i, value in enumerate(response.payload)]
    with pytest.raises(CurveBenchError, match=cause):
        read(job, replace(response, payload=altered))


def test_a_batch_may_outnumber_the_tags():
    with Device([simulator()]) as device:
        assert len(ask(device, *[Request(Kind.HELLO)] * 40_000)) == 40_000
    tags = {link.tag(number) for number in range(40_000)}
    assert 0 not in tags and max(tags) < 1 << 16 and all(tag.bit_count() % 2 == 0 for tag in tags)


def test_the_crc_is_the_one_defined():
    rng = random.Random(2)
    for size in (*range(10), 127, 128, 4097):
        words, state = [rng.getrandbits(32) for _ in range(size)], 0xFFFFFFFF
        for word in words:
            state ^= word
            for _ in range(32):
                state = state << 1 ^ (state >> 31) * 0x1_0000_008D
        assert checks.crc(words) == state
