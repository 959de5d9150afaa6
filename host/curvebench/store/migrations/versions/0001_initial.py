"""Results, host benchmarks and the queue."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def _id() -> Column[int]:
    return Column("id", Integer, primary_key=True)


def _required(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]


def _optional(*names: str) -> list[Column[str]]:
    return [Column(name, Text) for name in names]


def _owner(name: str, table: str) -> Column[int]:
    return Column(name, Integer, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, index=True)


def upgrade() -> None:
    op.create_table(
        "results",
        _id(),
        *_required("origin", "kind"),
        Column("fingerprint", Text, nullable=False, unique=True),
        Column("content_key", Text, index=True),
        *_required("figures"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "result_records",
        Column("result_id", Integer, ForeignKey("results.id", ondelete="CASCADE"), primary_key=True),
        *_required("request", "provenance", "detail"),
    )
    op.create_table(
        "host_results",
        _id(),
        Column("fingerprint", Text, nullable=False, unique=True),
        *_required("origin", "result"),
        sqlite_autoincrement=True,
    )
    op.create_table("sweeps", _id(), *_required("spec", "link", "created_at"), sqlite_autoincrement=True)
    op.create_table(
        "jobs",
        _id(),
        _owner("sweep_id", "sweeps"),
        *_required("request"),
        Column("state", Text, nullable=False, index=True),
        Column("attempts", Integer, nullable=False),
        *_optional("runner", "ticket", "content_key", "step"),
        Column("fraction", Double),
        Column("reused", Boolean, nullable=False),
        Column("result_id", Integer, ForeignKey("results.id", ondelete="SET NULL"), index=True),
        *_optional("error_code", "error_message", "started_at", "finished_at"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "job_log", _id(), _owner("job_id", "jobs"), *_required("at", "text"), sqlite_autoincrement=True
    )
