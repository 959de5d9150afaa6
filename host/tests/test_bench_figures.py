"""The arithmetic of the figures, and the plan of a batch."""

from collections import Counter

import pytest

from curvebench import bench
from curvebench.bench import batch, figures
from curvebench.bench.facts import Verdict
from curvebench.bench.figures import mean
from support.facts import build, count, route, synthesis


def test_latency_follows_one_op_and_throughput_the_batch():
    modules = [("mkDivider_256_48", 700), ("mkLane_ssmm_256", 3000), ("mkDivider_321_48", 300)]
    found = figures.result(count(cycles=100_000, interval=50_000), build(synthesis(modules=modules)))
    assert (found.fmax_mhz, found.latency_us, found.ops_per_s) == (200, 500, 4000)
    assert (found.ops_per_s_per_klut, found.ops_per_s_per_dsp, found.divider_luts) == (1000, 100, 1000)


def test_a_missing_resource_gives_no_figure():
    found = figures.result(count(), build(synthesis(dsps=0)))
    assert (found.dsps, found.ops_per_s_per_dsp, found.divider_luts) == (0, None, None)


def test_a_routed_result_takes_its_times_from_the_route_and_its_ceiling_from_the_logic():
    routed = build(route(period_ns=10), flow="xc7-routed", device="XC7A200T", route_seed=3)
    found = figures.result(count(cycles=1000), routed, build(synthesis(period_ns=4)))
    assert (found.fmax_mhz, found.logic_fmax_mhz, found.latency_us) == (100, 250, 10)
    assert (found.flow_label, found.device, found.speed_grade, found.route_seed) == (
        "routed",
        "XC7A200T",
        "-1",
        3,
    )
    assert "--flow xc7-routed --device XC7A200T --route-seed 3" in found.provenance.command


def test_a_design_that_did_not_route_keeps_its_cycles_and_ceiling_and_has_no_other_figure():
    verdict = Verdict(code="did-not-route", message="out of time", tools={})
    routed = build(verdict, flow="xc7-routed", device="XC7Z020", route_seed=1)
    found = figures.result(count(cycles=1000), routed, build(synthesis(period_ns=4)))
    assert (found.unrouted, found.cycles, found.logic_fmax_mhz) == ("out of time", 1000, 250)
    assert {found.luts, found.fmax_mhz, found.latency_us, found.ops_per_s} == {None}
    assert not found.old_delays


@pytest.mark.parametrize(
    ("design", "engines", "luts", "fitting", "name"),
    [
        ("ssmm-x1-256", 1, 2000, 16, "16*ssmm-x1-256"),
        ("ssmm-x1-256", 1, 30_000, 1, "ssmm-x1-256"),
        ("ssmm-x1-256", 1, 60_000, 0, None),
        ("4*ssmm-x1-256", 4, 40_000, 5, "5*ssmm-x1-256"),
        ("mixed-256", 3, 10_000, 3, "mixed-256"),
        ("mixed-256", 3, 60_000, 0, None),
    ],
)
def test_the_engines_that_fit_are_a_cluster_that_can_be_named(design, engines, luts, fitting, name):
    result = figures.result(count(design, engines=engines), build(synthesis(luts=luts, dsps=0), design))
    fit = bench.device_fit(result, "XC7Z020")
    assert (fit.engines_that_fit, fit.design) == (fitting, name)
    assert fit.ops_per_s == (pytest.approx(result.ops_per_s * fitting / engines) if fitting else None)


@pytest.mark.parametrize(("design", "engines", "held"), [("ssmm-x1-256", 1, 23), ("mixed-256", 3, 69)])
def test_the_count_by_resources_is_not_that_of_the_largest_cluster(design, engines, held):
    result = figures.result(count(design, engines=engines), build(synthesis(luts=2300, dsps=0), design))
    assert bench.device_fit(result, "XC7Z020").by_resources == held


def test_a_whole_mean_stays_an_integer():
    assert (repr(mean(12, 4)), mean(10, 4)) == ("3", 2.5)


def test_like_engines_take_turns():
    assert batch.plan([500, 500, 500], [1, 1, 1], at_least=1) == [0, 1, 2, 0, 1, 2]
    assert batch.plan([500], [1], at_least=8) == [0] * 8


def test_every_context_gets_its_first_job_before_any_engine_has_ended_one():
    assert batch.plan([900, 900], [1, 3], at_least=8) == [0, 1, 1, 1, 0, 1, 0, 0]


@pytest.mark.parametrize("cycles", [(330_000, 85_000, 97_000), (100, 130), (1000, 990, 10), (700, 400, 400)])
def test_unlike_engines_finish_together_and_no_job_holds_up_another(cycles):
    order = batch.plan(cycles, [1] * len(cycles), at_least=1)
    free, starts = [0] * len(cycles), []
    for engine in order:
        starts.append(free[engine])
        free[engine] += cycles[engine]
    assert starts == sorted(starts)
    assert min(Counter(order).values()) >= 2
    assert len(order) / max(free) >= 0.97 * sum(1 / each for each in cycles)
