"""Results as a LaTeX table that needs no package."""

import unicodedata
from collections.abc import Callable, Sequence

from curvebench.store.models import ResultRow

_ESCAPES = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # At the start of a row these would be read as arguments of the \\ before them.
    "[": "{[}",
    "*": "{*}",
}
_ACCENTS = set("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327")


def escape(text: str) -> str:
    return "".join(_ESCAPES.get(char) or _plain(char) for char in unicodedata.normalize("NFC", text))


def _plain(char: str) -> str:
    """pdfLaTeX stops at a character that it has no glyph for, so those are spelled as their code."""
    if not char.isprintable():
        return " "
    accented = ord(char) < 0x180 and unicodedata.normalize("NFD", char)[1:] in _ACCENTS
    return char if char.isascii() or accented or char in "ßæÆøØłŁ" else f"(U+{ord(char):04X})"


def _number(value: float | None, places: int = 0) -> str:
    return "--" if value is None else f"{value:,.{places}f}"


def _latency(value: float | None) -> str:
    return _number(value, 3 if value is not None and value < 10 else 1)


def _design(row: ResultRow) -> str:
    return row.design + (f" ({row.bits} bits)" if row.kind == "multiplier" else "")


def _program(row: ResultRow) -> str:
    words = [row.coords, row.method, "randomised" if row.randomise else None]
    return " ".join(filter(None, words)) + ("" if row.constant_time else " (variable time)")


def _source(row: ResultRow) -> str:
    """Every row names its flow, so that no table mixes them silently."""
    notes = [
        row.flow_label,
        "board" if row.link == "board" else None,
        "imported" if row.origin == "imported" else None,
    ]
    return ", ".join([row.flow, *filter(None, notes)])


_TEXT: dict[str, Callable[[ResultRow], str | None]] = {
    "Design": _design,
    "Curve": lambda row: row.curve,
    "Program": _program,
    "Flow": _source,
}
_NUMBERS: dict[str, Callable[[ResultRow], str]] = {
    "Cycles": lambda row: _number(row.cycles),
    "LUTs": lambda row: _number(row.luts),
    "FFs": lambda row: _number(row.ffs),
    "DSPs": lambda row: _number(row.dsps),
    "BRAMs": lambda row: _number(row.brams, 1),
    "MHz": lambda row: _number(row.fmax_mhz, 1),
    r"Latency ($\mu$s)": lambda row: _latency(row.latency_us),
    "Ops/s": lambda row: _number(row.ops_per_s),
    "Ops/s/kLUT": lambda row: _number(row.ops_per_s_per_klut, 1),
}


def table(rows: Sequence[ResultRow]) -> str:
    def line(cells: list[str]) -> str:
        return " & ".join(cells) + r" \\"

    body = [
        line(
            [escape(cell(row) or "--") for cell in _TEXT.values()] + [cell(row) for cell in _NUMBERS.values()]
        )
        for row in rows
    ]
    begin = rf"\begin{{tabular}}{{{'l' * len(_TEXT)}{'r' * len(_NUMBERS)}}}"
    return "\n".join(
        [begin, r"\hline", line([*_TEXT, *_NUMBERS]), r"\hline", *body, r"\hline", r"\end{tabular}", ""]
    )
