"""Any count of a catalogue engine runs without bsc."""

import pytest

from curvebench import programs, rtl
from curvebench.attacks.probe import Probe, build
from curvebench.curves import reference
from curvebench.programs import ProgramChoice
from curvebench.rtl.names import COUNTS
from support import tiny
from support.bluespec import hide_bsc
from support.cluster import finished

ENGINE = "ssmm-x1-256"
CURVE = tiny.BY_NAME["general"]


def run_on_every_engine(model, count: int, first: int) -> dict[str, list[int]]:
    """The state that is left after two secret scalars for each engine."""
    scalars = [2 + (first + i) % (CURVE.n - 4) for i in range(2 * count)]
    choice = ProgramChoice("complete", "ladder")
    with Probe(model) as probe:
        assert [engine.name for engine in probe.device.engines] == [ENGINE] * count
        probe.device.counters()
        done = finished(
            probe.device.run([programs.multiply(CURVE, choice, k, *CURVE.generator) for k in scalars])
        )
        assert [each.values for each in done] == [
            reference.multiply(CURVE, k, CURVE.generator) for k in scalars
        ]
        jobs = [engine.jobs for engine in probe.device.counters().engines]
        assert (sum(jobs), min(jobs) > 0) == (len(scalars), True)
        probe.order("save")
        probe.order("trace", 0, 4)
        return {name: words for name, words in probe.dump().items() if name.startswith("engine")}


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.full
def test_every_engine_describes_itself_runs_jobs_and_is_wiped(count, monkeypatch):
    hide_bsc(monkeypatch)
    model = build(rtl.cluster(f"{count}*{ENGINE}"))
    first, second = (run_on_every_engine(model, count, start) for start in (0, 7))
    assert {name.partition(".")[0] for name in first} == {f"engine{i}" for i in range(count)}
    assert [name for name in first if first[name] != second[name]] == []
