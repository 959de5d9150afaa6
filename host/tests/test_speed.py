"""`curvebench speed`."""

import json

import pytest

from curvebench.reference import measuring, plan, record, speed
from support.command import curvebench


def test_each_headline_stands_beside_openssl_and_the_papers_with_its_device(monkeypatch):
    monkeypatch.delattr(measuring, "measure")  # The record is current.
    ran = curvebench("speed", "--json")
    rows = {(row["figure"], row["source"], row["device"]): row for row in json.loads(ran.out)}

    facts = record.read()
    for figure, request, field in (
        ("µs for one k·P", plan.job(plan.FASTEST, "brainpoolP256r1"), "latency_us"),
        ("Protected signatures/s", plan.operation(plan.BUSIEST, "sign", protect=True), "ops_per_s"),
    ):
        ours = rows[figure, "routed", "XC7Z020"]
        assert ours["by_seed"] == [getattr(facts.result(each), field) for each in plan.seeded(request)]
        assert ours["value"] == ours["by_seed"][0]
    assert rows["µs for one k·P", "published", "Kintex-7"]["value"] == 138
    assert [row["value"] for row in json.loads(ran.out) if row["design"] == "Awaludin"] == [138, 139, 206]
    assert len([row for row in json.loads(ran.out) if row["design"] == "Li"]) == 1
    assert rows["k·P/s", "published", "XC7Z020"]["curve"] == "Curve25519"
    software = [row for row in rows.values() if row["source"] == "software"]
    assert len(software) == 4 and all(
        row["design"].startswith("OpenSSL") and row["value"] > 0 for row in software
    )


@pytest.mark.parametrize("spoilt", ["verilog_hash", "flow_hash"])
def test_a_stale_route_is_measured_again_and_no_other(monkeypatch, spoilt):
    facts, route = record.read(), plan.facts_of(plan.routed(plan.job(plan.LEANEST)))[1]
    sound, asked, said = facts.fact(route), [], []
    facts.add(sound.model_copy(update={spoilt: "another"}))
    monkeypatch.setattr(measuring, "measure", lambda request: asked.append(request) or sound)
    speed.bring_up_to_date(facts, said.append)
    assert (asked, facts.fact(route)) == ([route], sound)
    assert "lookup-x1-256" in said[0]
