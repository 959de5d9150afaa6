"""Seeded schemathesis against our own spec, in-process, with the real checks behind the routes."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, seed, settings, strategies
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from curvebench.sweep import planning
from curvebench_dashboard.app import create_api
from support import standin_bench

SCHEMA = schemathesis.openapi.from_dict(create_api().openapi())
OPERATIONS = [found.ok() for found in SCHEMA.get_all_operations()]


def _aim(case):
    """Random ids and names are all unknown, which would leave the routes' own work untried."""
    case.path_parameters = dict.fromkeys(case.path_parameters or (), 1)
    if case.path.startswith("/api/sweeps") and isinstance(case.body, dict):
        case.body |= {"engines": ["qpipe-x1-256"], "clusters": [], "flows": ["none"]}


@pytest.mark.parametrize("examples", [15, pytest.param(300, marks=pytest.mark.full)])
@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_no_request_is_a_server_error(client, rig, monkeypatch, operation, examples):
    rig.store.add(standin_bench.result(luts=1, ffs=1, dsps=0, brams=0), None)
    rig.submit("a", "b")
    monkeypatch.setattr(planning, "BENCH", "curvebench.bench")
    takes_input = operation.body or operation.path_parameters or operation.query
    modes = list(GenerationMode) if takes_input else [GenerationMode.POSITIVE]

    @seed(1)
    @settings(max_examples=examples, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(
        strategies.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]),
        strategies.booleans(),
    )
    def fuzz(case, aimed):
        if aimed:
            _aim(case)
        request = case.as_transport_kwargs(base_url=str(client.base_url))
        body = {"content": request["data"]} if "data" in request else {"json": request.get("json")}
        reply = client.request(
            case.method, request["url"], params=request["params"], headers=dict(request["headers"]), **body
        )
        assert reply.status_code != 403, "the guard kept the request from its route"
        case.validate_response(reply, checks=[not_a_server_error, response_schema_conformance])

    fuzz()
