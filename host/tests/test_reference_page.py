"""The generated tables, before any design is routed and with made-up routes."""

import re

import pytest

from curvebench import flows, paths
from curvebench.bench.facts import Verdict, subject
from curvebench.reference import page, plan
from curvebench.reference.page import routed, widths
from support.records import made_up_route, without_routes

DESIGNS = [
    "fold-x1-256",
    "lookup-x1-256",
    "word-x1-521",
    "lut8-x5-256",
    "rns-x1-384",
    "4*lookup-x1-256",
    "imm",
]
HEADLINE_ROWS = 6


@pytest.fixture
def bare():
    return without_routes()


@pytest.fixture
def whole(bare):
    """Every planned route takes 20 ns, but for the further seeds."""
    for request in plan.requests():
        if request.flow == flows.ROUTED:
            bare.add(made_up_route(request, period_ns=19 + request.route_seed))
    return bare


def route(record, name):
    return record.builds[subject(plan.routed(plan.job(name)))]


def rows(text, start):
    return [line for line in text.splitlines() if line.startswith(f"| {start}")]


def headline(record):
    return rows(page.render(record)[paths.ROOT / "README.md"], "`")


def test_the_plan_routes_the_headline_designs_and_two_of_them_with_three_seeds():
    planned = {(each.design, each.route_seed) for each in plan.facts() if each.flow == flows.ROUTED}
    assert planned >= {(design, 1) for design in (*DESIGNS, "busiest-256")}
    assert {design for design, seed in planned if seed == 3} == {"fold-x1-256", "busiest-256"}


def test_a_design_with_no_route_is_not_yet_routed_and_nothing_is_concluded(bare):
    assert ["| not yet routed |" in line for line in headline(bare)] == [True] * HEADLINE_ROWS
    text = page.results(bare)
    assert "| `fastest-256` |" + " not yet routed |" * 3 + " - |" in text
    assert re.search(r"\*\*Ma\*\*, 2 rows: .* Ours is not yet routed in 2,", text)
    assert not re.search(r"leads in speed|passes `.*\(within|\| \*\*did not route|\[yes\]", text)


def test_any_one_route_may_be_the_first_or_the_last(whole):
    tried = {*DESIGNS, "busiest-256"}
    routes = {
        key: build for key, build in whole.builds.items() if key.flow == flows.ROUTED and key.design in tried
    }
    others = {key: build for key, build in whole.builds.items() if key not in routes}
    sections = (
        routed.engines,
        routed.seeds,
        routed.clusters,
        routed.headline,
        routed.ranking,
        routed.winners,
    )
    sections += (widths.sections,)
    for key in routes:
        for kept in ({key}, routes.keys() - {key}):
            whole.builds = others | {each: routes[each] for each in kept}
            engines, seeds, *_ = (section(whole) for section in sections)
            missing = routes.keys() - kept
            in_seeds = sum(each.design in ("fold-x1-256", "busiest-256") for each in missing)
            in_engines = sum(
                each.design in plan.routed_engines() and each.route_seed == 1 for each in missing
            )
            assert [text.count("not yet routed") for text in (engines, seeds)] == [in_engines, in_seeds]


def test_the_routed_figures_follow_from_the_record(whole):
    assert ["| 4,000 | 40 | 50 |" in line for line in headline(whole)] == [True] * HEADLINE_ROWS
    text = page.results(whole)
    assert "| `busiest-256` | 50 | 47.6 | 45.5 | 10.0% |" in text
    assert "`fold-x1-256` leads in speed" in text
    time = whole.result(plan.job(plan.FASTEST, "brainpoolP256r1")).cycles / 50
    assert f"| `fastest-256` | brainpoolP256r1 | XC7Z020 | {time:.0f} |" in text
    assert "| XC7Z020 | 206 |" in text and "| Kintex-7 | 138 |" in text
    assert "| Sasdrich's, as published | Curve25519 | XC7Z020 | 32,000 |" in text
    assert rows(text, "`lut8-x12-256`")[-1].endswith("| not yet routed |")
    assert rows(text, "`ssmm-x1-256`")[-1].endswith("| [yes](#routed-engines) |")


def test_every_seed_is_a_reference_result(whole):
    routes = (each for each in whole.results if (each.design, each.flow) == (plan.BUSIEST, flows.ROUTED))
    assert {each.route_seed for each in routes} == {1, 2, 3}


def test_a_route_that_misses_hold_is_marked_beside_every_figure_of_its_clock_and_not_ranked(whole):
    for build in whole.builds.values():
        if build.subject.flow == flows.ROUTED:
            build.outcome.period_ns = 1000 / 77.7
    sound = page.results(whole).splitlines()
    for build in whole.builds.values():
        if build.subject.flow == flows.ROUTED:
            build.outcome.period_ns, build.outcome.hold_slack_ns = 1000 / 33.3, -0.01
    assert ["| 33.3 (**misses hold**) |" in line for line in headline(whole)] == [True] * HEADLINE_ROWS
    changed = [line for line in page.results(whole).splitlines() if line[:1] == "|" and line not in sound]
    assert len(changed) > 50
    assert [line for line in changed if "misses hold" not in line] == []


def test_a_route_that_misses_hold_leads_nothing(whole):
    route(whole, plan.FASTEST).outcome.hold_slack_ns = -0.01
    assert "fold" not in routed.ranking(whole)
    # At equal clocks, the next fewest cycles for a job of a batch.
    others = [plan.job(name) for name in plan.routed_engines() if name != "fold-x1-256"]
    runner_up = min(map(whole.result, others), key=lambda result: result.interval).design
    assert f"`{runner_up}` leads in speed" in routed.winners(whole)
    assert rows(routed.winners(whole), "`fastest-256`")[0].endswith("(**misses hold**) | - | - | - |")


def test_the_page_names_a_change_of_order_and_says_when_the_seed_could_undo_it(whole):
    ahead, behind = (route(whole, name) for name in ("stream-x1-256", plan.BASELINE))
    times = [whole.result(plan.job(each.subject.design)).cycles for each in (ahead, behind)]
    for share, note in ((0.999, " (within the spread)"), (0.8, "")):
        behind.outcome.period_ns = share * ahead.outcome.period_ns * times[0] / times[1]
        (line,) = re.findall(r"- `qpipe-x1-256` passes (.*)\.", routed.ranking(whole))
        assert f"`stream-x1-256`{note}" in line.split(", ")


def test_a_design_that_did_not_route_stays_on_the_page(whole):
    route(whole, plan.NO_DSP).outcome = Verdict(code="did-not-route", message="it had its hour", tools={})
    text = page.results(whole)
    assert "**did not route**" in rows(text, f"`{plan.NO_DSP}`")[0]
    assert f"- `{plan.NO_DSP}`: it had its hour." in text
    assert plan.facts_of(plan.routed(plan.job(plan.NO_DSP), plan.LARGER_DEVICE))[1] in whole.planned()

    whole.add(made_up_route(plan.job(plan.NO_DSP), device=plan.LARGER_DEVICE))
    assert "with no DSP **on the XC7A200T** |" in headline(whole)[-1]


def test_the_page_tells_operations_and_protection_apart(bare):
    for op, protect, cycles in (
        ("mul", False, 1_000_000),
        ("ecdh", False, 2_000_000),
        ("ecdh", True, 7_000_000),
    ):
        bare.count(plan.operation(plan.BASELINE, op, protect=protect)).cycles = cycles
    text = page.results(bare)
    assert f"| `{plan.BASELINE}` | `ecdh` | P-256 | 2,000,000 | 2.00 |" in text
    assert f"| `{plan.BASELINE}` | `ecdh` | P-256 | 2,000,000 | 7,000,000 | 3.50 |" in text


def test_the_page_reports_a_loss(bare):
    bare.count(plan.ma()).cycles = 109_298
    beside_ma = [line for line in page.results(bare).splitlines() if "109,298 / 109,297" in line]
    assert beside_ma
    assert all("-nodiv" in line and "| cycles" in line for line in beside_ma)
