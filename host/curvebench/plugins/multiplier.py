"""A plug-in multiplier, read once, so that what is hashed is what is checked and measured."""

import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from curvebench import cache
from curvebench.errors import Code, CurveBenchError
from curvebench.plugins.declaration import Declaration, Ports, at_each_width
from curvebench.plugins.folders import MULTIPLIER, Plugin

_LARGEST_FILE = 8 << 20
_HASH_DIGITS = 16
_FILE = re.compile(r"(\w[\w.-]*/)*\w[\w.-]*\.s?v", re.ASCII)


@dataclass(frozen=True)
class Lane:
    """At one width."""

    name: str
    declared: Declaration
    sources: tuple[tuple[str, str], ...]
    """Each Verilog file's name, without its folder, and its text."""

    @cached_property
    def digest(self) -> str:
        """Of the Verilog and of all that is declared, but the summary."""
        declared = self.declared.model_dump_json(exclude={"summary"}, exclude_defaults=True)
        return cache.digest(declared, *(text for _, text in self.sources))[:_HASH_DIGITS]


def read(plugin: Plugin) -> dict[int, Lane]:
    """By width."""
    path = plugin.folder / MULTIPLIER
    declarations = _declarations(path)
    files = declarations[0].files
    if odd := [file for file in files if not _FILE.fullmatch(file)]:
        raise _bad(
            path,
            f"{odd[0][:60]!r} must be a .v or .sv file in this folder, named in letters, digits, - and _",
        )
    sources = {Path(file).name: _text(plugin.folder / file) for file in files}
    if len(sources) < len(files):
        raise _bad(path, "two of its files have the same name")
    return {each.bits: Lane(plugin.name, each, tuple(sources.items())) for each in declarations}


def _declarations(path: Path) -> list[Declaration]:
    try:
        table = tomllib.loads(_text(path))
    except tomllib.TOMLDecodeError as error:
        raise _bad(path, f"it is not TOML: {error}") from None
    except RecursionError:
        raise _bad(path, "it is nested too deeply") from None
    except ValueError:  # Python reads no integer of more than 4,300 digits.
        raise _bad(path, "it holds a number of thousands of digits") from None
    try:
        return [Declaration.model_validate(each) for each in at_each_width(table)]
    except ValidationError as error:
        # A misspelt key is also a missing one, and the first says more.
        raise _bad(path, _slip(min(error.errors(), key=lambda e: e["type"] != "extra_forbidden"))) from None
    except ValueError as error:
        raise _bad(path, str(error)) from None


def _text(path: Path) -> str:
    """The same with or without a byte order mark, and with any line ends."""
    try:
        if not path.is_file():
            raise _bad(path, "there is no such file")
        if path.stat().st_size > _LARGEST_FILE:
            raise _bad(path, f"it is larger than {_LARGEST_FILE >> 20} MiB")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise _bad(path, str(error.strerror)) from None
    except UnicodeDecodeError:
        raise _bad(path, "it is not UTF-8: save it as that") from None


def _slip(error: ErrorDetails) -> str:
    table = "ports." if error["loc"][:1] == ("ports",) and len(error["loc"]) > 1 else ""
    key = f"{table}{error['loc'][bool(table)]}"[:60] if error["loc"] else ""
    if error["type"] == "extra_forbidden":
        if table and error["loc"][1] in Declaration.model_fields:
            return f"{error['loc'][1]} must stand above [ports]"
        known = Ports.model_fields if table else Declaration.model_fields
        return f"it has the unknown key {key!r}; the keys are {', '.join(known)}"
    if error["type"] == "missing":
        return f"it lacks {key}"
    cause = error["msg"].removeprefix("Value error, ")
    cause = cause.replace("tuple", "list").replace("Tuple", "the list").replace("Input", "it")
    return f"{key}: {cause}" if key else cause


def _bad(path: Path, cause: str) -> CurveBenchError:
    return CurveBenchError(Code.BAD_PLUGIN, f"{path}: {cause}")
