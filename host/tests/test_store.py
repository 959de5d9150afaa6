"""The database: its schema, its refusals, and several processes at once."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from curvebench.errors import CurveBenchError
from curvebench.store import Store, database, tables
from curvebench.store.results import find_measured
from support.standin_bench import result


def test_migrations_make_the_tables(tmp_path):
    with Store.open(tmp_path) as store, store.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    assert ScriptDirectory(str(database.MIGRATIONS)).get_heads() == [database.REVISION]


def test_a_result_comes_back_whole(tmp_path):
    original = result(cycles=10.5, luts=0, curve='"quoted" \\ é')
    with Store.open(tmp_path) as store:
        result_id = store.add(original, "key")
    with Store.open(tmp_path) as store:
        assert list(store.results()) == [original]
        stored = store.result(result_id)
        assert (stored.provenance, stored.reports) == (original.provenance, ["area.txt"])
        assert store.report(result_id, "area.txt") == "a <report>"
        assert [(row.id, row.origin, row.luts, row.dsps) for row in store.rows()] == [
            (1, "measured", 0, None)
        ]


def test_an_id_is_never_used_twice(tmp_path):
    with Store.open(tmp_path) as store:
        first = store.add(result(), "key")
        store.delete(first)
        assert store.add(result(), "key") != first


def test_a_board_result_is_not_reused(tmp_path):
    with Store.open(tmp_path) as store:
        store.add(result(link="board"), "board")
        simulated = store.add(result(), "simulated")
        with store.database.read() as connection:
            assert [find_measured(connection, key) for key in ("board", "simulated")] == [None, simulated]


def _execute(path: Path, statement: str) -> None:
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(statement)


def _overwrite_page(path: Path) -> None:
    data = bytearray(path.read_bytes())
    data[-4096:] = b"\xff" * 4096
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda path: _execute(path, "UPDATE alembic_version SET version_num = '9999'"), "database-too-new"),
        (lambda path: _execute(path, "DROP TABLE alembic_version"), "database-foreign"),
        (lambda path: path.write_text("my notes\n" * 99), "database-corrupt"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "database-corrupt"),
        (_overwrite_page, "database-corrupt"),
    ],
)
def test_a_database_that_cannot_be_used_is_left_untouched(tmp_path, spoil, code):
    with Store.open(tmp_path) as store:
        store.add(result(), "key")
    path = tmp_path / "curvebench.db"
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(CurveBenchError) as refusal:
        Store.open(tmp_path)
    assert refusal.value.code == code
    assert str(path) in refusal.value.message
    assert path.read_bytes() == before


@pytest.mark.full
def test_processes_create_and_fill_one_database_at_once(tmp_path):
    home = tmp_path / "odd ?name# 100%"
    home.mkdir()
    script = """
import sys, pathlib, alembic.command
from curvebench.store import Store
from support.standin_bench import result
print(flush=True)
sys.stdin.read()
with Store.open(pathlib.Path(sys.argv[1])) as store:
    for n in range(20):
        store.add(result(design=f"{sys.argv[2]}{n}"), None)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parent}
    writers = [subprocess.Popen([sys.executable, "-c", script, home, name], **pipes) for name in "abc"]
    for writer in writers:
        with writer.stdout:
            writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    with Store.open(home) as store:
        assert len({row.design for row in store.rows()}) == 60


def test_one_row_is_found_without_reading_the_others(tmp_path):
    with Store.open(tmp_path) as store:
        for design in "abc":
            store.add(result(design=design), None)
        _execute(store.database.path, "UPDATE results SET figures = '{spoilt' WHERE id = 2")
        assert [row.design for row in store.rows([3, 1, 3])] == ["c", "a"]
        for ids, code in [([2], "database-corrupt"), ([1, 4], "not-found"), ([2**70], "not-found")]:
            with pytest.raises(CurveBenchError) as refusal:
                store.rows(ids)
            assert refusal.value.code == code


def test_a_full_database_says_so_and_loses_nothing(tmp_path):
    with Store.open(tmp_path) as store:
        store.add(result(), None)
        with store.database.write() as connection:
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
        with pytest.raises(CurveBenchError) as refusal:
            store.add(result(design="x" * 100_000), None)
        assert (refusal.value.code, len(store.rows())) == ("disk-full", 1)
