"""Real jobs on several engines: none lost, repeated or mismatched, and no needless load."""

import random
from collections import Counter

import pytest

from curvebench import curves, programs, rtl
from curvebench.curves import reference
from curvebench.device import Device
from curvebench.device.dispatch import Dispatcher
from curvebench.device.protocol import Kind, Request
from curvebench.errors import CurveBenchError
from curvebench.programs import ProgramChoice
from support import tiny
from support.cluster import MIXED, TWINS, ask, finished, model

A, B, C = (tiny.BY_NAME[name] for name in ("minus3", "zero", "general"))


def multiples(curve, count):
    return [programs.multiply(curve, ProgramChoice(), k, *curve.generator) for k in range(1, count + 1)]


def mixed_job(rng, points, engines):
    """A task, and its values, or a status or error code that it must yield."""
    curve = rng.choice((A, B))
    p, q, k = rng.choice(points[curve]), rng.choice(points[curve]), rng.randrange(curve.n + 1)
    a, b = rng.randrange(curve.p), rng.randrange(curve.p)
    stray = p[0], next(y for y in range(curve.p) if (p[0], y) not in points[curve])
    quotient = (a * pow(b, -1, curve.p) % curve.p,) if b else "no-inverse"
    choice = rng.choice((ProgramChoice(), ProgramChoice("jacobian", "double-add")))
    kinds = {
        (programs.multiply(curve, choice, k, *p), reference.multiply(curve, k, p) or "infinity"): 3,
        (programs.multiply(curve, choice, k, *stray), "off-curve"): 1,
        (programs.add(curve, *p, *q), reference.add(curve, p, q) or "infinity"): 3,
        (programs.field("div", curve.p, a, b), quotient): 3,
        (programs.field("mul", curve.p, a, b), (a * b % curve.p,)): 8,
        (programs.field("mul", 2**300 + 1, a, b), "too-wide"): 1,
        (programs.field("sub", curve.p, a, b).on("absent"), "unknown-engine"): 1,
    }
    ((task, expected),) = rng.choices(list(kinds), list(kinds.values()))
    return task.on(task.engine or rng.choice(engines)) if rng.random() < 0.2 else task, expected


@pytest.mark.full
def test_two_thousand_mixed_jobs_under_random_stalls():
    rng = random.Random(2000)
    points = {curve: tiny.points(curve) for curve in (A, B)}
    ran, busy, heard, out_of_order = Counter(), Counter(), [], 0
    with Device([model(MIXED), "--stall", "7"]) as device:
        names = [engine.name for engine in device.engines]
        device.counters()
        for size in (1, 9, 90, 400, 500, 1000):
            tasks, expected = zip(*(mixed_job(rng, points, names) for _ in range(size)), strict=True)
            heard.clear()
            results = device.run(tasks, on_finish=heard.append)
            for task, want, got in zip(tasks, expected, results, strict=True):
                if isinstance(got, CurveBenchError):
                    assert got.code == want
                    continue
                assert (
                    want in got.status if isinstance(want, str) else (got.values, got.status) == (want, set())
                )
                assert task.engine in (None, got.engine)
                ran[got.engine] += 1
                busy[got.engine] += got.cycles
            assert sorted(heard) == [i for i, r in enumerate(results) if not isinstance(r, CurveBenchError)]
            out_of_order += heard != sorted(heard)
            refused = ask(
                device, Request(Kind.JOB, (5,), [9, 0]), Request(Kind.JOB, (0, 1), [1 << 31]), Request(3)
            )
            assert all(response.error for response in refused)
        counters = device.counters()
    # A malformed job is counted by the engine that answers it.
    assert sum(engine.jobs for engine in counters.engines) == ran.total() + 6
    for engine, count in zip(device.engines, counters.engines, strict=True):
        assert count.busy_cycles * engine.shape.contexts >= busy[engine.name]
        assert engine.shape.shared or count.busy_cycles == busy[engine.name]
    assert min(ran[name] for name in names) > 50
    assert out_of_order and counters.request_stalls and counters.response_stalls


def test_two_engines_hold_two_curves_at_once():
    with Device([model(TWINS)]) as device:
        device.run(multiples(A, 1) + multiples(B, 1))
        device.counters()
        outcomes = finished(device.run(multiples(B, 3) + multiples(A, 3)))
        counters = device.counters()
    assert [o.values for o in outcomes] == [
        reference.multiply(curve, k, curve.generator) for curve in (B, A) for k in (1, 2, 3)
    ]
    totals = [sum(o.cycles for o in half) for half in (outcomes[3:], outcomes[:3])]
    assert [engine.busy_cycles for engine in counters.engines] == totals


@pytest.fixture
def loaded():
    """Plans a batch for three like engines, and tells which of them it loads."""
    with Device([model(TWINS)]) as device:
        dispatcher = Dispatcher(device.engines[:1] * 3)

    def plan(tasks):
        messages, _ = dispatcher.plan(tasks)
        assert sorted(job.position for _, job in messages if job) == list(range(len(tasks)))
        return [request.engines[0] for request, _ in messages if request.kind == Kind.PROGRAM]

    return plan


def test_a_new_program_goes_to_an_empty_engine_and_stays(loaded):
    assert [loaded(multiples(curve, 1)) for curve in (A, B, C, C, A, B)] == [[0], [1], [2], [], [], []]
    assert loaded(multiples(C, 9) + multiples(A, 9) + multiples(B, 9)) == []


def test_each_program_of_a_batch_is_loaded_once_if_that_costs_no_time(loaded):
    tasks = multiples(A, 8) + multiples(B, 8) + multiples(C, 8)
    assert sorted(loaded(random.Random(1).sample(tasks, len(tasks)))) == [0, 1, 2]


def test_a_long_batch_spreads_to_every_engine_but_a_short_one_does_not(loaded):
    assert loaded([programs.field("add", 101, 1, 2)]) == [0]
    assert loaded(multiples(A, 1)) == [1]
    assert sorted(loaded(multiples(A, 12))) == [0, 2]


@pytest.mark.full
def test_eight_engines_finish_nearly_eight_times_the_jobs_per_cycle():
    def rate(cluster):
        with Device.open(rtl.cluster(cluster)) as device:
            tasks = multiples(curves.named("P-256"), 2 * len(device.engines))
            device.prepare(tasks[0])
            device.counters()
            return len(finished(device.run(tasks))) / device.counters().cycles

    assert 7.6 <= rate("8*qpipe-x1-256") / rate("qpipe-x1-256") <= 8


@pytest.mark.full
def test_521_bits_make_the_round_trip_on_every_engine():
    p = curves.named("P-521").p
    a = p - 0x123456789ABCDEF
    with Device([model("mixed-521"), "--stall", "3"]) as device:
        tasks = [programs.field("mul", p, a, 1).on(engine.name) for engine in device.engines]
        assert [outcome.values for outcome in finished(device.run(tasks))] == [(a,)] * 3
