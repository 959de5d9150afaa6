"""JSON Lines, a JSON list, or an object with a `vectors` list."""

import json
import re
from collections.abc import Iterator

from curvebench.errors import CurveBenchError
from curvebench.inputs.row import Row, collect

_START = re.compile(r"^[ \t]*(\{|\[\s*[\[\]{\"]|\[\s*$)", re.MULTILINE)
_SKIPPED = re.compile(r"(\s+|(#|//).*)*")
_END_OF_VALUE = re.compile(r"[^\S\n]*,?[^\S\n]*(\n|\Z)")
_REST_OF_OBJECT = re.compile(r"\{[^\S\n]*\n(?!\{)(?s:.*?)(?=^\{|\Z)|.*", re.MULTILINE)
_DOCUMENT = re.compile(r'\[|\{(?s:[^{]*?)"vectors"\s*:', re.IGNORECASE)

# A long bare number is refused anyway, and int() would raise on a very long one.
_DECODER = json.JSONDecoder(
    object_pairs_hook=collect, parse_int=lambda text: int(text) if len(text) < 10 else float(text)
)


def recognises(text: str) -> bool:
    return _START.search(text) is not None


def rows(text: str, source: str) -> list[Row]:
    values = list(_values(text, source))
    if values and all(isinstance(value, ValueError) for _, value in values[:-1]):
        # Above a whole document, text is a title. Among JSON Lines it is a broken row.
        last = values[-1][1]
        if isinstance(last, list) and (len(values) == 1 or any(isinstance(item, dict) for item in last)):
            return [_row(None, item) for item in last]
        if isinstance(last, dict) and "vectors" in last:
            values = values[-1:]
    found = []
    for line, value in values:
        if not (isinstance(value, dict) and "vectors" in value):
            found.append(_row(line, value))
        elif isinstance(value["vectors"], list):
            found += [_row(None, item) for item in value["vectors"]]
        else:
            raise CurveBenchError("bad-file", f"{source}: `vectors` must be one list")
    return found


def _row(line: int | None, value: object) -> Row:
    if isinstance(value, dict):
        return Row(line, value)
    return Row(
        line, flaw=f"not valid JSON ({value})" if isinstance(value, ValueError) else "not a JSON object"
    )


def _values(text: str, source: str) -> Iterator[tuple[int, object]]:
    """Each top-level value, on one line or several. A broken one yields a ValueError in its place."""
    end, line, counted = 0, 1, 0
    while (start := _after(_SKIPPED, text, end)) < len(text):
        line += text.count("\n", counted, start)
        counted = start
        try:
            value, end = _decode(text, start)
        except json.JSONDecodeError as error:
            if end == 0 and _DOCUMENT.match(text, start):
                raise CurveBenchError(
                    "bad-file", f"{source}, line {error.lineno}: not valid JSON ({error.msg})"
                ) from None
            value, end = ValueError(error.msg), _after(_REST_OF_OBJECT, text, start)
        yield line, value


def _decode(text: str, start: int) -> tuple[object, int]:
    try:
        value, end = _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        if text[error.pos : error.pos + 1] in ("]", "}") and text[start : error.pos].rstrip().endswith(","):
            error.msg = "A comma comes before a closing bracket"
        raise
    except RecursionError:
        raise json.JSONDecodeError("Nested too deeply", text, start) from None
    if not (tail := _END_OF_VALUE.match(text, end)):
        raise json.JSONDecodeError("Extra data", text, end)
    return value, tail.end()


def _after(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start
