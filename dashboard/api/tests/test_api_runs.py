"""What the run page works out from a stored result, with the real compiler and catalogue."""

import pytest

from curvebench import bench, curves
from curvebench.bench.models import BenchRequest, Detail, Timeline
from curvebench.rtl import bsc
from curvebench.store import leakage
from curvebench.sweep import planning
from support.standin_bench import result

ENGINE = "qpipe-x1-256"
REQUEST = BenchRequest(kind="engine", design=ENGINE, curve="P-256", coords="coz", method="ladder")


@pytest.fixture
def add(rig, monkeypatch):
    """Stores a made-up result, and returns its route."""
    monkeypatch.setattr(planning, "BENCH", bench.__name__)

    def stored(request=REQUEST, provenance=None, **changes):
        made = result(request, **changes)
        made.provenance = made.provenance.model_copy(update=provenance)
        return f"/api/results/{rig.store.add(made, None)}"

    return stored


def test_a_schedule_is_compiled_without_the_tools_of_the_runs_flow(client, add, tmp_path, monkeypatch):
    monkeypatch.setenv("CURVEBENCH_ROUTER", str(tmp_path))
    routed = REQUEST.model_copy(update={"flow": "xc7-routed", "device": "XC7Z020", "route_seed": 2})
    route = add(routed, {"program_hash": bench.program_hash(REQUEST)})
    blocks = client.get(f"{route}/schedule").json()
    assert "mul" in {slot["op"] for block in blocks for slot in block["slots"]}
    assert blocks == [block.model_dump() for block in bench.schedule(REQUEST)]


@pytest.mark.parametrize("program_hash", [None, "another"])
def test_only_a_stored_schedule_is_given_for_another_program(client, add, program_hash):
    reply = client.get(f"{add(provenance={'program_hash': program_hash})}/schedule")
    assert (reply.status_code, reply.json()["error"]["code"]) == (409, "other-program")
    kept = Timeline(name="kept", cycles=2, lower_bound=1, slots=[])
    route = add(provenance={"program_hash": program_hash}, cycles=2, detail=Detail(timelines=[kept]))
    assert client.get(f"{route}/schedule").json() == [kept.model_dump()]


def test_the_command_comes_from_the_request_and_keeps_its_link(client, add):
    link = ' --link-command "$CURVEBENCH_LINK_COMMAND"'
    shown = client.get(add(provenance={"command": f"stale{link}"})).json()["provenance"]["command"]
    assert shown.startswith(f"curvebench bench --engine {ENGINE} --curve P-256 --coords coz")
    assert shown.endswith(link)


@pytest.mark.parametrize(
    ("has_bsc", "luts", "launchable", "refused"),
    [
        (True, 2_000, {"design": f"16*{ENGINE}", "engines": 16, "ops_per_s": 1600}, None),
        (False, 2_000, {"design": f"16*{ENGINE}", "engines": 16, "ops_per_s": 1600}, None),
        (False, 13_000, {"design": f"4*{ENGINE}", "engines": 4, "ops_per_s": 400}, None),
        (False, 50_000, {"design": ENGINE, "engines": 1, "ops_per_s": 100}, None),
        (False, 60_000, None, None),
    ],
)
def test_the_engines_that_fit_can_be_launched(client, add, monkeypatch, has_bsc, luts, launchable, refused):
    monkeypatch.setattr(bsc, "available", lambda: has_bsc)
    fits = client.get(f"{add(luts=luts, ffs=1, dsps=0, brams=0, ops_per_s=100)}/fit").json()
    (fit,) = (each for each in fits if each["device"] == "XC7Z020")
    assert (fit["launchable"], fit["refused"] and fit["refused"]["code"]) == (launchable, refused)
    if launchable:
        plan = client.post("/api/sweeps/preview", json={"clusters": [launchable["design"]]}).json()
        assert (len(plan["jobs"]), plan["impossible"]) == (1, [])


def test_a_run_shows_the_latest_leakage_test_of_its_design_operation_curve_and_protection(client, add, rig):
    route, span = add(), leakage.Span(name="main loop", first=0, last=9)

    def keep(traces, design=ENGINE, curve="P-256", protect=False, op="ecdh"):
        fields = {
            "op": op,
            "max_t": 9,
            "leaking_cycles": 1,
            "seed": 0,
            "window": span,
            "phases": [span],
            "left_out": [],
        }
        test = leakage.Leakage(
            traces=traces, design=design, curve=curve, protect=protect, peaks=[], measured_at=0, **fields
        )
        leakage.keep(rig.store, curves.named(curve), test)

    for other in ({"design": "ssmm-x1-256"}, {"curve": "secp256k1"}, {"protect": True}, {"op": "sign"}):
        keep(8, **other)
    assert client.get(f"{route}/leakage").json() == []
    keep(10)
    keep(20)
    assert [test["traces"] for test in client.get(f"{route}/leakage").json()] == [20]
    keep(30, op="mul")
    keep(40)
    assert [test["traces"] for test in client.get(f"{route}/leakage").json()] == [30]
