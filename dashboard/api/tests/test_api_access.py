"""Host, Origin and token, all in-process: the names here are only ever header values."""

import pytest
from fastapi.testclient import TestClient

from curvebench.errors import CurveBenchError
from curvebench_dashboard.app import create_app
from curvebench_dashboard.core.access import Access
from curvebench_dashboard.server import address

TOKEN = "a-token-for-this-test"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "LocalHost:9000"}, 201),
        ({"host": "[::1]:8000"}, 201),
        ({"origin": "http://127.0.0.1:8000", "sec-fetch-site": "same-origin"}, 201),
        ({"host": "other.test"}, 403),
        ({"host": "127.0.0.1.other.test"}, 403),
        ({"host": "other.test", "origin": "http://other.test"}, 403),
        ({"host": ""}, 403),
        ({"origin": "http://other.test"}, 403),
        ({"origin": "http://127.0.0.1:9000"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
    ],
)
def test_on_loopback(client, rig, headers, status):
    assert client.post("/api/sweeps", json={"engines": ["fine"]}, headers=headers).status_code == status
    assert len(rig.queue.sweeps(10)) == (status == 201)


def test_a_link_from_another_site_opens_the_page(client):
    assert client.get("/runs/1", headers={"sec-fetch-site": "cross-site"}).status_code == 200


def test_a_token_is_required_off_loopback():
    assert [Access.for_address(host, None).token for host in ("127.0.0.1", "127.0.0.2", "::1")] == [None] * 3
    made = [Access.for_address(host, "") for host in ("0.0.0.0", "::", "192.0.2.1")]
    assert len({access.token for access in made} - {None}) == 3
    assert address("192.0.2.1", 80, made[2], generated=True) == f"http://192.0.2.1:80/?token={made[2].token}"
    assert TOKEN not in address("::1", 80, Access.for_address("::1", TOKEN), generated=False)
    with pytest.raises(CurveBenchError, match="16 to 200"):
        Access.for_address("0.0.0.0", "short")


@pytest.fixture
def guarded(rig, web):
    return TestClient(create_app(rig.store, rig.queue, Access(TOKEN), web), base_url="http://bench.test:8000")


def test_nothing_is_served_without_the_token(guarded):
    for path in ("/", "/assets/app.js", "/api/results", "/api/openapi.json", "/?token=wrong", "/?token=é"):
        assert guarded.get(path).status_code == 401
    assert guarded.get("/api/results", headers={"authorization": "Bearer wrong"}).status_code == 401
    assert guarded.get("/api/results", headers={"authorization": f"Bearer {TOKEN}"}).status_code == 200


def test_a_browser_signs_in_once(guarded):
    reply = guarded.get(f"/compare?curve=P-256&token={TOKEN}")
    assert (str(reply.url), reply.text) == ("http://bench.test:8000/compare?curve=P-256", "the page")
    assert "HttpOnly" in reply.history[0].headers["set-cookie"]
    assert guarded.get("/api/results").status_code == 200
    assert guarded.delete("/api/sweeps/1", headers={"origin": "http://other.test"}).status_code == 403
    doubled = guarded.get(f"http://bench.test:8000//other.test/?token={TOKEN}", follow_redirects=False)
    assert doubled.headers["location"] == "/other.test/"
