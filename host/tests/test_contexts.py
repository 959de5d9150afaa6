"""Several jobs in one engine: each is right, keeps its own count, and is untouched by the others."""

import random

import pytest

from curvebench import curves, programs, rtl
from curvebench.attacks.probe import Probe, build
from curvebench.compiler import isa
from curvebench.compiler.isa import Control, Instruction
from curvebench.curves import reference
from curvebench.device import Device, Outcome, protocol
from curvebench.device.outcome import read
from curvebench.device.protocol import Error, Kind, Request
from curvebench.programs import ProgramChoice
from support import tiny
from support.cluster import ask, finished, model
from support.programs import described, ecdsa

A, B = tiny.COMBED, tiny.BY_NAME["general"]
QUICK = ("fold-x1-256", "stream-x1-256")
ENGINES = [
    pytest.param(name, marks=[] if name in QUICK else [pytest.mark.full])
    for name in rtl.catalogue().engines
    if described(name).shape.shared
]


@pytest.fixture(scope="module", params=ENGINES)
def device(request):
    with Device([model(request.param), "--stall", "3"]) as opened:
        yield opened


def multiple(curve, k, choice=None):
    return programs.multiply(curve, choice or ProgramChoice(), k, *curve.generator)


def assorted(rng):
    """A task and its values. They differ in length, in their moduli, and in the registers that they take."""
    curve, k = rng.choice((A, B)), rng.randrange(1, min(A.n, B.n))
    e, d = rng.randrange(1, A.n), rng.randrange(1, A.n)
    product = reference.multiply(curve, k, curve.generator)
    r, s = ecdsa(A, e, d, k)
    signed = (e, r, s, *reference.multiply(A, d, A.generator))
    return rng.choice(
        [
            (multiple(curve, k), product),
            (multiple(curve, k, ProgramChoice("jacobian", "double-add")), product),
            (programs.field("div", curve.p, e, 3), (e * pow(3, -1, curve.p) % curve.p,)),
            (programs.sign(A, ProgramChoice(), e, d, k), (r, s)),
            *[(programs.verify(A, *signed), signed)] * bool(r and s),
        ]
    )


def test_unlike_jobs_that_arrive_in_any_order_are_all_right(device):
    rng = random.Random(24)
    tasks, expected = zip(*(assorted(rng) for _ in range(60)), strict=True)
    finished(device.run(tasks))
    planned = [device._dispatcher.plan([task])[0] for task in tasks]
    assert all(len(messages) == 1 for messages in planned), "every program is resident"
    requests, jobs = zip(*(messages[0] for messages in planned), strict=True)
    responses = ask(device, *requests)
    assert [protocol.Error(response.error) for response in responses] == [Error.OK] * len(tasks)
    assert [read(job, response).values for job, response in zip(jobs, responses, strict=True)] == list(
        expected
    )


def busy_cycles(device, tasks, **options):
    device.prepare(tasks[0])
    device.counters()
    outcomes = finished(device.run(tasks, **options))
    return device.counters().engines[0].busy_cycles, sum(outcome.cycles for outcome in outcomes)


def test_a_lone_job_never_stalls_and_jobs_together_take_less(device):
    rng = random.Random(1)
    for task, _ in (assorted(rng) for _ in range(12)):
        busy, counted = busy_cycles(device, [task])
        assert busy == counted
    # On a toy curve, the fastest program of a slow lane may leave no gaps to fill.
    tasks = [multiple(curves.named("secp160r1"), k) for k in range(1, 9)]
    busy, counted = busy_cycles(device, tasks, interleave=False)
    assert busy == counted
    assert busy_cycles(device, tasks)[0] < 0.95 * counted


@pytest.mark.parametrize("name", QUICK)
def test_the_time_of_a_batch_does_not_depend_on_its_secrets(name):
    def cycles(seed):
        rng = random.Random(seed)
        tasks = [
            programs.sign(A, ProgramChoice(), *(rng.randrange(1, A.n) for _ in range(3))) for _ in range(6)
        ]
        with Device([model(name)]) as device:
            finished(device.run([*tasks, *(multiple(B, rng.randrange(B.n)) for _ in range(3))]))
            return device.counters()

    assert cycles(1) == cycles(2) == cycles(3)


def test_a_job_that_fails_leaves_its_neighbour_right(device):
    device.reset()
    task = multiple(A, 5)
    device.prepare(task)
    ((good, job),), _ = device._dispatcher.plan([task])
    entry = len(job.program.encoded)
    merge = Instruction(op=isa.CODES["merge"], write=True, destination=511, a=1023, pause=20)
    failing = [isa.encode(word) for word in (merge, Instruction(control=Control.HALT, b=1))]
    ask(device, *protocol.program(0, entry, failing, job.program.last_secret))
    bad = Request(Kind.JOB, (0,), [protocol.job_head(entry, 0, 0, 1)])
    for requests in ((good, bad), (bad, good)):
        responses = dict(zip(map(id, requests), ask(device, *requests), strict=True))
        assert responses[id(bad)].error == Error.CHECK_FAILED
        if responses[id(good)].error == Error.OK:
            assert read(job, responses[id(good)]).values == reference.multiply(A, 5, A.generator)
        else:
            assert requests[0] is bad and responses[id(good)].error == Error.NOT_LOADED
        assert ask(device, good)[0].error == Error.NOT_LOADED
        device.reset()
        device.prepare(task)
        ask(device, *protocol.program(0, entry, failing, job.program.last_secret))
    device.reset()


def test_a_job_cannot_name_another_jobs_registers(device):
    """The second job reads the first one's inputs, in every window, while that still runs."""
    device.reset()
    engine, merge = device.engines[0], isa.CODES["merge"]
    shape = engine.shape
    waiting = [Instruction(pause=3000), Instruction(control=Control.HALT)]
    spying = [
        *(
            Instruction(op=merge, write=True, destination=shape.inputs + c, a=c * shape.window, b=1, pause=9)
            for c in range(shape.contexts)
        ),
        Instruction(control=Control.HALT),
    ]
    ask(device, *protocol.program(0, 0, [isa.encode(word) for word in waiting + spying], 31))

    def request(entry, number):
        head = protocol.job_head(entry, 1, shape.contexts, 10_000)
        return Request(Kind.JOB, (0,), [head, *protocol.split([number], engine.element_bits)])

    _, spied = ask(device, request(0, 0x5EC2E7), request(len(waiting), 7))
    assert protocol.join(spied.payload[3:], engine.element_bits) == [7] * shape.contexts
    device.reset()


@pytest.mark.parametrize("name", ["fold-x1-256", "redundant2-x1-256"])
def test_every_illegal_state_ends_in_an_error_and_a_wipe(name):
    task = multiple(A, 5)
    guarded = (
        "exchange_state",
        "ring_state",
        "ring_parity",
        "router.turn",
        "requests_target",
        "responses_source",
    )
    steps = ("inspecting", "judging", "choosing", "gathering", "waiting", "dropping", "measuring", "relaying")
    with Probe(build(rtl.engine(name))) as probe:
        files = [store.name for store in probe.stores if store.name.endswith("_file.cells")]
        stores = [store for store in probe.stores if store.name.endswith(guarded + steps)]
        assert files and len(stores) >= 12
        for store, bit in ((each, i) for each in stores for i in range(each.bits)):
            probe.restart()
            probe.device.prepare(task)
            probe.begin(100_000)
            probe.order("flip", 700, store.index, 0, bit)
            (refusal,) = probe.device.run([task])
            assert "illegal state" in getattr(refusal, "message", ""), (store.name, bit)
            if bit == 0:
                assert not any(any(probe.dump()[file]) for file in files)
            assert isinstance(probe.device.run([task])[0], Outcome) and not probe.wire.hung


def test_a_wide_program_takes_two_contexts():
    engine, curve = described("fastest-256"), curves.named("P-256")
    narrow, wide = (
        task.kernel.compile(engine) for task in (multiple(curve, 1), programs.verify(curve, *[1] * 5))
    )
    assert (narrow.contexts, wide.contexts) == (4, 2)


@pytest.mark.parametrize("control", [Control.NEXT, Control.JUMP, Control.LOOP], ids=lambda each: each.name)
def test_a_late_product_reaches_its_reader_whatever_else_its_word_does(control):
    """Two jobs that only wait crowd the engine, so `fold` delays the product and nothing else stalls."""
    with Device([model("fold-x1-256")]) as device:
        engine = device.engines[0]
        shape, latency = engine.shape, engine.operation("mul").latency
        idle = {Control.JUMP: shape.sequencing.taken, Control.LOOP: shape.sequencing.passed}.get(control, 0)
        copy = Instruction(op=isa.CODES["merge"], write=True, destination=shape.inputs, a=40, b=41, pause=9)
        squaring = [
            Instruction(control=Control.SET_COUNT),
            Instruction(pause=100),
            Instruction(op=isa.CODES["mul"], write=True, destination=40, control=control, target=3),
            Instruction(pause=latency - idle - 1),
            copy,
            Instruction(control=Control.HALT),
        ]
        waiting = [Instruction(pause=3000), Instruction(control=Control.HALT)]
        ask(device, *protocol.program(0, 0, [isa.encode(word) for word in squaring + waiting], 63))

        def request(entry):
            head = protocol.job_head(entry, 1, 1, 10_000)
            return Request(Kind.JOB, (0,), [head, *protocol.split([3**160], engine.element_bits)])

        (alone,) = ask(device, request(0))
        *_, crowded = ask(device, request(len(squaring)), request(len(squaring)), request(0))
    assert any(alone.payload[3:])
    assert (crowded.error, crowded.payload) == (Error.OK, alone.payload)
