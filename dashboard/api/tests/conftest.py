"""The application in-process, on the stand-in bench."""

import pytest
from fastapi.testclient import TestClient

from curvebench_dashboard.app import create_app
from curvebench_dashboard.core.access import Access
from support.sweeping import rig as rig


@pytest.fixture
def web(tmp_path):
    folder = tmp_path / "dist"
    (folder / "assets").mkdir(parents=True)
    (folder / "index.html").write_text("the page")
    (folder / "assets" / "app.js").write_text("the script")
    return folder


@pytest.fixture
def app(rig, web):
    return create_app(rig.store, rig.queue, Access(), web)


@pytest.fixture
def client(app):
    with TestClient(app, base_url="http://127.0.0.1:8000") as opened:
        yield opened
