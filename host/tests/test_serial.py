"""A board's top and the serial bridge together, in simulation, over a pseudo-terminal."""

import os
import random
import shlex
import signal
import struct
import subprocess

import pytest

from curvebench import curves, programs, rtl
from curvebench.device import Device, serial_bridge
from curvebench.device.protocol import Kind, Request
from curvebench.device.symbols import Reader, Symbol
from curvebench.errors import CurveBenchError
from curvebench.export.board.clock import CLOCKS, Clock
from support import boards
from support.command import ENGINE, curvebench, json_lines

P = curves.named("P-256").p
QUICK = Clock(200)
"""Four cycles a bit, the fewest that the receiver takes."""
SYMBOL = len(Symbol(False, 0).encode())


@pytest.fixture(scope="module")
def port():
    with boards.simulated(rtl.design_rtl(rtl.engine(ENGINE)), QUICK) as name:
        yield name


def products(device, count):
    """Whether each of so many jobs was right, or else its error's code."""
    rng = random.Random(count)
    pairs = [(rng.randrange(P), rng.randrange(P)) for _ in range(count)]
    outcomes = device.run([programs.field("mul", P, a, b) for a, b in pairs])
    return [
        outcome.code if isinstance(outcome, CurveBenchError) else outcome.values == (a * b % P,)
        for outcome, (a, b) in zip(outcomes, pairs, strict=True)
    ]


def started(port):
    process = subprocess.Popen(
        shlex.split(boards.bridge(port)), stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    assert process.stdout.read(8) == b"CBLK\1\0\0\0"
    return process


def send(process, words):
    process.stdin.write(struct.pack(f"<{1 + len(words)}I", len(words), *words))
    process.stdin.flush()


@pytest.mark.full
def test_jobs_give_the_rows_of_the_direct_link_though_they_outrun_the_engine(port):
    """A job runs for longer than its words take, so without the pacing the backlog would overflow."""
    rng = random.Random(1)
    rows = json_lines([{"k": rng.randrange(P)} for _ in range(8)])
    command = ("run", "-", "--engine", ENGINE, "--json")
    serial = curvebench(*command, "--link-command", boards.bridge(port), stdin=rows)
    assert (serial.status, len(serial.rows)) == (0, 8), serial.err
    assert serial.rows == curvebench(*command, stdin=rows).rows


@pytest.mark.parametrize("direction", ["request", "response"])
def test_a_lost_byte_costs_at_most_one_job_wherever_it_is(port, direction):
    with boards.LossyLine(port) as line, Device.open(None, link_command=boards.bridge(line.port)) as device:
        assert device.simulated and products(device, 1) == [True]
        line.lose[direction] = many = 10**6
        assert products(device, 2) == [True, True]
        length, refused = many - line.lose[direction], 0
        # Each byte of the first symbol, and of the last two, of which one is a mark; and some between.
        for place in (*range(1, 1 + SYMBOL), 8, 47, 100, *range(length - 2 * SYMBOL + 1, length + 1)):
            line.lose[direction] = place
            answers = products(device, 2)
            assert sorted(answers, key=str) in ([True, True], [True, "link-damaged"]), place
            refused += "link-damaged" in answers
        assert refused >= SYMBOL
        line.lose[direction] = 0
        assert products(device, 3) == [True] * 3


def test_a_new_host_takes_over_from_one_killed_in_mid_message(port):
    with started(port) as first:
        describes = [word for tag in range(40) for word in Request(Kind.DESCRIBE, (0,)).words(tag)]
        send(first, [*describes, *Request(Kind.PROGRAM, (0,), [0] * 99).words(1)[:50]])
        first.stdout.read(100)
        first.send_signal(signal.SIGKILL)
    with open(os.open(port, os.O_WRONLY | os.O_NOCTTY), "wb") as line:
        line.write(Symbol(False, 7).encode()[:3])
    with Device.open(None, link_command=boards.bridge(port)) as device:
        assert products(device, 3) == [True] * 3


def test_a_second_bridge_to_a_port_is_refused(port):
    with started(port):
        second = curvebench("bridge", "--serial", port)
    assert second.status == 2 and f"cannot use the serial port {port}" in second.err


@pytest.mark.parametrize("skew", [0.98, 1.02])
def test_the_line_keeps_time_at_a_real_clock_with_the_far_end_off_its_rate(skew):
    worst = max(CLOCKS, key=lambda clock: abs(clock.mhz / clock.bit_cycles - 1))
    with boards.simulated(boards.SQUARER, worst, skew) as name, started(name) as bridge:
        send(bridge, [0] * 200)
        assert bridge.stdout.read(800) == bytes(800)


def test_a_port_that_is_missing_or_silent_is_named(tmp_path, monkeypatch):
    missing = curvebench("bridge", "--serial", tmp_path / "ttyUSB1")
    assert missing.status == 2 and "No such file or directory" in missing.err
    monkeypatch.setattr(serial_bridge, "_OPENING_S", 0.3)
    ends = os.openpty()
    silent = curvebench("bridge", "--serial", os.ttyname(ends[1]))
    assert (silent.status, silent.out) == (2, "") and "no board answered" in silent.err
    for end in ends:
        os.close(end)


def test_no_lost_byte_or_flipped_value_bit_changes_how_many_words_and_marks_arrive():
    symbols = [Symbol(False, 0xFFFFFFFF), Symbol(True, 0), Symbol(False, 0), Symbol(True, 0xFFFFFFFF)] * 2
    sent = b"".join(symbol.encode() for symbol in symbols)
    assert list(Reader().read(sent)) == symbols
    for at in range(len(sent) - SYMBOL):
        flipped = [bytes([sent[at] ^ 1 << bit]) for bit in range(7)]
        for instead in (b"", *flipped):
            read = list(Reader().read(sent[:at] + instead + sent[at + 1 :]))
            assert [symbol.mark for symbol in read] == [symbol.mark for symbol in symbols]
            assert sum(got != wanted for got, wanted in zip(read, symbols, strict=True)) <= 1
