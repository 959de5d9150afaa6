"""`curvebench serve` as a process, on loopback."""

import socket

import httpx

from support.sweeping import wait_gone


def _serve(rig, *options, port=0):
    server = rig.cli("serve", "--port", str(port), "--workers", "1", *options)
    url = httpx.URL(server.stdout.readline().split()[-1])
    assert url.host == "127.0.0.1"
    return server, httpx.Client(base_url=url.copy_with(query=None), timeout=60, trust_env=False)


def test_a_killed_server_loses_nothing(rig):
    server, client = _serve(rig)
    with client:
        assert client.post("/api/sweeps", json={"engines": ["before", "slow", "after"]}).status_code == 201
        tree = rig.tree()
        server.kill()
        wait_gone(tree)
    rig.let_finish()
    server, client = _serve(rig, port=client.base_url.port)
    rig.finished(1)
    with client:
        rows = client.get("/api/results").json()
    assert [row["design"] for row in rows if row["origin"] == "measured"] == ["after", "slow", "before"]
    assert rig.measured() == ["before", "slow", "slow", "after"]
    server.terminate()
    assert (server.wait(), server.stderr.read()) == (0, "")


def test_a_link_and_a_token_from_the_environment(rig, monkeypatch):
    monkeypatch.setenv("CURVEBENCH_LINK_COMMAND", "my-link")
    monkeypatch.setenv("CURVEBENCH_TOKEN", "a-token-for-this-test")
    server, client = _serve(rig)
    with client:
        assert client.get("/api/results").status_code == 401
        client.headers["authorization"] = "Bearer a-token-for-this-test"
        assert client.post("/api/sweeps", json={"engines": ["fine", "slow"]}).json()["link"] == "board"
    tree = rig.tree()
    server.terminate()
    assert server.wait() == 0
    wait_gone(tree)
    assert rig.states(1) == ["done", "queued"]
    assert [row.variant for row in rig.store.rows() if row.origin == "measured"] == ["my-link"]


def test_a_port_in_use(rig):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        server = rig.cli("serve", "--port", str(holder.getsockname()[1]))
        (line,) = server.communicate()[1].splitlines()
    assert (server.returncode, "is in use" in line, "--port" in line) == (2, True, True)
