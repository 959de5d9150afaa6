"""A leakage test is kept for each operation. Every earlier one is of ECDH."""

from alembic import op
from sqlalchemy import Boolean, Column, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.rename_table("leakages", "earlier_leakages")
    op.create_table(
        "leakages",
        Column("design", Text, primary_key=True),
        Column("op", Text, primary_key=True),
        Column("curve_hash", Text, primary_key=True),
        Column("protect", Boolean, primary_key=True),
        Column("test", Text, nullable=False),
    )
    op.execute(
        "INSERT INTO leakages SELECT design, 'ecdh', curve_hash, protect, json_set(test, '$.op', 'ecdh') "
        "FROM earlier_leakages"
    )
    op.drop_table("earlier_leakages")
