"""The one place that reads users' files, in whatever form they were saved."""

from curvebench.inputs.files import parse_curve, parse_rows, read_curve, read_rows
from curvebench.inputs.row import Columns, Row
from curvebench.inputs.text import decode_text, read_text

__all__ = [
    "Columns",
    "Row",
    "decode_text",
    "parse_curve",
    "parse_rows",
    "read_curve",
    "read_rows",
    "read_text",
]
