"""The cluster's side of docs/link.md, driven with raw messages."""

import random

import pytest

from curvebench import curves, programs
from curvebench.compiler import isa
from curvebench.compiler.isa import Control, Instruction, Source
from curvebench.device import Device, protocol
from curvebench.device.protocol import Error, Kind, Request
from curvebench.programs import ProgramChoice
from support.cluster import TWINS, ask, finished, model

HALT = Instruction(control=Control.HALT)
ADD = 1


@pytest.fixture
def device():
    with Device([model(TWINS), "--stall", "5"]) as device:
        yield device


def program(engine, *words):
    return Request(Kind.PROGRAM, (engine,), [0, *protocol.split((word.encode() for word in words), 64)])


def job(*engines, limit=10_000, outputs=0):
    return protocol.job(engines, limit, outputs, [], 0, [])


def lasting(cycles):
    return Instruction(pause=cycles - isa.OVERHEAD - 2), HALT


def assert_it_goes_on(device):
    device.reset()
    outcomes = finished(device.run([programs.field("mul", 101, a, 7) for a in range(20)]))
    assert [outcome.values for outcome in outcomes] == [(a * 7 % 101,) for a in range(20)]


def test_results_come_back_as_they_finish_with_their_tags_and_engines(device):
    ask(device, program(0, *lasting(4000)), program(1, *lasting(100)))
    arrivals = list(device.link.exchange([job(0), job(1), job(0, 1), job(0, 1), job(0)], 600))
    assert [(position, r.engine, r.payload[1]) for position, r in arrivals] == [
        (1, 1, 100),
        (2, 1, 100),
        (3, 1, 100),
        (0, 0, 4000),
        (4, 0, 4000),
    ]


def test_counters_cover_every_cycle_and_clear_when_read(device):
    ask(device, program(0, *lasting(4000)), program(1, *lasting(100)))
    device.counters()
    ask(device, job(0), job(1), job(0), job(1), job(1))
    counters = device.counters()
    assert [(e.jobs, e.busy_cycles) for e in counters.engines] == [(2, 8000), (3, 300)]
    assert all(e.busy_cycles + e.idle_cycles == counters.cycles for e in counters.engines)
    assert 3000 < counters.request_stalls < counters.cycles  # The third job waited for the first.
    assert 0 < counters.response_stalls < counters.cycles
    assert [(e.jobs, e.busy_cycles) for e in device.counters().engines] == [(0, 0), (0, 0)]


def test_a_link_that_keeps_up_stalls_no_response():
    with Device([model(TWINS)]) as device:
        assert device.counters().response_stalls == 0


def test_every_unknown_kind_is_refused_under_its_own_number(device):
    unknown = sorted(set(range(16)) - set(Kind))
    responses = ask(device, *(Request(kind, (0,), [7] * size) for kind in unknown for size in (0, 3)))
    assert {(r.error, len(r.payload)) for r in responses} == {(Error.UNKNOWN_KIND, 0)}
    assert_it_goes_on(device)


def test_unknown_engines_are_refused(device):
    requests = [job(), job(2), job(0, 15), Request(Kind.RESET, (9,)), Request(Kind.PROGRAM, (3,), [0] * 4095)]
    assert {r.error for r in ask(device, *requests)} == {Error.UNKNOWN_ENGINE}
    assert_it_goes_on(device)


def test_malformed_messages_are_refused(device):
    element = protocol.split([0], device.engines[0].element_bits)
    payloads = {
        Kind.HELLO: [[1]],
        Kind.COUNTERS: [[1, 2]],
        Kind.DESCRIBE: [[1]],
        Kind.RESET: [[1]],
        Kind.PROGRAM: [[], [0, 1], [2048, 0, 0], [2047, 0, 0, 0, 0]],
        Kind.REGISTERS: [[], [0, *element[1:]], [256, *element], [255, *element, *element]],
        Kind.TABLES: [[], [0, 1]],
        Kind.JOB: [[], [99], [99, 64], [99, 1], [99, 2, *element, 0], [99, 0, *[0] * 2049]],
    }
    requests = [Request(kind, (1,), payload) for kind, each in payloads.items() for payload in each]
    assert [(r.error, r.payload) for r in ask(device, *requests)] == [(Error.MALFORMED, ())] * len(requests)
    assert_it_goes_on(device)


def test_random_messages_get_one_response_each(device):
    rng = random.Random(6)
    requests = [
        Request(
            rng.randrange(16),
            tuple(rng.sample(range(3), rng.randrange(3))),
            [rng.getrandbits(rng.choice((3, 6, 12))) for _ in range(rng.choice((0, 1, 2, 3, 12, 23, 40)))],
        )
        for _ in range(400)
    ]
    assert len(ask(device, *requests)) == len(requests)
    assert_it_goes_on(device)


def test_the_watchdog_stops_a_program_that_loops(device):
    ask(device, program(0, Instruction(control=Control.JUMP, pause=1)), program(1, *lasting(500)))
    responses = ask(device, job(0), job(1, limit=500), job(1, limit=498), job(0, limit=0))
    assert [r.error for r in responses] == [Error.TIMEOUT, Error.OK, Error.TIMEOUT, Error.TIMEOUT]
    assert_it_goes_on(device)


@pytest.mark.parametrize("late", [-1, 0, 1])
def test_a_result_must_arrive_in_its_declared_cycle(device, late):
    latency = device.engines[0].ops["add"].latency
    words = Instruction(op=ADD, pause=latency + late), Instruction(write=True, control=Control.HALT)
    assert ask(device, program(0, *words), job(0))[1].error == (Error.SLIPPED if late else Error.OK)
    assert_it_goes_on(device)


def readable(device):
    """What a program can learn from engine 0: each register, and the register that each digit picks."""
    engine = device.engines[0]
    wait = engine.ops["add"].latency
    stored = Instruction(write=True, destination=isa.OUTPUT_BASE + 6)

    def element(response):
        assert response.error == Error.OK
        return protocol.join(response.payload[2:], engine.element_bits)[6]

    def fill(register, value):
        return Request(Kind.REGISTERS, (0,), [register, *protocol.split([value], engine.element_bits)])

    def copy(register):
        return program(0, Instruction(op=ADD, a=register, b=isa.ZERO_REGISTER, pause=wait), stored, HALT)

    requests = [request for register in range(256) for request in (copy(register), job(0, outputs=7))]
    registers = [element(response) for response in ask(device, *requests)[1::2]]

    # Registers 17 to 31 hold 1, and the program adds up those that the digits index.
    summing = program(
        0,
        Instruction(control=Control.SET_COUNT, target=2047),
        Instruction(op=ADD, source=Source.INDEXED, a=16, b=stored.destination, advance=True, pause=wait),
        stored,
        Instruction(control=Control.LOOP, target=1, pause=1),
        HALT,
    )
    ones = [fill(stored.destination, 0), *(fill(16 + i, min(i, 1)) for i in range(16))]
    return sum(map(bool, registers)), element(
        ask(device, *ones, summing, job(0, limit=99_999, outputs=7))[-1]
    )


@pytest.mark.parametrize("reset", [False, True])
def test_only_a_reset_hides_a_job_from_later_programs(reset):
    curve = curves.named("P-256")
    with Device([model(TWINS)]) as device:
        finished(device.run([programs.multiply(curve, ProgramChoice(), curve.n // 7, *curve.generator)]))
        if reset:
            device.reset()
        registers, digits = readable(device)
    assert (registers, digits) == (0, 0) if reset else registers > 10 and digits > 10
