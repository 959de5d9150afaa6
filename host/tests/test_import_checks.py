"""An import is refused if a result in it cannot be true."""

import json

import pytest

from curvebench.bench.models import BenchRequest
from curvebench.errors import CurveBenchError
from curvebench.reference import record
from curvebench.store import Store, checks
from support.exchanging import dump, load
from support.standin_bench import result

SOUND = {
    "cycles": 50_000,
    "engines": 2,
    "interval": 25_000,
    "fmax_mhz": 200,
    "luts": 4000,
    "dsps": 40,
    "latency_us": 250,
    "ops_per_s": 8000,
    "ops_per_s_per_klut": 2000,
    "ops_per_s_per_dsp": 200,
    "flow_label": "logic only",
}
NO_RATES = dict.fromkeys(["latency_us", "ops_per_s", "ops_per_s_per_klut", "ops_per_s_per_dsp"])
INTERLEAVED = {"interleaved": 4, "verified": 5, **NO_RATES}


def _work(op, protect=False):
    work = {"op": op, "protect": protect}
    return {**work, "request": {"kind": "cluster", "design": "2*d", **work}}


def _flow(name):
    return {"flow": name, "flow_label": None, "request": {"kind": "engine", "design": "d", "flow": name}}


def _asked(**settings):
    return {"request": {"kind": "cluster", "design": "2*d", **settings}}


OWN_CURVE = {"name": "P-521", "p": "11", "a": "2", "b": "2", "gx": "5", "gy": "1", "n": "13", "h": "1"}
ROUTE = {
    **_asked(flow="xc7-routed", device="XC7Z020"),
    **result(flow="xc7-routed").model_dump(include={"flow", "provenance"}),
    "flow_label": "routed",
    "device": "XC7Z020",
    "logic_fmax_mhz": 200,
    "hold_slack_ns": -0.1,
    "ffs": 106_400,
    "brams": 140,
}


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path) as opened:
        yield opened


def _import(store, change):
    sound = result(BenchRequest(kind="cluster", design="2*d"), **SOUND).model_dump(mode="json")
    return load(store, json.dumps(json.loads(dump(store)) | {"results": [sound, sound | change]}))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cycles": 0, "latency_us": 0}, "cycles is 0"),
        ({"interval": 0}, "interval is 0"),
        ({"fmax_mhz": 0, **NO_RATES}, "fmax_mhz is 0"),
        ({"engines": 0}, "engines is 0"),
        ({"lanes": 0}, "lanes is 0"),
        ({"bits": 0}, "bits is 0"),
        (_flow("quartus"), "flow is 'quartus', an unknown flow"),
        ({"flow": "ecp5"}, "flow is ecp5, but its request names 'xc7'"),
        ({"flow_label": "routed"}, "flow_label is 'routed', but the flow xc7 is 'logic only'"),
        (_flow("none"), "luts is given, but the flow none measures only cycles"),
        ({"unrouted": "too large"}, "fmax_mhz is given, but the design is unrouted"),
        ({"latency_us": 249.9}, "latency_us is 249.9, but its cycles and fmax_mhz give 250"),
        ({"latency_us": 0}, "latency_us is 0,"),
        ({"cycles": 100}, "latency_us is 250, but its cycles and fmax_mhz give 0.5"),
        ({"fmax_mhz": None}, "latency_us is 250, but its cycles and fmax_mhz give none"),
        ({"ops_per_s": 9000}, "ops_per_s is 9000, but its interval and fmax_mhz give 8000"),
        ({"interval": None}, "ops_per_s is 8000, but its interval and fmax_mhz give none"),
        ({"ops_per_s_per_klut": 2001}, "ops_per_s_per_klut is 2001,"),
        ({"luts": 1}, "ops_per_s_per_klut is 2000,"),
        ({"ops_per_s_per_dsp": 201}, "ops_per_s_per_dsp is 201,"),
        ({"dsps": 0}, "ops_per_s_per_dsp is 200, but its interval, fmax_mhz and dsps give none"),
        ({"op": "rsa"}, "op is 'rsa', an unknown operation"),
        ({"op": "sign"}, "op is sign, but its request names 'mul'"),
        ({"protect": True}, "protect differs from that of its request"),
        (_work("verify", protect=True), "protect is set, but verify has no secret"),
        ({**_work("sign"), "kind": "multiplier"}, "op, protect or interleaved is set, but a bare multiplier"),
        ({"interleaved": 2}, "interleaved is 2, but only 1 results were verified"),
        (
            {**INTERLEAVED, "interval": 6_000},
            "interval is 6000, but its cycles and engines allow no less than 6250",
        ),
        ({"verified": 0}, "verified is 0, but no figure is stored"),
        ({"netlist_verified": 0}, "netlist_verified is 0"),
        (ROUTE | {"logic_fmax_mhz": 199}, "fmax_mhz is 200, above its own ceiling of 199"),
        (ROUTE | {"logic_fmax_mhz": None}, "logic_fmax_mhz is missing"),
        (ROUTE | {"hold_slack_ns": None}, "hold_slack_ns is missing"),
        (ROUTE | {"ffs": None}, "ffs is missing"),
        (ROUTE | {"device": None}, "device must be"),
        (ROUTE | {"device": "XC7A200T"}, "device must be that of its request"),
        (ROUTE | {"dsps": 900, **NO_RATES}, "dsps is 900, but the XC7Z020 has 220"),
        (ROUTE | {"luts": 53_201, **NO_RATES}, "luts is 53,201, but the XC7Z020 has 53,200"),
        (ROUTE | {"brams": 140.5}, "brams is 140.5, but the XC7Z020 has 140"),
        (ROUTE | {"flow_label": "routed, old delays"}, "flow_label is 'routed, old delays', but old_delays"),
        ({**_flow("ecp5"), "dsps": 157, **NO_RATES}, "dsps is 157, but the ECP5-85k has 156"),
        ({"old_delays": True}, "old_delays is set, but the flow is xc7"),
        ({"curve": "P-521"}, "bits is 256, but its curve needs 521"),
        (_asked(curve="secp384r1"), "bits is 256, but its curve needs 384"),
        (_asked(curve=OWN_CURVE | {"p": "1" + "f" * 64}), "bits is 256, but its curve needs 257"),
        (_work("x448"), "bits is 256, but its curve needs 448"),
        ({"design": "2*mine-x1-256", "curve": "P-521", "bits": 521}, "bits is 521, but its design has 256"),
        ({"design": "busiest-256", "engines": 3, "bits": 521}, "bits is 521, but its design has 256"),
        ({"engines": 16}, "engines is 16, but its design has 2"),
        ({"kind": "engine"}, "engines is 2, but only a cluster has several"),
        ({"method": "double-add"}, "constant_time is set, but the time of double-add"),
        (_asked(method="double-add"), "constant_time is set, but the time of double-add"),
        ({"interval": 5, **NO_RATES}, "interval is 5, but its cycles and engines allow no less than 25000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_contradiction_is_named_and_nothing_is_stored(store, change, cause):
    with pytest.raises(CurveBenchError) as refusal:
        _import(store, change)
    assert f"results[1].{cause}" in refusal.value.message
    assert store.rows() == []


@pytest.mark.parametrize(
    "change",
    [
        {"latency_us": 250.00000001},
        {"dsps": 0, "ops_per_s_per_dsp": None},
        {"kind": "multiplier", "design": "d", "engines": 1, "request": {"kind": "multiplier", "design": "d"}},
        {**_flow("none"), **dict.fromkeys(["fmax_mhz", "luts", "dsps"]), **NO_RATES},
        {**_flow("xc7-routed"), "unrouted": "too large", "fmax_mhz": None, **NO_RATES},
        {**INTERLEAVED, "interval": 6_500},
        _work("sign"),
        _work("mul", protect=True),
        ROUTE,
        {"dsps": 900, **NO_RATES},
        {"method": "double-add", "constant_time": False},
        {"curve": "P-521", **_asked(curve=OWN_CURVE)},
        {"design": "a-x1-521+b-x1-256-nodiv"},
    ],
    ids=[
        *("rounded", "no DSP", "overlapped products", "cycles only", "unrouted", "paired", "op", "protect"),
        *("a full device", "no device", "variable time", "a small curve with a large name", "unlike engines"),
    ],
)
def test_what_a_measurement_can_yield_is_taken(store, change):
    assert _import(store, change).added == 2


def test_every_reference_result_would_be_taken():
    results = record.read().results
    assert results and {checks.contradiction(each) for each in results} == {None}


def test_a_host_benchmark_that_verified_nothing_is_refused(store):
    host = {"design": "d", "curve": "P-256", "link": "simulated", "batches": [], "openssl_ops_per_s": None}
    host |= result().model_dump(mode="json", include={"measured_at", "provenance"})
    with pytest.raises(CurveBenchError, match=r"host_results\[0\].verified is 0"):
        load(store, json.dumps(json.loads(dump(store)) | {"host_results": [host | {"verified": 0}]}))
