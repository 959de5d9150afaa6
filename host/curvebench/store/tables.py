"""The schema. A change here needs a migration, and `database.REVISION` moved on to it."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, MetaData, Table, Text

metadata = MetaData()

# Ids appear in URLs, so no table hands out a deleted row's id again. Times are ISO 8601, in UTC.

results = Table(
    "results",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("origin", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("fingerprint", Text, nullable=False, unique=True),
    Column("content_key", Text, index=True),
    Column("figures", Text, nullable=False),
    Column("curve_hash", Text),
    sqlite_autoincrement=True,
)

# Apart from `results`, so that listing reads none of the bulk.
result_records = Table(
    "result_records",
    metadata,
    Column("result_id", Integer, ForeignKey("results.id", ondelete="CASCADE"), primary_key=True),
    Column("request", Text, nullable=False),
    Column("provenance", Text, nullable=False),
    Column("detail", Text, nullable=False),
)

host_results = Table(
    "host_results",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("origin", Text, nullable=False),
    Column("fingerprint", Text, nullable=False, unique=True),
    Column("result", Text, nullable=False),
    sqlite_autoincrement=True,
)

leakages = Table(
    "leakages",
    metadata,
    Column("design", Text, primary_key=True),
    Column("op", Text, primary_key=True),
    Column("curve_hash", Text, primary_key=True),
    Column("protect", Boolean, primary_key=True),
    Column("test", Text, nullable=False),
)

sweeps = Table(
    "sweeps",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("spec", Text, nullable=False),
    Column("link", Text, nullable=False),
    Column("created_at", Text, nullable=False),
    sqlite_autoincrement=True,
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("sweep_id", Integer, ForeignKey("sweeps.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("request", Text, nullable=False),
    Column("state", Text, nullable=False, index=True),
    Column("attempts", Integer, nullable=False, default=0),
    Column("runner", Text),
    Column("ticket", Text),
    Column("content_key", Text),
    Column("step", Text),
    Column("fraction", Double),
    Column("reused", Boolean, nullable=False, default=False),
    Column("result_id", Integer, ForeignKey("results.id", ondelete="SET NULL"), index=True),
    Column("error_code", Text),
    Column("error_message", Text),
    Column("started_at", Text),
    Column("finished_at", Text),
    sqlite_autoincrement=True,
)

job_log = Table(
    "job_log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("job_id", Integer, ForeignKey("jobs.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("at", Text, nullable=False),
    Column("text", Text, nullable=False),
    sqlite_autoincrement=True,
)
