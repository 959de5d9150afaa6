"""One record of a file, whatever its format. A flaw is reported only if the flawed field is used."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from curvebench import hextext
from curvebench.errors import CurveBenchError

_DECORATION = re.compile(r"\s*[(\[]hex[)\]]$|(?<=[a-z])[ _-](?=[a-z])")


@dataclass(frozen=True)
class Columns:
    """What a reader is to look for."""

    names: tuple[str, ...]
    """The fields that mark a table's header row."""
    nist: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What NIST's files call a field, best name first."""


@dataclass(frozen=True)
class Row:
    line: int | None
    """Where it starts. An item of a JSON list has no line."""
    fields: Mapping[str, object] = field(default_factory=dict, repr=False)
    """By folded name. An unusable value is replaced by the error that says why."""
    flaw: str | None = None
    """Why none of it could be read."""

    def has(self, name: str) -> bool:
        """Whether the field is there and not blank."""
        value = self.fields.get(name)
        return bool(value.strip()) if isinstance(value, str) else value is not None

    def value(self, name: str) -> object:
        if not self.has(name):
            raise CurveBenchError("missing-field", f"{name} is missing")
        value = self.fields[name]
        if isinstance(value, CurveBenchError):
            raise value
        return value

    def number(self, name: str) -> int:
        """The sign is kept: the operation knows the range."""
        return hextext.to_int(name, self.value(name), signed=True)

    def octets(self, name: str) -> bytes:
        """A blank field is the empty string of bytes."""
        if isinstance(self.fields.get(name), str) and not self.has(name):
            return b""
        return hextext.to_bytes(name, self.value(name))

    def text(self, name: str) -> str:
        value = self.value(name)
        if not isinstance(value, str):
            raise CurveBenchError("bad-row", f"{name} must be a string")
        return value.strip()


def fold(name: str) -> str:
    """A field's name without its case and decoration: "P_x (hex)" is "px"."""
    return _DECORATION.sub("", name.strip().lower())


def collect(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    """Fields by folded name. Two different values for one name cannot both be meant."""
    fields: dict[str, object] = {}
    for written, value in pairs:
        name = fold(written)
        if fields.setdefault(name, value) != value:
            fields[name] = CurveBenchError("bad-row", f"{name} is given twice, with different values")
    return fields
