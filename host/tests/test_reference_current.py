"""results/ and the docs' tables describe these sources."""

import pytest

from curvebench import bench, flows
from curvebench.bench.facts import in_flow, subject
from curvebench.reference import measuring, page, plan, record, staleness
from curvebench.reference.reproduce.check import Check
from support.router import needs_router

REMEDY = "run `make results`"
CIRCUMSTANCES = {"measured_at", "commit", "simulated_ops_per_s", "tools"}
# Every number system, a variable-time mean, and in the flow: carry chains, DSPs and block RAM.
MEASURED_AGAIN = [
    in_flow(plan.baseline(), "none"),
    plan.job("qpipe-x1-256", "secp160r1", flow="none"),
    plan.job("rns-x1-256", "secp160r1", flow="none"),
    plan.job("redundant3-x1-256", "secp160r1", flow="none"),
    plan.job("lut8-x3-256", coords="coz", flow="none"),
    plan.job("ssmm-x4-256", "secp256k1", "jacobian", "double-add", "none"),
    *(in_flow(plan.operation(plan.LEANEST, op), "none") for op in ("sign", "verify")),
    *(plan.lane(multiplier, 256, "none") for multiplier in ("mmm", "redundant3")),
    *(plan.lane(multiplier, 256) for multiplier in ("mmm", "qpipe")),
    *(pytest.param(plan.lane(multiplier, 256), marks=pytest.mark.full) for multiplier in ("ssmm", "lut8")),
]
ROUTES = [request for request in record.read().planned() if request.flow == flows.ROUTED]


@pytest.fixture(scope="module")
def recorded():
    return record.read()


def test_every_planned_fact_is_recorded_for_this_verilog_and_these_settings(recorded):
    planned = [request for request in recorded.planned() if request.flow != flows.ROUTED]
    reasons = {plan.title(r): staleness.reason(r, recorded.fact(r), thorough=False) for r in planned}
    assert not [f"{title}: {reason}" for title, reason in reasons.items() if reason], REMEDY
    assert not recorded.unplanned(), REMEDY


def route(recorded, request):
    return recorded.fact(request) or pytest.fail(f"{plan.title(request)} is not yet routed: {REMEDY}")


@pytest.mark.parametrize("request_", ROUTES, ids=plan.title)
def test_a_route_is_current_checked_and_below_its_ceiling(recorded, request_):
    build = route(recorded, request_)
    assert staleness.reason(request_, build, thorough=False) is None, REMEDY
    results = [result for result in recorded.results if subject(result.request) == build.subject]
    assert results and not any(result.old_delays for result in results), REMEDY
    for result in (each for each in results if not each.unrouted):
        assert result.fmax_mhz < result.logic_fmax_mhz
        assert result.netlist_verified and result.hold_slack_ns is not None


@pytest.mark.parametrize("request_", MEASURED_AGAIN, ids=plan.title)
def test_a_fact_is_measured_again(recorded, request_):
    fact = recorded.fact(request_)
    again = measuring.measure(getattr(fact, "request", request_))
    assert again.model_dump(exclude=CIRCUMSTANCES) == fact.model_dump(exclude=CIRCUMSTANCES), REMEDY


@needs_router
def test_a_route_is_measured_again(recorded):
    request = plan.smallest_route()
    other_router = staleness.other_tool(route(recorded, request))
    again = bench.measure(request)
    again.detail.reports = {}
    assert Check(again, recorded.result(request), None, other_router).differences == [], REMEDY


def test_no_dsp_without_its_middle_register_passes_257_mhz(recorded):
    assert recorded.result(plan.lane("redundant3", 256)).fmax_mhz <= 1000 / 3.884


def test_the_docs_are_up_to_date(recorded):
    for path, text in page.render(recorded).items():
        assert path.read_text(encoding="utf-8") == text, REMEDY
        assert f"| `{plan.BASELINE}`" in text
