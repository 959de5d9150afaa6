"""Bytes to text."""

import json
import re
import sys
from pathlib import Path

from curvebench.errors import CurveBenchError

MAX_BYTES = 256 << 20

_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel workbook; save the sheet as CSV",
    b"\x1f\x8b": "compressed; unpack it first",
}
# Byte-order marks (in the middle too, where files were joined), zero-width spaces and DOS's end mark.
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_LINE_END = re.compile(r"\r+\n|\r")


def decode_text(data: bytes, source: str) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a mark. Lines come back ending in LF."""
    for magic, cause in _NOT_TEXT.items():
        if data.startswith(magic):
            raise CurveBenchError("bad-file", f"{source} is {cause}")
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if not encoding.startswith("utf-8"):
            raise CurveBenchError("bad-file", f"{source} is cut short, or is not text") from None
        text = data.removeprefix(b"\xef\xbb\xbf").decode("cp1252", errors="replace")
    return _LINE_END.sub("\n", _INVISIBLE.sub("", text))


def read_text(path: str | Path) -> str:
    """The text of a file, or of standard input for "-"."""
    source = source_name(path)
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        else:
            with open(path, "rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CurveBenchError("bad-file", f"cannot read {source}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise CurveBenchError("bad-file", f"{source} is larger than {MAX_BYTES >> 20} MB; split it")
    return decode_text(data, source)


def source_name(path: str | Path) -> str:
    """What messages call the file."""
    return "standard input" if str(path) == "-" else str(path)
