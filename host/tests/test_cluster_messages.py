"""The cluster's side of docs/link.md, driven with raw messages."""

import random

import pytest

from curvebench import curves, programs
from curvebench.compiler import isa
from curvebench.compiler.isa import Control, Instruction, Source
from curvebench.device import Device, protocol
from curvebench.device.link import DamageError
from curvebench.device.protocol import Error, Kind, Request
from curvebench.programs import ProgramChoice
from support.cluster import TWINS, ask, finished, model

HALT = Instruction(control=Control.HALT)
ADD = isa.CODES["add"]
OVERHEAD = 4


@pytest.fixture
def device():
    with Device([model(TWINS), "--stall", "5"]) as device:
        yield device


def program(engine, *words, entry=0, last_secret=0):
    (request,) = protocol.program(engine, entry, [isa.encode(word) for word in words], last_secret)
    return request


def head(entry=0, inputs=0, outputs=0, limit=10_000):
    return protocol.job_head(entry, inputs, outputs, limit)


def job(*engines, **fields):
    return Request(Kind.JOB, engines, [head(**fields)])


def errors(device, *requests):
    return [response.error for response in ask(device, *requests)]


def lasting(cycles):
    return Instruction(pause=cycles - OVERHEAD - 2), HALT


def assert_it_goes_on(device):
    device.reset()
    outcomes = finished(device.run([programs.field("mul", 101, a, 7) for a in range(20)]))
    assert [outcome.values for outcome in outcomes] == [(a * 7 % 101,) for a in range(20)]


def test_results_come_back_as_they_finish_with_their_tags_and_engines(device):
    ask(device, program(0, *lasting(2000)), program(1, *lasting(100)))
    arrivals = list(device.link.exchange([job(0), job(1), job(0, 1), job(0, 1), job(0)], 600))
    assert [(position, r.engine, r.payload[1]) for position, r in arrivals] == [
        (1, 1, 100),
        (2, 1, 100),
        (3, 1, 100),
        (0, 0, 2000),
        (4, 0, 2000),
    ]


def test_counters_cover_every_cycle_and_clear_when_read(device):
    ask(device, program(0, *lasting(2000)), program(1, *lasting(100)))
    device.counters()
    ask(device, job(0), job(1), job(0), job(1), job(1))
    counters = device.counters()
    assert [(e.jobs, e.busy_cycles) for e in counters.engines] == [(2, 4000), (3, 300)]
    assert all(e.busy_cycles + e.idle_cycles == counters.cycles for e in counters.engines)
    assert 1000 < counters.request_stalls < counters.cycles  # The third job waited for the first.
    assert 0 < counters.response_stalls < counters.cycles
    assert [(e.jobs, e.busy_cycles) for e in device.counters().engines] == [(0, 0), (0, 0)]


def test_a_link_that_keeps_up_stalls_no_response():
    with Device([model(TWINS)]) as device:
        assert device.counters().response_stalls == 0


def test_every_unknown_kind_is_refused_under_its_own_number(device):
    unknown = sorted(set(range(16)) - set(Kind) | {Kind.WIDE_JOB})  # These engines have one context.
    responses = ask(device, *(Request(kind, (0,), [7] * size) for kind in unknown for size in (0, 3)))
    assert {(r.error, len(r.payload)) for r in responses} == {(Error.UNKNOWN_KIND, 0)}
    assert_it_goes_on(device)


def test_unknown_engines_are_refused(device):
    requests = [job(), job(2), job(0, 15), Request(Kind.RESET, (9,)), Request(Kind.PROGRAM, (3,), [0] * 4094)]
    assert {r.error for r in ask(device, *requests)} == {Error.UNKNOWN_ENGINE}
    assert_it_goes_on(device)


def test_malformed_messages_are_refused(device):
    element = protocol.split([0], device.engines[0].element_bits)
    one = head(inputs=1)
    payloads = {
        Kind.HELLO: [[1]],
        Kind.COUNTERS: [[1, 2]],
        Kind.DESCRIBE: [[1]],
        Kind.RESET: [[1]],
        Kind.JOB: [[], [one], [one, *element[1:]], [one, *element, *[0] * 1025], [head(2048)], [1 << 31]],
        Kind.PROGRAM: [[], [0, 1], [1 << 30, 0, 0], [2048, 0, 0], [2047, 0, 0, 0, 0]],
        Kind.REGISTERS: [[], [0, *element[1:]], [512, *element], [511, *element, *element]],
    }
    ask(device, program(1, HALT))
    requests = [Request(kind, (1,), payload) for kind, each in payloads.items() for payload in each]
    assert [(r.error, r.payload) for r in ask(device, *requests)] == [(Error.MALFORMED, ())] * len(requests)
    assert_it_goes_on(device)


def test_a_job_without_its_operands_or_digits_is_refused_and_locks_nothing(device):
    curve = curves.named("P-256")
    task = programs.multiply(curve, ProgramChoice(), curve.n // 7, *curve.generator)
    device.prepare(task)
    ((whole, planned),), _ = device._dispatcher.plan([task])
    operands = 1 + len(protocol.split(task.inputs, planned.engine.element_bits))
    payloads = whole.payload, whole.payload[:operands], whole.payload[:1], [*whole.payload, 0], whole.payload
    assert errors(device, *(Request(Kind.JOB, (0,), payload) for payload in payloads)) == [
        Error.OK,
        Error.WRONG_DIGITS,
        Error.MALFORMED,
        Error.WRONG_DIGITS,
        Error.OK,
    ]


class Damaged(Request):
    def words(self, tag):
        *words, last, crc = super().words(tag)
        return [*words, last ^ 1 << 31, crc]


@pytest.mark.parametrize("kind", [Kind.PROGRAM, Kind.REGISTERS, Kind.JOB])
def test_a_damaged_load_locks_the_engine_until_a_reset_but_a_damaged_job_does_not(device, kind):
    load, element = program(0, HALT), protocol.split([0], device.engines[0].element_bits)
    assert errors(device, job(0), load, job(0)) == [Error.NOT_LOADED, Error.OK, Error.OK]
    payload = {Kind.PROGRAM: load.payload, Kind.REGISTERS: [40, *element], Kind.JOB: [head()]}[kind]
    with pytest.raises(DamageError):
        ask(device, Damaged(kind, (0,), payload))
    assert errors(device, load, job(0))[1] == (Error.OK if kind == Kind.JOB else Error.NOT_LOADED)
    assert errors(device, Request(Kind.RESET, (0,)), job(0), load, job(0))[1::2] == [
        Error.NOT_LOADED,
        Error.OK,
    ]


def test_an_instruction_of_the_wrong_parity_fails_the_job_and_locks_the_engine(device):
    first, low, *rest = program(0, *lasting(100)).payload
    load = Request(Kind.PROGRAM, (0,), [first, low ^ 1, *rest])
    assert errors(device, load, job(0), job(0)) == [Error.OK, Error.CHECK_FAILED, Error.NOT_LOADED]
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
    ask(
        device,
        program(0, Instruction(control=Control.JUMP)),
        program(1, *[Instruction(pause=2047)] * 2, *lasting(100)),
    )
    responses = ask(device, job(0), job(1, limit=4097), job(1, limit=4096), job(0), job(1))
    assert [r.error for r in responses] == [Error.TIMEOUT, Error.OK, Error.TIMEOUT, *[Error.NOT_LOADED] * 2]
    assert_it_goes_on(device)


@pytest.mark.parametrize("late", [-1, 0, 1])
def test_a_result_must_arrive_in_its_declared_cycle(device, late):
    latency = device.engines[0].operation("add").latency
    words = Instruction(op=ADD, pause=latency + late), Instruction(write=True, control=Control.HALT)
    assert ask(device, program(0, *words), job(0))[1].error == (Error.SLIPPED if late else Error.OK)
    assert_it_goes_on(device)


def filled_registers(device):
    """Those of engine 0 in which a program finds anything. It copies them to the outputs, 16 at a time."""
    engine, base = device.engines[0], device.engines[0].shape.inputs
    merge = engine.operation("merge")

    def copy(register):
        return (
            Instruction(
                op=isa.CODES["merge"], source=Source.SELECTED, a=register, b=register, pause=merge.latency
            ),
            Instruction(write=True, destination=base + register % 16),
        )

    filled = set()
    for first in sorted(range(0, engine.shape.registers, 16), key=lambda first: first != base):
        registers = range(first, first + 16)
        words = (word for register in registers for word in copy(register))
        response = ask(device, program(0, *words, HALT), job(0, outputs=16))[1]
        elements = protocol.join(response.payload[3:], engine.element_bits)
        filled |= {register for register, element in zip(registers, elements, strict=True) if element}
    return filled


def test_a_job_leaves_later_programs_only_its_constants_and_a_reset_nothing():
    curve = curves.named("P-256")
    task = programs.multiply(curve, ProgramChoice(), curve.n // 7, *curve.generator)
    with Device([model(TWINS)]) as device:
        finished(device.run([task]))
        assert min(filled_registers(device)) >= min(task.kernel.compile(device.engines[0]).constants)
        device.reset()
        assert not filled_registers(device)
