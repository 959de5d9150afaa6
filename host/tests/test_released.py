"""What release 2c6535a stored or exported opens whole. The files in released/ are its own work."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from curvebench.store import Store, health
from curvebench.store.leakage import Leakage
from curvebench.store.models import Export, ResultRow
from curvebench.store.results import find_measured
from curvebench.store.tables import leakages
from curvebench.sweep import Queue
from support.exchanging import dump, load

RELEASED = Path(__file__).with_name("released")
EXPORT = (RELEASED / "export.json").read_bytes()


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "curvebench.db"
    with closing(sqlite3.connect(path)) as file:
        file.executescript((RELEASED / "database.sql").read_text(encoding="utf-8"))
    return path


def _contents(export):
    return Export.model_validate_json(export, extra="forbid").model_dump(exclude={"exported_at"})


def test_its_results_are_migrated_whole(database):
    with Store.open(database.parent) as store:
        assert _contents(dump(store)) == _contents(EXPORT)
        assert [(row.origin, row.curve_id) for row in store.rows()] == [
            ("reference", None),
            ("reference", None),
            ("imported", "P-256"),
            ("measured", "secp256k1"),
            ("measured", "P-256"),
        ]
        listed = json.loads(store.rows_json())
        assert listed == [row.model_dump(mode="json") for row in reversed(store.rows())]
        assert {(row["op"], row["protect"]) for row in listed} == {("mul", False)}
        assert all(row.keys() == ResultRow.model_fields.keys() for row in listed)
        assert load(store, EXPORT).model_dump() == {"added": 0, "duplicates": 6, "ids": [1, 2, 3, 4, 5]}
        with store.database.read() as connection:
            assert find_measured(connection, "k2") == 5


def test_its_queue_is_migrated_whole(database):
    with Store.open(database.parent) as store:
        queue = Queue(store)
        done, waiting = queue.jobs(1)
        assert (done.state, done.result_id, queue.log(done.id)[0].text) == ("done", 5, "Stored result 5")
        assert (waiting.state, waiting.request.curve.name) == ("queued", "größe")
        (sweep,) = queue.sweeps(1)
        assert (sweep.spec.ops, queue.unfinished(sweep.spec)) == (["mul"], 1)


def test_a_leakage_test_of_the_release_that_had_them_becomes_one_of_ecdh(tmp_path):
    span = {"name": "main loop", "first": 0, "last": 9}
    kept = {"traces": 8, "max_t": 9.5, "leaking_cycles": 1, "design": "e", "curve": "P-256", "protect": True}
    kept |= {"seed": 0, "window": span, "phases": [span], "left_out": [], "peaks": []}
    kept |= {"measured_at": "2024-01-01T00:00:00Z"}
    with closing(sqlite3.connect(tmp_path / "curvebench.db")) as file, file:
        file.executescript((RELEASED / "3b3aead/database.sql").read_text(encoding="utf-8"))
        file.execute("INSERT INTO leakages VALUES ('e', 'hash', 1, ?)", [json.dumps(kept)])
    with Store.open(tmp_path) as store, store.database.read() as connection:
        ((*key, test),) = connection.execute(leakages.select())
    assert key == ["e", "ecdh", "hash", True]
    assert Leakage.model_validate_json(test).model_dump(mode="json") == kept | {"op": "ecdh"}


def test_its_database_is_healthy_and_not_migrated_by_the_check(database):
    before = database.read_bytes()
    health.check(database)
    assert database.read_bytes() == before


def test_its_export_is_imported_whole(tmp_path):
    with Store.open(tmp_path) as store:
        assert load(store, EXPORT).added == 6
        assert _contents(dump(store)) == _contents(EXPORT)
