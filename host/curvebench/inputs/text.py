"""Users' files as text.

`chardet` tells the encoding from the first 64 KB. Every code page is taken for Windows-1252: operands and
names are ASCII, which is the same in all.
"""

import codecs
import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import chardet

from curvebench.errors import Code, CurveBenchError

MAX_BYTES = 256 << 20
"""The most that is held at once: a file that is read whole, or one row of a job file."""
PIECE_BYTES = 64 << 10

# Only ASCII is ever computed with, and that is the same in Windows-1252 as in the other code pages.
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "cp1252",
    *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel workbook; save the sheet as CSV",
    b"\x1f\x8b": "compressed; unpack it first",
}
# Byte-order marks (in the middle too, where files were joined), zero-width spaces and DOS's end mark.
_INVISIBLE = "\ufeff\u200b\x1a"


def pieces(file: BinaryIO, source: str) -> Iterator[str]:
    """A file's text as it arrives, tidied. Its first piece tells the encoding."""
    read = partial(getattr(file, "read1", file.read), PIECE_BYTES)  # A pipe gives what it has.
    with reading(source):
        start = file.read(4) + read()
        encoding = chardet.detect(start, include_encodings=_ENCODINGS)["encoding"]
        cause = next((cause for magic, cause in _NOT_TEXT.items() if start.startswith(magic)), None)
        if cause or encoding is None:
            raise CurveBenchError(Code.BAD_FILE, f"{source} is {cause or 'not text'}")
        held = ""
        for piece in codecs.iterdecode(chain([start], iter(read, b"")), encoding, "replace"):
            text = held + piece
            whole = text.rstrip("\r") or text  # The LF of a CR may be in the next piece.
            held = text[len(whole) :]
            yield tidy(whole)
        yield tidy(held)


def tidy(text: str) -> str:
    """Without invisible marks, and with LF for every line end, even one converted to CRLF twice."""
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def lines(text: Iterable[str], source: str) -> Iterator[tuple[int, str]]:
    """Each line of a text that comes in pieces, with its number."""
    number, line = 1, io.StringIO()
    for piece in chain(text, "\n"):
        *ends, rest = piece.split("\n")
        for end in ends:
            yield number, line.getvalue() + end
            number, line = number + 1, io.StringIO()
        line.write(rest)
        if line.tell() > MAX_BYTES:
            raise CurveBenchError(
                Code.BAD_FILE, f"{source}, line {number}: a row is longer than {MAX_BYTES >> 20} MB"
            )


def decode_text(data: bytes, source: str) -> str:
    """As `pieces`, all at once."""
    return "".join(pieces(io.BytesIO(data), source))


def read_bytes(path: str | Path, limit: int = MAX_BYTES) -> bytes:
    """A whole file, or standard input for "-"."""
    source = source_name(path)
    with opened(path) as file, reading(source):
        data = file.read(limit + 1)
    if len(data) > limit:
        raise CurveBenchError(Code.BAD_FILE, f"{source} is larger than {limit >> 20} MB")
    return data


def read_text(path: str | Path) -> str:
    """The text of a file, or of standard input for "-"."""
    return decode_text(read_bytes(path), source_name(path))


@contextmanager
def opened(path: str | Path) -> Iterator[BinaryIO]:
    """A file, or standard input for "-", which is left open."""
    if str(path) == "-":
        yield sys.stdin.buffer if sys.stdin else io.BytesIO()
        return
    with reading(source_name(path)):
        file = open(path, "rb")  # noqa: SIM115 (Errors of the caller's block are not this file's.)
    with file:
        yield file


@contextmanager
def reading(source: str) -> Iterator[None]:
    """Name the file in whatever goes wrong while it is read."""
    try:
        yield
    except OSError as error:
        raise CurveBenchError(Code.BAD_FILE, f"cannot read {source}: {error.strerror}") from None


def source_name(path: str | Path) -> str:
    """What messages call the file."""
    return "standard input" if str(path) == "-" else str(path)
