"""The compiler on its own: schedules, folding, bounds. The hardware checks it in every other test."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curvebench import curves, programs, rtl
from curvebench.compiler import Builder, assemble
from curvebench.compiler.engine import UnitOp, Use
from curvebench.compiler.recoding import fixed
from curvebench.compiler.schedule import Problem, schedule
from curvebench.device import Device
from curvebench.errors import CurveBenchError
from curvebench.programs import ProgramChoice
from curvebench.programs.coordinates.jacobian import Jacobian
from curvebench.programs.kernel import Kernel
from curvebench.programs.methods import coz, hamburg
from curvebench.programs.task import Task
from support.programs import described, multiplication

GENERAL = curves.named("brainpoolP256r1")
ROUND = 1000


def ideal(lanes):
    """An engine whose products dwarf everything else, so that a schedule is a count of rounds."""
    real = described("ssmm-x4-256")
    mul = UnitOp(latency=ROUND, copies=lanes, uses=(Use("lane", 0, ROUND, 1),))
    return real.model_copy(
        update={"name": f"ideal-x{lanes}", "lanes": lanes, "ops": {**real.ops, "mul": mul}}
    )


def body(engine, curve, size, formula):
    """The scheduled block of `formula(state, x, y, condition)`, as the body of a long loop."""
    b = Builder(engine, curve.p)
    x, y = b.take_inputs(2)
    b.phase("body")
    state = b.loop(99, fixed([]), (x,) * size, lambda state: formula(state, x, y, b.digit_bit(0)))
    b.phase("rest")
    b.give_outputs(state[:1])
    b.finish()
    return max((block for block in assemble(b, {}).blocks if block.phase == "body"), key=lambda s: s.cycles)


def step(steps):
    return lambda state, x, _, take_sum: steps.step(state, x, take_sum)


def products(block):
    return Counter(placed.op for placed in block.operations)["mul"]


@pytest.mark.parametrize(
    ("formula", "size", "rounds"),
    [
        (step(coz.Rewritten(GENERAL)), 3, {2: 8, 3: 6, 4: 5, 5: 4}),
        (step(coz.Algorithm3(GENERAL)), 3, {5: 5}),
        (step(coz.Algorithm4(GENERAL)), 5, {2: 8, 3: 5, 4: 5, 5: 5}),
        (step(coz.Table2(GENERAL)), 3, {12: 3}),
        (coz.Algorithm3(GENERAL).result, 3, {2: 6, 3: 4, 4: 4, 5: 3}),
        (step(hamburg.Hamburg(GENERAL)), 6, {3: 4, 4: 3}),
    ],
    ids=["rewritten", "algorithm 3", "algorithm 4", "table 2", "algorithm 5", "hamburg"],
)
def test_schedules_reach_the_round_counts_of_pengs_table_1(formula, size, rounds):
    assert {lanes: body(ideal(lanes), GENERAL, size, formula).cycles // ROUND for lanes in rounds} == rounds


def test_the_compiler_chooses_the_ladder_step_that_suits_the_lanes():
    chosen = {
        lanes: multiplication(GENERAL, ProgramChoice("coz"), described(f"lut8-x{lanes}-256"))
        for lanes in (3, 5, 12)
    }
    assert [each.labels["variant"] for each in chosen.values()] == [
        "Algorithm 4",
        "Algorithm 3, rewritten",
        "Table 2",
    ]
    assert chosen[3].cycles() > chosen[5].cycles() > chosen[12].cycles()


@pytest.mark.parametrize(("name", "count"), [("secp256k1", 7), ("P-256", 8), ("brainpoolP256r1", 10)])
def test_doubling_gets_cheaper_for_special_a(name, count):
    curve = curves.named(name)
    assert products(body(ideal(1), curve, 3, lambda state, *_: Jacobian(curve).double(state))) == count


def test_the_default_program_is_the_fastest_constant_time_one():
    engine, curve = described("ssmm-x4-256"), curves.named("P-192")
    best = multiplication(curve, ProgramChoice(), engine)
    others = [multiplication(curve, ProgramChoice(coords), engine) for coords in programs.COORDS]
    assert best.constant_time
    assert best.cycles() == min(other.cycles() for other in others)


def test_a_smaller_curve_runs_its_own_number_of_bits():
    small, large = (
        multiplication(curves.named(name), ProgramChoice("coz"), described("qpipe-x1-256"))
        for name in ("P-192", "P-256")
    )
    assert small.phases()["main loop"] / large.phases()["main loop"] == pytest.approx(192 / 256, abs=0.01)


def test_too_little_headroom_is_refused_rather_than_overflowed():
    real = described("qpipe-x1-256")
    cramped = real.model_copy(
        update={"name": "cramped", "parameters": {**real.parameters, "radix_bits": 320}}
    )
    with pytest.raises(CurveBenchError, match="overflow the headroom of cramped"):
        multiplication(GENERAL, ProgramChoice("coz"), cramped)


TIMINGS = (
    ("add", UnitOp(latency=2, copies=1, uses=())),
    ("mul", UnitOp(latency=13, copies=2, uses=(Use("lane", 0, 4, 3),))),
    ("reduce", UnitOp(latency=9, copies=2, uses=(Use("lane", 1, 2, 1), Use("lane", 6, 2, 1)))),
)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(TIMINGS), st.sets(st.integers(0, 20), max_size=2)), min_size=1, max_size=20
    ),
    st.sampled_from([1, 2]),
)
def test_a_schedule_keeps_every_dependence_and_shares_no_resource(nodes, gap):
    latencies = [timing.latency for (_, timing), _ in nodes]
    edges = tuple(
        tuple((j, latencies[j] + 1) for j in sorted(js) if j < i) for i, (_, js) in enumerate(nodes)
    )
    problem = Problem(tuple(op for (op, _), _ in nodes), edges, TIMINGS, gap)
    placed = schedule(problem, 20)
    held = []
    for i, (start, lane) in enumerate(zip(placed.starts, placed.lanes, strict=True)):
        assert all(start >= placed.starts[j] + lag for j, lag in edges[i])
        for cycle in range(start, start + gap):
            held += [("issue", cycle), ("store", cycle + latencies[i])]
        held += [(lane, start + cycle) for use in problem.timing[i].uses for cycle in use.cycles]
    assert len(set(held)) == len(held)
    assert problem.lower_bound <= placed.length


def rotate(b, unroll):
    """Loop-carried values that trade places, repeat, and are read after their successors exist."""

    def body(state):
        x, y, z, _ = state
        return y, x * z, -x, x * z + z

    x, y, z = b.take_inputs(3)
    state = b.loop(5, fixed([0] * 5), (x, y, z, x), body, unroll=unroll)
    b.give_outputs(b.loop(3, fixed([0] * 3), state, lambda s: (s[1], s[0], s[3], s[3])))


@pytest.mark.parametrize("unroll", [1, 2])
def test_values_carried_round_a_loop_are_read_before_they_are_overwritten(unroll):
    m = 1009
    x, y, z = 3, 5, 7
    for _ in range(5):
        x, y, z, w = y, x * z % m, -x % m, (x * z + z) % m
    with Device.open(rtl.engine("redundant1-x1-256")) as device:
        (outcome,) = device.run([Task(Kernel.of(m, "m", rotate, unroll), (3, 5, 7))])
    assert outcome.values == (y, x, w, w)
