"""`curvebench bench-host`. No test here depends on how long anything takes."""

import json
import shlex

import pytest

from curvebench import curves
from curvebench.bench.host_work import OPERANDS, Timing, Work, default_jobs, summarise
from curvebench.curves import reference
from curvebench.errors import CurveBenchError
from curvebench.hostbench import software
from curvebench.programs import ProgramChoice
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
    alone, together = result["batches"]
    assert (
        alone["busy_share"] < 0.5 < together["busy_share"]
        and alone["cycles_per_op"] > together["cycles_per_op"]
    )
    headline = ("busy_share", "load_words", "bus_accesses_per_word", "host_cpu_us_per_op")
    assert [result[name] for name in headline] == [together["busy_share"], 0, None, together[headline[3]]]
    assert not result["protected"], "the curve is too small for that"
    assert [(each.id, each.verified) for each in stored()] == [(result["id"], 17)]


def test_the_far_end_names_the_design_and_says_what_it_is(small, tmp_path):
    harness = measured("--link-command", shlex.quote(model(TWINS)), *small)
    assert (harness["design"], harness["link"]) == (TWINS, "simulated")
    assert model(TWINS) not in str(harness)
    assert measured("--link-command", faulty(tmp_path, "board"), *small)["link"] == "board"


def test_openssl_runs_the_same_jobs():
    ran = curvebench("bench-host", "--engine", ENGINE, "--jobs", 1)
    assert "on mul, protected" in ran.out
    assert f"{ENGINE} on P-256 (simulated): 1 results verified" in ran.out
    assert "OpenSSL in software on one thread" in ran.out


def test_a_mix_takes_its_operations_in_turn():
    work = Work(["keygen", "verify", "verify"], curves.named("P-192"), ProgramChoice(), [1], 7, 1)
    assert [job.op for job in work.jobs] == ["keygen", "verify", "verify"] * 2 + ["keygen"]
    assert len({job.operands for job in work.jobs}) == 7
    assert {job.expected for job in work.jobs if job.op == "verify"} == {True}


@pytest.mark.parametrize("op", ["mul", "ecdh", "x25519", "ed25519-sign"])
def test_openssl_is_judged_too(op):
    work = Work([op], curves.named("secp256k1"), ProgramChoice(), [1], 2, 1)
    vars(work.jobs[0])["expected"] = work.jobs[1].expected
    with pytest.raises(CurveBenchError, match=f"OpenSSL disagrees with the reference about {op}"):
        software.ops_per_s(work)


@pytest.mark.full
@pytest.mark.parametrize("host", ["python", "c", "openssl"])
def test_each_host_runs_every_operation(host):
    ops = [op for op in OPERANDS if (op, host) != ("mul", "openssl")]
    options = "--curve", "P-192", "--jobs", len(ops), "--batches", 4
    result = measured("--cluster", TWINS, "--host", host, "--op", ",".join(ops), *options)
    (batch,) = result["batches"]
    assert (result["host"], result["ops"], result["protected"]) == (host, ops, True)
    assert 0 < batch["busy_share"] <= 1 and 0 < batch["sent_words_per_op"] < batch["words_per_op"]
    assert min(batch["host_cpu_us_per_op"], result["openssl_ops_per_s"]) > 0
    assert (
        1 < result["bus_accesses_per_word"] <= 1.2 if host == "c" else result["bus_accesses_per_word"] is None
    )


@pytest.mark.full
def test_the_c_host_takes_no_simulated_time_on_the_bus_and_runs_over_a_link_command_too(small):
    first, second = (measured("--cluster", TWINS, "--host", "c", *small) for _ in range(2))
    assert [batch["cycles_per_op"] for batch in first["batches"]] == [
        batch["cycles_per_op"] for batch in second["batches"]
    ]
    linked = measured("--link-command", shlex.quote(model(TWINS)), "--host", "c", *small)
    assert (linked["design"], linked["verified"], linked["bus_accesses_per_word"]) == (TWINS, 18, None)
    assert linked["batches"][0]["words_per_op"] == first["batches"][0]["words_per_op"]


@pytest.mark.full
def test_software_is_never_timed_as_the_provider(small):
    for curve in (small[1], "P-384"):
        ran = curvebench("bench-host", "--cluster", TWINS, "--host", "openssl", "--curve", curve)
        assert (ran.status, stored()) == (2, []) and "to software" in ran.err


def test_a_wrong_result_stores_nothing(small, monkeypatch):
    monkeypatch.setattr(reference, "multiply", lambda curve, *_: curve.generator)
    ran = curvebench("bench-host", "--cluster", TWINS, *small)
    assert (ran.status, stored()) == (2, []) and "disagrees" in ran.err


def test_the_figures_of_known_timings():
    latencies = [ms / 1000 for ms in range(200, 0, -1)]
    first = Timing(3, 2, 3, 0.5, latencies[:100], 1000, [200, 500], 3000, 2000, 70)
    # Its busiest engine ran for longer than the host waited.
    second = Timing(1, 1, 4, 0.1, latencies[100:], 3000, [1500, 1000], 5000, 1000, 2)
    batch = summarise(100, [first, second])
    assert (batch.batch, batch.jobs, batch.ops_per_s, batch.load_words) == (100, 200, 50, 72)
    assert (batch.median_ms, batch.p99_ms, batch.host_cpu_us_per_op) == pytest.approx((100.5, 198, 3000))
    assert (batch.host_share, batch.link_share, batch.engine_share) == (0.25, 0.125, 0.625)
    assert (batch.busy_share, batch.cycles_per_op, batch.words_per_op, batch.sent_words_per_op) == (
        0.4,
        20,
        40,
        15,
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "exactly one"),
        (f"--engine {ENGINE} --batches 1,x", "whole numbers"),
        (f"--engine {ENGINE} --batches 0", "batch size"),
        (f"--engine {ENGINE} --jobs 8 --batches 9", "number of jobs, 8"),
        (f"--engine {ENGINE} --jobs -1", "number of jobs"),
        (f"--engine {ENGINE} --op sign,", "cannot time the op"),
        (f"--engine {ENGINE} --op sign,verify --jobs 1 --batches 1", "from 2 to"),
        (f"--engine {ENGINE} --op mul --host openssl", "choose from keygen"),
        (f"--engine {ENGINE} --host rust", "the hosts are python"),
        (f"--engine {ENGINE} --curve P-384", "too wide"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(options, cause):
    ran = curvebench("bench-host", *options.split())
    assert (ran.status, ran.out) == (2, "") and cause in ran.err


def test_a_larger_cluster_gets_more_jobs_by_default():
    assert list(map(default_jobs, (1, 2, 3, 6))) == [128, 128, 192, 384]
