"""NIST's CAVP files: records of `name = value` lines, under sections such as [P-256,SHA-256]."""

import re
from collections.abc import Iterator, Sequence

from curvebench.inputs.row import Columns, Row, collect, fold

_PAIR = re.compile(r"(?!sep=)(\w+)\s*=\s*([^,;\t]*)", re.IGNORECASE)
_SECTION = re.compile(r'\[([a-z][^\]"]*)\]', re.IGNORECASE)
_CURVE = re.compile(r"([pkb]-?\d+|(?:sec[pt]|prime|brainpool|ansi)\w+)\s*(?:,\s*(.+))?", re.IGNORECASE)
# Key-agreement files first give each parameter set (EA to EE) its curve, and then name the set.
_PARAMETER_SET = re.compile(r"(E[A-E])\b.*", re.IGNORECASE)
_SELECTED = re.compile(r"curve selected:\s*(\S+)", re.IGNORECASE)

_Record = list[tuple[str, str]]


def recognises(lines: Sequence[str]) -> bool:
    """Whether most lines that are not comments are pairs or sections."""
    said = [line for line in map(str.strip, lines) if line and not line.startswith("#")]
    return 2 * sum(bool(_PAIR.fullmatch(line) or _SECTION.fullmatch(line)) for line in said) > len(said)


def rows(lines: Sequence[str], columns: Columns) -> list[Row]:
    # FIPS 186-2 knew one hash, so NIST's files for it name none.
    implied = (
        {"hash": "SHA-1"} if any(re.match(r"#\s*CAVS", line, re.IGNORECASE) for line in lines[:5]) else {}
    )
    section: dict[str, str] = {}
    set_curves: dict[str, str] = {}
    current_set = ""
    found = []
    for number, part in _parts(lines):
        if isinstance(part, list):
            if [name for name, _ in part] != ["n"]:  # KeyPair.rsp counts a section's records in `N`.
                found.append(_row(number, part, implied | section, columns))
        elif match := _CURVE.fullmatch(part):
            curve = "secp256k1" if match[1].upper() == "K-256" else match[1]
            section = {"curve": curve} | ({"hash": match[2]} if match[2] else {})
        elif match := _SELECTED.fullmatch(part):
            set_curves[current_set] = match[1]
        elif match := _PARAMETER_SET.fullmatch(part):
            current_set = match[1].upper()
            section = {"curve": set_curves.get(current_set, part)}
        elif len(part.split()) == 1:  # An unknown curve, whose rows must not fall to the one before.
            section = {"curve": part.split(",")[0]}
    return found


def _parts(lines: Sequence[str]) -> Iterator[tuple[int, str | _Record]]:
    """Each section's title and each record, with its line. A line that is neither has the name ""."""
    record: _Record = []
    start, begun = 0, False
    for number, line in enumerate(map(str.strip, [*lines, ""]), 1):
        section, pair = _SECTION.fullmatch(line), re.fullmatch(r"(\w+)\s*=\s*(.*)", line)
        begun = begun or bool(section or pair)
        if line.startswith("#") or not begun:
            continue
        name, value = (fold(pair[1]), pair[2]) if pair else ("", "")
        if record and (section or not line or (name and name in dict(record))):
            yield start, record
            record = []
        if section:
            yield number, section[1].strip()
        elif line:
            start = start if record else number
            record.append((name, value))


def _row(line: int, record: _Record, section: dict[str, str], columns: Columns) -> Row:
    fields = {**section, **collect(record)}
    if "" in fields:
        return Row(line, flaw="a line of this record is not `name = value`")
    for name, nist_names in columns.nist.items():
        for nist_name in nist_names:
            if nist_name in fields:
                fields.setdefault(name, fields[nist_name])
    return Row(line, fields)
