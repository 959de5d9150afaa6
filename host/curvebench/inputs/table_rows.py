"""CSV as spreadsheets save it: any common delimiter, under any title rows."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass

from curvebench import hextext
from curvebench.inputs.row import Columns, Row, collect, fold
from curvebench.inputs.text import MAX_BYTES

_DELIMITERS = ",;\t|"
_MAX_TITLE_LINES = 50
_MAX_LINES_PER_ROW = 100
# A comment, unless it is a spreadsheet's error mark in the first column.
_COMMENT = re.compile(r"\s*#(?!#*\s*($|[,;\t|])|[A-Z/0]+[!?]|N/A)")
# The two ways to make a spreadsheet leave a cell alone.
_TEXT_GUARD = re.compile(r'="(.*)"|\'(.*?)\'?', re.DOTALL)
# A spreadsheet keeps 15 digits of what it takes for a decimal number. Real hex is almost never like this.
_ROUNDED = re.compile(r"[1-9]\d{11}(?!000)\d{3}0{2,}")

csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    names: list[str]


def find_header(lines: Sequence[str], columns: Columns) -> Header | None:
    """The line and delimiter that give the most of the wanted names; the first of them on a tie."""
    best, most = None, 0
    filled = [index for index, line in enumerate(lines) if line.strip(_DELIMITERS + " ")]
    for index in filled[:_MAX_TITLE_LINES]:
        for delimiter in sorted(_DELIMITERS, key=lines[index].count, reverse=True):
            cells = next(
                csv.reader([lines[index].lstrip("# ")], delimiter=delimiter, skipinitialspace=True), []
            )
            names = [fold(_unguard(cell)) for cell in cells]
            if (count := len(set(names) & set(columns.names))) > most:
                best, most = Header(index, delimiter, names), count
    return best


def rows(lines: Sequence[str], header: Header) -> list[Row]:
    # A header comes again where files were joined. But "a,b" is also two numbers.
    header_is_distinct = bool("".join(header.names).strip("abcdef"))
    found = []
    index = header.line + 1
    while index < len(lines):
        line = index + 1
        if _COMMENT.match(lines[index]):
            index += 1
            continue
        cells, length = _record(lines[index : index + _MAX_LINES_PER_ROW], header.delimiter)
        index += length
        if cells is None:
            found.append(Row(line, flaw="its quotation marks do not pair up"))
        elif any(cells[len(header.names) :]):
            found.append(Row(line, flaw="it has more cells than the header has names"))
        elif any(cells) and not (header_is_distinct and list(map(fold, cells)) == header.names):
            found.append(Row(line, collect(map(_field, header.names, cells))))
    return found


def _record(lines: Sequence[str], delimiter: str) -> tuple[list[str] | None, int]:
    """The first record and the lines it takes. An unclosed quote spoils its own line only."""
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        return [_unguard(cell) for cell in next(reader)], reader.line_num
    except csv.Error:
        return None, 1


def _unguard(cell: str) -> str:
    guarded = _TEXT_GUARD.fullmatch(cell.strip())
    return (guarded[1] or guarded[2] or "") if guarded else cell.strip()


def _field(name: str, cell: str) -> tuple[str, object]:
    if _ROUNDED.fullmatch(cell):
        return name, hextext.mangled(name, "a decimal number rounded to 15 digits")
    return name, cell
