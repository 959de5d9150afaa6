"""`curvebench reproduce`, on a record of one small result."""

import os
import re
import shutil

import pytest

from curvebench import paths
from curvebench.bench import figures
from curvebench.bench.facts import Verdict, subject
from curvebench.errors import CurveBenchError
from curvebench.reference import measuring, plan, record
from curvebench.reference.reproduce import quick_set, verilog
from curvebench.reference.reproduce.check import Check
from curvebench.rtl import manifest
from support.bluespec import hide_bsc, needs_bsc
from support.command import curvebench
from support.records import empty_results
from support.router import hide_router

LANE = plan.lane("ssmm", 256)


@pytest.fixture(scope="module")
def facts():
    return [measuring.measure(request) for request in plan.facts_of(LANE)]


@pytest.fixture
def result(facts):
    return figures.result(*facts)


@pytest.fixture
def reproduce(tmp_path, monkeypatch):
    empty_results(tmp_path, monkeypatch)
    hide_bsc(monkeypatch)
    hide_router(tmp_path, monkeypatch)

    def run(*facts):
        for fact in facts:
            record.save(fact)
        report = tmp_path / "report.html"
        return curvebench("reproduce", "--full", "--report", report), report.read_text()

    return run


def test_a_true_record_is_reproduced_without_the_users_cache(reproduce, facts, tmp_path, monkeypatch):
    timed_out = {
        "subject": subject(plan.lane("ssmm", 256, "ecp5")),
        "outcome": Verdict(code="did-not-route", message="out of time", tools={}),
    }
    routed = {"subject": subject(plan.routed(LANE))}
    monkeypatch.setenv("CURVEBENCH_CACHE", str(tmp_path / "cache"))
    ran, report = reproduce(*facts, *(facts[1].model_copy(update=each) for each in (timed_out, routed)))
    assert ran.status == 0, ran.out
    assert ["Cycles", "257", "257", "258"] in [line.split() for line in ran.out.splitlines()]
    assert "Skipped, as its route did not finish: ssmm 256 (ecp5)" in ran.out
    assert "The routed figures were NOT checked" in ran.out
    assert "Not yet routed, so not checked: mmm 256 (xc7-routed, XC7Z020, seed 1)" in ran.out
    assert "bsc is not on PATH" in ran.out
    assert os.environ["CURVEBENCH_CACHE"] == str(tmp_path / "cache")
    assert not (tmp_path / "cache").exists()
    assert '<rect class="published"' in report
    assert not re.search(r"src=|href=|url\(|<script", report)


@pytest.mark.full
def test_an_altered_figure_fails(reproduce, facts, result):
    count, build = facts
    outcome = build.outcome.model_copy(update={"ffs": result.ffs - 1})
    ran, report = reproduce(count, build.model_copy(update={"outcome": outcome}))
    assert ran.status == 1
    for text in (ran.out, report):
        assert f"ffs is {result.ffs}, recorded as {result.ffs - 1}" in text
        assert "NOT REPRODUCED. Differences from the record: 1." in text


def test_every_field_counts_but_when_and_where_it_ran(result):
    other = result.model_copy(deep=True)
    other.measured_at = other.measured_at.replace(year=2000)
    other.simulated_ops_per_s, other.provenance.commit, other.provenance.tools = 1.0, "other", {}
    assert Check(other, result, None).differences == []
    other.ops_per_s += 0.001
    other.provenance.verilog_hash = "other"
    other.detail.critical_path.pop()
    fields = [difference.split()[0] for difference in Check(other, result, None).differences]
    assert fields == ["ops_per_s", "provenance.verilog_hash", "detail.critical_path"]
    assert Check(CurveBenchError("mismatch", "wrong"), result, None).differences


@pytest.mark.parametrize(
    ("field", "factor", "tolerated"),
    [
        ("period_ns", 1.25, True),
        ("period_ns", 1.35, False),
        ("luts", 0.96, True),
        ("luts", 1.1, False),
        ("ffs", 1.01, False),
    ],
)
def test_only_another_router_gets_a_tolerance(facts, result, field, factor, tolerated):
    count, build = facts
    value = getattr(build.outcome, field)
    outcome = build.outcome.model_copy(update={field: type(value)(value * factor), "critical_path": []})
    measured = figures.result(count, build.model_copy(update={"outcome": outcome}))
    assert Check(measured, result, None).differences
    assert (not Check(measured, result, None, "another router").differences) == tolerated


def test_the_quick_set_is_in_the_plan():
    assert {fact for request in quick_set() for fact in plan.facts_of(request)} <= set(plan.facts())


def test_it_refuses_before_measuring(tmp_path, monkeypatch):
    empty_results(tmp_path, monkeypatch)
    assert "[cannot-write]" in curvebench("reproduce", "--report", tmp_path / "no" / "report.html").err
    for options in ((), ("--full",)):
        ran = curvebench("reproduce", "--report", tmp_path / "report.html", *options)
        assert (ran.status, "make results" in ran.err) == (2, True)


@needs_bsc
def test_edited_verilog_is_not_what_bsc_generates(tmp_path, monkeypatch):
    assert verilog.compare([LANE], 1, print)[1] == []
    monkeypatch.setattr(paths, "BSV", shutil.copytree(paths.BSV, tmp_path / "bsv"))
    with (manifest.folder() / "mkLane_ssmm_256.v").open("a") as file:
        file.write("\n")
    assert verilog.compare([LANE], 1, print)[1] == [
        "bsv/generated/mkLane_ssmm_256.v is not what bsc generates"
    ]
