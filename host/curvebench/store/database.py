"""Opening the database, migrating it, and the transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from filelock import FileLock
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError

from curvebench import disk
from curvebench.errors import Code, CurveBenchError

REVISION = "0007"
"""The latest migration. Knowing it here spares most starts the import of Alembic."""

FILE_NAME = "curvebench.db"
MIGRATIONS = Path(__file__).parent / "migrations"
_BUSY_SECONDS = 60
_WAY_OUT = "It was left as it is. Move it away, or set CURVEBENCH_HOME to another folder"


class Database:
    """One SQLite file in WAL mode, shared by any number of threads and processes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
            max_overflow=-1,
        )
        event.listen(self._engine, "connect", _configure)
        # SQLite does not wait for the lock that switching a new file to WAL needs, so openers take turns.
        with explained(path), FileLock(f"{path}.lock"):
            revision = revision_of(path)
            if revision != REVISION:
                if revision is not None:
                    require_known(path, revision)
                self._migrate()

    def close(self) -> None:
        self._engine.dispose()

    def read(self) -> AbstractContextManager[Connection]:
        """A consistent snapshot, which no writer blocks."""
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Connection]:
        """The only writer from its first statement on, so that what it reads stays true."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def scratch(self) -> Iterator[Connection]:
        """A connection that begins its own transactions. It ends here, and its temporary tables too."""
        with explained(self.path), self._engine.connect() as connection:
            connection.detach()
            yield connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with explained(self.path), self._engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    def _migrate(self) -> None:
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        with self.write() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Gives every failure of the database at `path` its cause."""
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise corrupt(path, str(cause)) from error
        if disk.ran_out(error) or (path.parent.is_dir() and disk.is_full(path.parent)):
            raise disk.full(path, "CURVEBENCH_HOME") from error
        if code == sqlite3.SQLITE_FULL:
            raise disk.full(f"{path}, or SQLite's temporary files,") from error
        raise CurveBenchError(Code.DATABASE_UNAVAILABLE, f"cannot use {path}: {cause}") from error


def corrupt(path: Path, cause: str) -> CurveBenchError:
    return CurveBenchError(Code.DATABASE_CORRUPT, f"{path} is damaged ({cause}). {_WAY_OUT}")


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=_BUSY_SECONDS))


def revision_of(path: Path) -> str | None:
    """The file's revision, or None if it is new. Read-only, so that a refused file stays as it was."""
    if not path.exists():
        return None
    with read_only(path) as file:
        (verdict,) = file.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise corrupt(path, verdict.splitlines()[-1])
        names = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
        if not names:
            return None
        if "alembic_version" in names:
            for (revision,) in file.execute("SELECT version_num FROM alembic_version"):
                return str(revision)
    raise CurveBenchError(Code.DATABASE_FOREIGN, f"{path} is not a CurveBench database. {_WAY_OUT}")


def require_known(path: Path, revision: str) -> None:
    from alembic.script import ScriptDirectory

    if revision not in {script.revision for script in ScriptDirectory(str(MIGRATIONS)).walk_revisions()}:
        raise CurveBenchError(
            Code.DATABASE_TOO_NEW,
            f"{path} was written by a newer CurveBench (schema {revision}; this one reads up to "
            f"{REVISION}). It was left as it is. Upgrade, or set CURVEBENCH_HOME to another folder",
        )


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")
