"""The latest leakage test of each design, operation, curve and protection."""

from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import insert, select

from curvebench.curves import Curve
from curvebench.store.curve_ids import curve_hash, hash_of
from curvebench.store.models import StoredResult
from curvebench.store.results import Store
from curvebench.store.tables import leakages


class Span(BaseModel):
    """Cycles, counted from the first word of a job's request."""

    name: str
    first: int
    last: int


class Peak(BaseModel):
    """The highest |t| of a stretch of cycles."""

    cycle: int
    t: float


class Leakage(BaseModel):
    """Welch's fixed-against-random test on the secrets of an operation."""

    traces: int
    """The operations traced. Each half has as many with the fixed key as with random ones."""
    max_t: float
    """The highest |t| over all the traces."""
    leaking_cycles: int
    """The cycles whose |t| passes 4.5 in both halves of the traces."""
    design: str
    op: str
    curve: str
    protect: bool
    seed: int
    window: Span
    """The cycles traced. Cycle 0 takes the first word of the job's request."""
    phases: list[Span]
    """The cycles of each phase. The three jobs of `ed25519-sign` follow one another."""
    left_out: list[str]
    """The phases that are not tested, since they hold a result."""
    peaks: list[Peak]
    measured_at: datetime


def keep(store: Store, curve: Curve, leakage: Leakage) -> None:
    row = leakage.model_dump(include={"design", "op", "protect"}) | {"curve_hash": hash_of(curve, leakage.op)}
    with store.database.write() as connection:
        connection.execute(
            insert(leakages).prefix_with("OR REPLACE"), row | {"test": leakage.model_dump_json()}
        )


def of_run(store: Store, result: StoredResult) -> Leakage | None:
    """That of the run's operation. A `mul` without one gets that of `ecdh`, which has the same ladder."""
    ops = [result.op, *["ecdh"] * (result.op == "mul")]
    query = select(leakages.c.test).filter_by(
        design=result.design, curve_hash=curve_hash(result.request), protect=result.protect
    )
    with store.database.read() as connection:
        test = next(filter(None, (connection.scalar(query.filter_by(op=op)) for op in ops)), None)
    return None if test is None else Leakage.model_validate_json(test)
