"""The layouts of the instruction word and of the link's messages, as bsc printed them from their types.

Python packs and unpacks through these. `make layouts` writes the C header, and tests check the docs.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from curvebench import paths


class Field(NamedTuple):
    shift: int
    width: int

    @property
    def mask(self) -> int:
        """Of its value, not of its place."""
        return (1 << self.width) - 1


@dataclass(frozen=True)
class Struct:
    name: str
    fields: Mapping[str, Field]
    """By their names in snake case, the highest first."""

    def pack(self, **values: int) -> int:
        """A field that is left out is 0."""
        word = 0
        for name, value in values.items():
            shift, width = self.fields[name]
            if value >> width:
                raise ValueError(f"{value} does not fit the {width} bits of {self.name}.{name}")
            word |= value << shift
        return word

    def unpack(self, word: int) -> dict[str, int]:
        return {name: word >> field.shift & field.mask for name, field in self.fields.items()}


_MANIFEST = json.loads((paths.BSV / "generated" / "manifest.json").read_bytes())
_PRINTED = json.loads(_MANIFEST["modules"]["mkSharedLayouts"]["description"])


def _snake(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def _struct(name: str) -> Struct:
    widths = _PRINTED["structs"][name]
    fields, shift = {}, sum(widths.values())
    for member, width in widths.items():
        fields[_snake(member)] = Field(shift := shift - width, width)
    return Struct(name, fields)


def enum(name: str) -> dict[str, int]:
    """The codes by their labels in upper snake case."""
    return {_snake(label).upper(): code for label, code in _PRINTED["enums"][name].items()}


INSTRUCTION = _struct("Instruction")
REQUEST_HEADER = _struct("RequestHeader")
RESPONSE_HEADER = _struct("ResponseHeader")
PROGRAM_HEAD = _struct("ProgramHead")
JOB_HEAD = _struct("JobHead")

VERSION: int = _PRINTED["version"]
FLAG_BITS: int = _PRINTED["flags"]
"""The most flags that any engine has."""
LEAST_LIMIT: int = _PRINTED["least_limit"]
HEAD_TURNS: list[int] = _PRINTED["head_turns"]
HEAD_CONSTANT: int = _PRINTED["head_constant"]
CRC_START: int = _PRINTED["crc_start"]
CRC_TAPS: list[int] = _PRINTED["crc_taps"]
"""The CRC's polynomial is x^32, these three powers of x, and 1."""
