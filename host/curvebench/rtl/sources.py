"""BSV packages, each with the project's packages that it imports."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from curvebench import paths
from curvebench.cache import digest
from curvebench.errors import Code, CurveBenchError

_COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"', re.DOTALL)
_IMPORTED = re.compile(r"\b(\w+)\s*::\s*\*")


@dataclass(frozen=True, eq=False)
class Package:
    """The text is read once, so that what was hashed is what gets compiled."""

    name: str
    text: str
    imports: tuple["Package", ...]
    module: str | None = None
    """The module that bsc generates from it, if it is a synthesis boundary."""

    @cached_property
    def digest(self) -> str:
        """The hash of its text and of everything that it imports, however indirectly."""
        return digest(self.name, self.text, self.module or "", *(p.digest for p in self.imports))

    @cached_property
    def closure(self) -> dict[str, "Package"]:
        """Everything that it imports, however indirectly, each after its own imports."""
        found: dict[str, Package] = {}
        for package in self.imports:
            found |= package.closure | {package.name: package}
        return found


class Sources:
    """The packages under bsv/, and the wrappers added to them. Other imports are bsc's own."""

    def __init__(self) -> None:
        self._files: dict[str, Path] = {}
        for path in sorted(paths.BSV.rglob("*.bsv")):
            if (first := self._files.setdefault(path.stem, path)) != path:
                raise CurveBenchError(
                    Code.BUILD_FAILED, f"{first} and {path} are both the package {path.stem}"
                )
        self._packages: dict[str, Package] = {}
        self._reading: list[str] = []

    def read(self, name: str) -> Package:
        if name not in self._packages:
            self.add(name, self._files[name].read_text(encoding="utf-8"))
        return self._packages[name]

    def add(self, name: str, text: str, module: str | None = None) -> Package:
        """Adds a package that is not a file. Any such package that it imports must be added first."""
        if name in self._reading:
            raise CurveBenchError(
                Code.BUILD_FAILED, f"BSV packages import each other: {' -> '.join([*self._reading, name])}"
            )
        if name not in self._packages:
            names = sorted(set(_IMPORTED.findall(_COMMENT_OR_STRING.sub("", text))) - {name})
            self._reading.append(name)
            imports = tuple(self.read(n) for n in names if n in self._packages or n in self._files)
            self._reading.pop()
            self._packages[name] = Package(name, text, imports, module)
        return self._packages[name]
