"""Loops whose runs overlap: on a model of the hazards, and on the simulated engine."""

import random

import pytest

from curvebench import curves, programs, rtl
from curvebench.bench import schedules
from curvebench.compiler import Builder, assemble, search
from curvebench.compiler.engine import UnitOp, Use
from curvebench.compiler.recoding import fixed
from curvebench.device import Device
from curvebench.programs import ProgramChoice
from curvebench.programs.kernel import _fastest
from support import hazards
from support.programs import check_products, described, multiplication

P256 = curves.named("P-256")
SLACK = "redundant3-x1-256"
"""Its ladder is far over its bound."""


def pipelined():
    real = described("redundant2-x1-256")
    mul = UnitOp(latency=8, uses=(Use("lane", 0, 2, 1),))
    return real.model_copy(update={"name": "pipelined", "ops": {**real.ops, "mul": mul}})


def looping(engine, runs, size, body, limit=0):
    """A program around one loop. With a limit, the loop is overlapped."""
    b = Builder(engine, P256.p, limits={0: limit})
    x, *state = b.take_inputs(size + 1)
    b.phase("body")
    state = b.loop(runs, fixed([0] * runs), tuple(state), lambda state: body(state, x))
    b.phase("rest")
    b.give_outputs(state)
    b.finish()
    return assemble(b, {})


def kernel(program):
    (block,) = (block for block in program.blocks if block.phase == "body" and block.idle)
    return block


def random_body(seed, advances):
    """Its results may be its own operands, in another order or twice."""

    def body(state, x):
        rng, b, values = random.Random(seed), x.builder, [x, *state]
        for step in range(rng.randint(3, 12)):
            if step == 2 and advances > 1:
                b.advance()
            u, v, kind = rng.choice(values[-3:]), rng.choice(values), rng.randrange(6)
            if kind == 0:
                values.append(b.select(b.digit_bit(rng.randrange(8)), u, v))
            elif kind == 1:
                values.append(b.look_up(b.constant_table([[row + 2] for row in range(32)]))[0] * u)
            else:
                values.append(u + v if kind == 2 else u - v if kind == 3 else u * v)
        return values[-1], *rng.choices(values, k=len(state) - 1)

    return body


@pytest.mark.parametrize(
    "name", [SLACK, "qpipe-x3-256", "fold-x1-256", "qpipe-x1-256", "lut8-x3-256", "rns-x1-256", "pipelined"]
)
def test_overlapped_runs_compute_what_runs_in_turn_do(name):
    engine, gains = pipelined() if name == "pipelined" else described(name), 0
    for seed in range(25):
        rng = random.Random(seed)
        # More runs than the longest overlap has stages.
        runs, size, advances = rng.randint(9, 12), rng.randint(1, 4), rng.choice((1, 1, 2))
        body = random_body(seed, advances)
        plain = looping(engine, runs, size, body)
        overlapped = looping(engine, runs, size, body, 2 * kernel(plain).turn)
        digits = [rng.getrandbits(16) for _ in range(runs * advances)]
        outputs, cycles = hazards.run(plain, digits)
        assert cycles == plain.cycles()
        assert hazards.run(overlapped, digits) == (outputs, overlapped.cycles()), seed
        for program in (plain, overlapped) if engine.shape.shared else ():
            assert hazards.run(program, digits, stalled=True)[0] == outputs, seed
        assert all(kernel(each).lower_bound <= kernel(each).turn for each in (plain, overlapped))
        gains += kernel(overlapped).turn < kernel(plain).turn
    assert gains > 10


@pytest.mark.parametrize(
    ("body", "bound"),
    [
        (lambda s, x: (s[0] * s[0] + x, s[1]), 9 + 3),
        (lambda s, x: (s[1] * s[1] * x * x, s[0] * x), 4 * 9 // 2),
        (lambda s, x: (x * x * x * x * x * x + s[0], s[1]), 5 * 2),
    ],
    ids=["a recurrence", "one over two runs", "the lane"],
)
def test_a_loops_bound_is_its_slowest_recurrence_or_its_busiest_resource(body, bound):
    assert kernel(looping(pipelined(), 9, 2, body)).lower_bound == bound


def test_a_chain_that_no_run_waits_for_spreads_over_several():
    def body(state, x):
        return state[0] + x, state[0] * x * x * x

    plain, overlapped = (kernel(looping(pipelined(), 40, 2, body, limit)) for limit in (0, 30))
    assert plain.turn > 3 * 9 and overlapped.turn <= 12


@pytest.mark.parametrize("ports", [1, 2])
def test_a_value_is_read_before_the_next_runs_arrives(ports):
    """Here nothing else limits the interval, so the two come as close as they may."""

    def body(state, x):
        early = state[0] + x
        return early, state[1] + (early * x * x * x - early)

    engine = pipelined().model_copy(update={"read_ports": ports})
    plain, overlapped = (looping(engine, 20, 2, body, limit) for limit in (0, 42))
    assert kernel(overlapped).turn < kernel(plain).turn
    assert hazards.run(overlapped, [0] * 20)[0] == hazards.run(plain, [0] * 20)[0]


def ladder(engine, monkeypatch=None):
    """The default k * P, compiled afresh. With `monkeypatch`, no loop of it is overlapped."""
    if monkeypatch:
        monkeypatch.setattr(search, "overlapped", lambda program, _again: program)
    job = programs.multiply(P256, ProgramChoice("hamburg"), 1, *P256.generator)
    return _fastest.__wrapped__(job.kernel, engine)


def test_a_loop_far_over_its_bound_is_overlapped_and_keeps_its_digits(monkeypatch):
    after, before = ladder(described(SLACK)), ladder(described(SLACK), monkeypatch)
    assert after.phases()["main loop"] <= 0.98 * before.phases()["main loop"]
    assert len(after.words) < len(before.words)
    assert after.digits(12345) == before.digits(12345)
    (block,) = (block for block in after.blocks if block.phase == "main loop" and block.idle)
    assert sum(placed.op == "mul" for placed in block.operations) == 11
    assert schedules.main_loop(after).cycles == block.turn


@pytest.mark.parametrize(
    "name", ["redundant2-x1-256", "lut8-x3-256"], ids=["near its bound", "too little to gain"]
)
def test_other_loops_keep_their_words(name, monkeypatch):
    engine = described(name)
    assert ladder(engine).encoded == ladder(engine, monkeypatch).encoded


@pytest.mark.parametrize("protect", [False, True])
def test_the_engine_runs_an_overlapped_ladder_in_the_predicted_cycles(protect):
    choice = ProgramChoice(protect=protect)
    program = multiplication(P256, choice, described(SLACK))
    assert any(block.loop and block.loop.limit for block in program.blocks)
    with Device.open(rtl.engine(SLACK)) as device:
        for k in (P256.n - 2, random.Random(0).randrange(P256.n)):
            (outcome,) = check_products(device, P256, choice, [(k, P256.generator)])
            assert outcome.cycles == program.cycles()
