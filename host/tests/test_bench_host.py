"""`curvebench bench-host`. No test here depends on how long anything takes."""

import json
import shlex

import pytest

from curvebench import curves
from curvebench.bench import host, host_openssl
from curvebench.bench.host import Timing
from curvebench.curves import reference
from curvebench.device import Counters, EngineCounters
from curvebench.errors import CurveBenchError
from curvebench.store import Store
from support import tiny
from support.cluster import TWINS, faulty, model
from support.command import ENGINE, curvebench


@pytest.fixture
def small(tmp_path, monkeypatch):
    monkeypatch.setenv("CURVEBENCH_HOME", str(tmp_path))
    return "--curve", tiny.write(tiny.BY_NAME["zero"], tmp_path), "--jobs", 9, "--batches", "4,1"


def measured(*options):
    ran = curvebench("bench-host", "--json", *options)
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


def stored():
    with Store.open() as store:
        return store.host_results()


def test_each_batch_size_is_measured_verified_and_stored(small):
    result = measured("--cluster", TWINS, *small)
    assert [(batch["batch"], batch["jobs"]) for batch in result["batches"]] == [(1, 9), (4, 8)]
    assert (result["link"], result["verified"], result["openssl_ops_per_s"]) == ("simulated", 17, None)
    for batch in result["batches"]:
        shares = [batch[f"{part}_share"] for part in ("host", "link", "engine")]
        assert min(shares) > 0 and sum(shares) == pytest.approx(1)
        assert 0 < batch["median_ms"] <= batch["p99_ms"]
    assert [(each.id, each.verified) for each in stored()] == [(result["id"], 17)]


def test_the_far_end_names_the_design_and_says_what_it_is(small, tmp_path):
    harness = measured("--link-command", shlex.quote(model(TWINS)), *small)
    assert (harness["design"], harness["link"]) == (TWINS, "simulated")
    assert model(TWINS) not in str(harness)
    assert measured("--link-command", faulty(tmp_path, "board"), *small)["link"] == "board"


def test_openssl_runs_the_same_jobs():
    ran = curvebench("bench-host", "--engine", ENGINE, "--jobs", 1, "--batches", 1)
    assert f"{ENGINE} on P-256 (simulated): 1 results verified" in ran.out
    assert "OpenSSL on one thread" in ran.out


def test_openssl_is_judged_too():
    curve = curves.named("secp256k1")
    with pytest.raises(CurveBenchError, match="OpenSSL disagrees"):
        host_openssl.ops_per_s(curve, [(2, curve.generator)], [curve.generator])


def test_a_wrong_result_stores_nothing(small, monkeypatch):
    monkeypatch.setattr(reference, "multiply", lambda curve, *_: curve.generator)
    ran = curvebench("bench-host", "--cluster", TWINS, *small)
    assert (ran.status, stored()) == (2, []) and "disagrees" in ran.err


def test_the_figures_of_known_timings():
    latencies = [ms / 1000 for ms in range(200, 0, -1)]
    batch = host.summarise([Timing(3, 2, 1.5, latencies[:100]), Timing(1, 1, 1, latencies[100:])])
    assert (batch.batch, batch.jobs, batch.ops_per_s) == (100, 200, 50)
    assert (batch.median_ms, batch.p99_ms) == pytest.approx((100.5, 198))
    assert (batch.host_share, batch.link_share, batch.engine_share) == (0.25, 0.125, 0.625)


def test_engine_time_is_the_busiest_engines_and_never_more_than_the_wait():
    counters = Counters(1000, 0, 0, (EngineCounters(200, 800, 1), EngineCounters(500, 500, 2)))
    assert [host.engine_seconds(counters, 4, waited) for waited in (3, 1)] == [2, 1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "exactly one"),
        (f"--engine {ENGINE} --batches 1,x", "whole numbers"),
        (f"--engine {ENGINE} --batches 0", "batch size"),
        (f"--engine {ENGINE} --jobs 8", "number of jobs, 8"),
        (f"--engine {ENGINE} --jobs -1", "number of jobs"),
        (f"--engine {ENGINE} --curve P-384", "too wide"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(options, cause):
    ran = curvebench("bench-host", *options.split())
    assert (ran.status, ran.out) == (2, "") and cause in ran.err
