"""Hex as people write it. A value may be a secret, so messages name the field and never quote it."""

import re

from curvebench.errors import CurveBenchError

_DIGITS = re.compile(r"[0-9a-f]*")
_COLON_GROUPS = re.compile(r"[^:]+(:([^:]{2})+)*:?")
_SPREADSHEET_DAMAGE = {
    "scientific notation": re.compile(r"-?\d+([.,]\d+e[+-]?|e[+-])\d+"),
    "a decimal number with a point or comma": re.compile(r"-?\d+([.,]\d+)+"),
    "a date or time": re.compile(r"\d+([-/]\w+){1,2}(:\d+)*|[a-z]{3}-\d+|\d+(:\d+)+[ap]m"),
    "an error mark": re.compile(r"#+|#[a-z/0]+[!?]?|inf|nan"),
}


def to_int(field: str, value: object, *, signed: bool = False) -> int:
    """A hex number: any case, with or without 0x, spaces and colons."""
    if isinstance(value, int) and not isinstance(value, bool) and abs(value) < 10:
        value = str(value)  # One digit means the same in decimal and in hex.
    text = _compact(field, value)
    negative = text.startswith("-")
    digits = _digits(field, text.removeprefix("-"))
    if not digits:
        raise CurveBenchError("bad-number", f"{field} has no digits")
    if negative and not signed:
        raise CurveBenchError("bad-number", f"{field} is negative")
    return int(digits, 16) * (-1 if negative else 1)


def to_bytes(field: str, value: object) -> bytes:
    """A hex string of whole bytes, which keeps its leading zeros and may be empty."""
    digits = _digits(field, _compact(field, value))
    if len(digits) % 2:
        raise CurveBenchError(
            "bad-number", f"{field} has an odd number of hex digits; a leading zero may have been dropped"
        )
    return bytes.fromhex(digits)


def mangled(field: str, damage: str) -> CurveBenchError:
    """The refusal of a value that a spreadsheet rewrote."""
    return CurveBenchError(
        "mangled-number",
        f"{field} is not hex: a spreadsheet seems to have turned it into {damage}; "
        "enter it again with a 0x prefix, or in a column formatted as text",
    )


def quoted(name: str) -> str:
    """An unknown name, for a message. A misplaced column can put a key here, so a number is withheld."""
    is_name = len(name) <= 32 and name.lower().strip("0123456789abcdefx: ")
    return repr(name) if is_name else "(not shown, as it may be a secret)"


def _compact(field: str, value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        raise CurveBenchError(
            "ambiguous-number",
            f"{field} is a bare number, which could be decimal or hex; write hex in quotes",
        )
    if not isinstance(value, str):
        raise CurveBenchError("bad-number", f"{field} must be a string of hex digits")
    return "".join(value.split()).lower()


def _digits(field: str, text: str) -> str:
    text = text.removeprefix("0x")
    digits = text.replace(":", "")
    if not _DIGITS.fullmatch(digits):
        for damage, pattern in _SPREADSHEET_DAMAGE.items():
            if pattern.fullmatch(text):
                raise mangled(field, damage)
        raise CurveBenchError("bad-number", f"{field} holds a character that is not a hex digit")
    if ":" in text and not _COLON_GROUPS.fullmatch(text):
        raise CurveBenchError("bad-number", f"{field} has colons that do not separate whole bytes")
    return digits
