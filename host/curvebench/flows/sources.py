"""Splits a design's Verilog into the units that are mapped apart."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from curvebench.errors import Code, CurveBenchError

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_MODULE = re.compile(r"\b(module|package|interface)\s+(\w+)(.*?)\bend\1\b", re.DOTALL)


@dataclass(frozen=True)
class Unit:
    """A module with its helpers, such as memories, which are flattened into it."""

    name: str
    files: dict[str, str]
    children: tuple[str, ...]
    """The other units that it instantiates."""


@dataclass(frozen=True)
class _Module:
    file: str
    text: str
    words: frozenset[str]


def units(top: str, files: Iterable[Path]) -> list[Unit]:
    """`top` and each distinct `mk...` module below it, children before their parents."""
    modules: dict[str, _Module] = {}
    for path in files:
        text = path.read_text()
        for _, name, body in _MODULE.findall(_COMMENT.sub("", text)):
            modules[name] = _Module(path.name, text, frozenset(re.findall(r"[\w$]+", body)))
    if top not in modules:
        raise CurveBenchError(Code.SYNTHESIS_FAILED, f"the Verilog has no module {top}")
    apart = {
        name
        for name, module in modules.items()
        if name.startswith("mk") and module.file == f"{name}.v" and "parameter" not in module.words
    }
    found: dict[str, Unit] = {}

    def visit(name: str) -> None:
        inside = [name]
        children: set[str] = set()
        for member in inside:
            used = modules[member].words & modules.keys() - set(inside)
            children |= used & apart
            inside += sorted(used - apart)
        for child in sorted(children):
            if child not in found:
                visit(child)
        texts = {modules[member].file: modules[member].text for member in inside}
        found[name] = Unit(name, texts, tuple(sorted(children)))

    visit(top)
    return list(found.values())
