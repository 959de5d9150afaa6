"""results/ and docs/results.md describe these sources."""

import pytest

from curvebench.reference import page, plan, record, staleness

REMEDY = "run `make results`"
RECOMPILED = (plan.baseline(), plan.job("rns-x1-256", "secp160r1"), plan.job("lut8-x3-256", coords="coz"))


@pytest.fixture(scope="module")
def recorded():
    return record.read()


def test_every_planned_result_is_recorded_and_current(recorded):
    reasons = {plan.title(r): staleness.reason(r, recorded.find(r)) for r in plan.requests()}
    stale = [f"{title}: {reason}" for title, reason in reasons.items() if reason]
    assert not stale, REMEDY


def test_nothing_else_is_recorded(recorded):
    assert not set(recorded.outcomes) - set(plan.requests()), REMEDY


def test_the_compiler_has_not_changed(recorded):
    assert recorded.compiler_hash == staleness.compiler_hash(), REMEDY


@pytest.mark.parametrize("job", RECOMPILED, ids=plan.title)
def test_a_program_compiles_to_its_recorded_hash(recorded, job):
    assert staleness.same_program(recorded.result(job)), REMEDY


def test_the_page_is_up_to_date(recorded):
    assert page.path().read_text(encoding="utf-8") == page.render(recorded), REMEDY


def test_the_page_reports_a_missed_target_and_a_loss():
    altered = record.read()
    altered.result(plan.baseline()).cycles = 109_298
    lines = page.render(altered).splitlines()
    assert any("| ≤ 97,000 | 109,298 | **missed** |" in line for line in lines)
    beside_ma = [line for line in lines if "109,298 / 109,297" in line]
    assert beside_ma
    assert all("| cycles" in line for line in beside_ma)
