"""Results as files. A user's text stays text in each of them."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from curvebench.store import Store, exchange
from curvebench.store.models import ResultRow
from curvebench_dashboard.core import latex
from curvebench_dashboard.models import ExportFormat

_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


@dataclass(frozen=True)
class Format:
    suffix: str
    media_type: str
    write: Callable[[Store, Sequence[int] | None], str]


def _csv(store: Store, ids: Sequence[int] | None) -> str:
    text = io.StringIO()
    # Text is quoted and numbers are not.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    columns = list(dict.fromkeys(["id", "origin", *ResultRow.model_fields]))
    writer.writerow(columns)
    for row in store.rows(ids):
        fields = row.model_dump(mode="json")
        writer.writerow(_inert(fields[column]) for column in columns)
    return text.getvalue()


def _inert(value: object) -> object:
    """A leading apostrophe makes a cell text. In some locales a semicolon starts a new cell."""
    if not isinstance(value, str):
        return value
    text = "".join(char if char.isprintable() else " " for char in value)
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(_FORMULA_STARTS) else part for part in text.split(";")
    )


FORMATS: dict[ExportFormat, Format] = {
    "csv": Format("csv", "text/csv", _csv),
    "json": Format("json", "application/json", exchange.dump),
    "latex": Format("tex", "application/x-tex", lambda store, ids: latex.table(store.rows(ids))),
}
