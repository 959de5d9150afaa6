"""`make results` measures what is stale, and only that."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from curvebench import bench, paths
from curvebench.errors import CurveBenchError
from curvebench.reference import measuring, plan, record
from curvebench.reference.__main__ import main
from curvebench.reference.refresh import refresh
from curvebench.store import Store, exchange
from support.records import empty_results

LANE = plan.lane("ssmm", 256)
ENGINE = plan.job("qpipe-x1-256", "secp160r1")
ROUTE = plan.lane("ssmm", 256, "ecp5")
REFUSALS = {ROUTE: "did-not-route", plan.lane("imm", 256): "mismatch"}


@pytest.fixture(scope="module")
def results():
    return {request: bench.measure(request) for request in (LANE, ENGINE)}


@pytest.fixture
def run(results, tmp_path, monkeypatch):
    """Refreshes an empty record, and returns the requests that reached the bench."""
    empty_results(tmp_path, monkeypatch)
    asked = []

    def measure(request):
        asked.append(request)
        if request in REFUSALS:
            raise CurveBenchError(REFUSALS[request], "refused")
        return results[request].model_copy(deep=True)

    def run(*requests, errors=()):
        asked.clear()
        assert refresh(requests, jobs=1) == list(errors)
        return asked

    monkeypatch.setattr(bench, "measure", measure)
    return run


def test_a_second_run_measures_nothing_and_changes_nothing(run):
    assert run(LANE, ENGINE) == [LANE, ENGINE]
    saved = (paths.RESULTS / record.RESULTS).read_text()
    assert run(LANE, ENGINE) == []
    assert (paths.RESULTS / record.RESULTS).read_text() == saved
    assert len(saved.splitlines()) == 4


def test_the_store_loads_the_record(run, tmp_path, monkeypatch):
    run(LANE, ENGINE)
    monkeypatch.setenv("CURVEBENCH_HOME", str(tmp_path / "home"))
    with Store.open() as store:
        exchange.load_reference(store, paths.RESULTS / record.RESULTS)
        assert {result.request for result in store.results()} == {LANE, ENGINE}


@pytest.mark.parametrize("field", ["verilog_hash", "flow_hash"])
def test_a_moved_hash_is_measured_again(run, field):
    run(LANE, ENGINE)
    with record.editing() as edited:
        setattr(edited.result(LANE).provenance, field, "other")
    assert run(LANE, ENGINE) == [LANE]


def test_a_changed_compiler_costs_only_the_programs_that_changed(run):
    run(LANE, ENGINE)
    with record.editing() as edited:
        edited.compiler_hash = "other"
    assert run(LANE, ENGINE) == []
    with record.editing() as edited:
        assert edited.compiler_hash != "other"
        edited.compiler_hash = edited.result(ENGINE).provenance.program_hash = "other"
    assert run(LANE, ENGINE) == [ENGINE]


def test_an_open_choice_answers_the_program_that_it_chose_and_no_other(run, results):
    chosen = ENGINE.model_copy(update={"coords": results[ENGINE].coords})
    assert run(ENGINE, chosen) == [ENGINE]
    assert record.read().find(ENGINE.model_copy(update={"coords": "affine"})) is None
    assert record.read().find(chosen.model_copy(update={"method": "double-add"})) is None


def test_a_failed_route_is_an_outcome_until_it_is_stale(run):
    assert run(ROUTE) == [ROUTE]
    assert run(ROUTE) == []
    with record.editing() as edited:
        assert edited.outcomes[ROUTE].code == "did-not-route"
        edited.outcomes[ROUTE].verilog_hash = "other"
    assert run(ROUTE) == [ROUTE]


def test_any_other_failure_is_reported_and_the_rest_are_saved(run):
    run(plan.lane("imm", 256), LANE, errors=["imm 256 (xc7): refused"])
    assert list(record.read().outcomes) == [LANE]


def test_writers_at_once_lose_nothing(run):
    outcome = measuring.measure(ROUTE)

    def add(seed):
        request = ROUTE.model_copy(update={"seed": seed})
        with record.editing() as edited:
            edited.outcomes[request] = outcome.model_copy(update={"request": request})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(12)))
    assert len(record.read().outcomes) == 12


def test_filters_choose_from_the_plan(run, capsys):
    assert main(["--flow", "ecp5", "--design", "ssmm", "--jobs", "1"]) == 0
    assert list(record.read().outcomes) == [ROUTE]
    assert main(["--design", "ssm"]) == 1
    assert "no such request for ssm" in capsys.readouterr().err


def test_a_damaged_record_is_left_alone(run, capsys):
    (paths.RESULTS / record.RESULTS).write_text("{")
    assert main(["--design", "ssmm"]) == 1
    assert "restore them from git" in capsys.readouterr().err
    assert (paths.RESULTS / record.RESULTS).read_text() == "{"
