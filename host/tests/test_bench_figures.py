"""The arithmetic of the figures, and the plan of a batch."""

from collections import Counter

import pytest

from curvebench.bench import batch
from curvebench.bench.figures import figures, mean
from curvebench.flows.models import ModuleArea, Synthesis


def synthesis(*, dsps, modules=()):
    return Synthesis(
        luts=4000,
        ffs=10,
        dsps=dsps,
        brams=0.5,
        period_ns=5,
        label="logic only",
        modules=[ModuleArea(name=name, count=2, luts=luts, ffs=0, dsps=0, brams=0) for name, luts in modules],
        critical_path=[],
        reports={},
        tools={},
        flags={},
    )


def test_latency_follows_one_op_and_throughput_the_batch():
    modules = [("mkDivider_256_48", 700), ("mkLane_ssmm_256", 3000), ("mkDivider_321_48", 300)]
    found = figures("xc7", synthesis(dsps=40, modules=modules), cycles=100_000, interval=50_000)
    assert (found["fmax_mhz"], found["latency_us"], found["ops_per_s"]) == (200, 500, 4000)
    assert (found["ops_per_s_per_klut"], found["ops_per_s_per_dsp"]) == (1000, 100)
    assert found["divider_luts"] == 1000


def test_a_missing_resource_gives_no_figure():
    found = figures("xc7", synthesis(dsps=0), cycles=10, interval=10)
    assert (found["dsps"], found["ops_per_s_per_dsp"], found["divider_luts"]) == (0, None, None)


def test_a_whole_mean_stays_an_integer():
    assert (repr(mean(12, 4)), mean(10, 4)) == ("3", 2.5)


def test_like_engines_take_turns():
    assert batch.plan([500, 500, 500], at_least=1) == [0, 1, 2, 0, 1, 2]
    assert batch.plan([500], at_least=8) == [0] * 8


@pytest.mark.parametrize("cycles", [(330_000, 85_000, 97_000), (100, 130), (1000, 990, 10), (700, 400, 400)])
def test_unlike_engines_finish_together_and_no_job_holds_up_another(cycles):
    order = batch.plan(cycles, at_least=1)
    free, starts = [0] * len(cycles), []
    for engine in order:
        starts.append(free[engine])
        free[engine] += cycles[engine]
    assert starts == sorted(starts)
    assert min(Counter(order).values()) >= 2
    assert len(order) / max(free) >= 0.97 * sum(1 / each for each in cycles)
