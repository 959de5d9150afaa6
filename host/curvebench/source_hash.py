"""A hash of what source files do, which no comment, docstring, annotation or error's wording is part of."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from curvebench.cache import digest

SUFFIXES = (".py", ".h", ".cpp")
_IGNORED_FIELDS = ("annotation", "returns", "kind", "exc", "cause")


def of(*files: Path) -> str:
    return digest(*((_hash if file.suffix == ".py" else _hash_cpp)(file.read_bytes()) for file in files))


def _hash_cpp(source: bytes) -> str:
    return digest(*re.sub(rb"//.*", b"", source).split())


@cache
def _hash(source: bytes) -> str:
    return digest(*_words(ast.parse(source)))


def _words(node: object) -> Iterator[str]:
    """Unlike `ast.dump`, it is the same in every version of Python: a new field is empty in old syntax."""
    if isinstance(node, list):
        for each in node:
            if not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant)):
                yield from _words(each)
    elif isinstance(node, ast.AST):
        yield type(node).__name__
        for name, value in ast.iter_fields(node):
            if name not in _IGNORED_FIELDS and value is not None and (inside := list(_words(value))):
                yield from (name, *inside)
        yield ")"
    else:
        yield repr(node)
