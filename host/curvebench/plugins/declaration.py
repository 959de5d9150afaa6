"""multiplier.toml: what a plug-in says of its lane."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from curvebench.errors import CurveBenchError
from curvebench.plugins import moduli

WIDTHS = (256, 384, 521)
HEADROOMS = (0, 23)
LAZY = "montgomery"
"""The bound of a product that is below a * b / 2^radix_bits plus the scaled modulus."""
_LONGEST = 2048
_BY_WIDTH = (
    *("module", "parameters", "latency", "interval", "stride", "load_latency"),
    *("radix_bits", "scale_bits", "constant_shift", "moduli"),
)


def _identifier(text: str) -> str:
    if not (text.isascii() and text.isidentifier()):
        raise ValueError("it must be a plain Verilog name")
    return text


def _modulus(text: str) -> str:
    try:
        name = moduli.canonical(text)
    except CurveBenchError as error:
        raise ValueError(error.message) from None
    if moduli.value(name) <= 1 or moduli.value(name) % 2 == 0:
        raise ValueError(f"a modulus is odd and above 1, and {name} is not")
    return name


def _parameter(value: object) -> object:
    whole = type(value) is int and -(2**31) <= value < 2**31
    if not (whole or (isinstance(value, str) and re.fullmatch(r"[\w .-]{0,200}", value, re.ASCII))):
        raise ValueError("each is a whole number of 32 bits, or text of letters, digits, spaces, . - and _")
    return value


_Identifier = Annotated[str, Field(max_length=200), AfterValidator(_identifier)]
_Cycles = Annotated[int, Field(strict=True, ge=1, le=_LONGEST)]
_Bits = Annotated[int, Field(strict=True, ge=0, le=1024)]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Ports(_Table):
    """The lane's own name for each."""

    clock: _Identifier
    reset_n: _Identifier | None = None
    reset: _Identifier | None = None
    load: _Identifier | None = None
    constant: _Identifier | None = None
    ready: _Identifier
    start: _Identifier
    a: _Identifier
    b: _Identifier
    done: _Identifier
    product: _Identifier


class Declaration(_Table):
    """At one of its widths. docs/extending.md explains the keys."""

    widths: tuple[int] = (WIDTHS[0],)
    parameters: dict[_Identifier, Annotated[object, AfterValidator(_parameter)]] = Field({}, max_length=64)
    summary: str = Field("", max_length=200)
    files: tuple[str, ...] = Field(min_length=1, max_length=64)
    module: _Identifier
    latency: _Cycles
    interval: _Cycles
    stride: int = Field(1, strict=True, ge=1, le=16)
    load_latency: _Cycles = 1
    radix_bits: _Bits
    scale_bits: _Bits = 0
    constant_shift: _Bits = 0
    headroom: _Bits
    product_bound: Annotated[int, Field(strict=True)] | Literal["montgomery"]
    moduli: tuple[Annotated[str, AfterValidator(_modulus)], ...] | None = Field(
        None, min_length=1, max_length=8
    )
    ports: Ports

    def __hash__(self) -> int:
        return hash((self.module, self.widths))

    @property
    def bits(self) -> int:
        return self.widths[0]

    @property
    def width(self) -> int:
        return self.bits + self.headroom

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        names = [name for name in self.ports.model_dump().values() if name]
        lazy = self.product_bound == LAZY
        wide = next((name for name in self.moduli or () if moduli.value(name) >> self.bits), None)
        rules = {
            f"moduli: a modulus is of at most {self.bits} bits, and {wide} is not": wide is None,
            f"headroom must be {' or '.join(map(str, HEADROOMS))}": self.headroom in HEADROOMS,
            f'product_bound must be 1, 2 or "{LAZY}"': self.product_bound in (1, 2, LAZY),
            "without headroom, product_bound must be 1": self.headroom or self.product_bound == 1,
            f'"{LAZY}" needs radix_bits above {self.width} and scale_bits below {self.headroom}': (
                not lazy or (self.radix_bits > self.width and self.scale_bits < self.headroom)
            ),
            "the constant must fit its port: scale_bits may exceed constant_shift by the headroom at most": (
                self.scale_bits <= self.constant_shift + self.headroom
            ),
            "give `reset_n` for an active-low reset or `reset` for an active-high one, not both": not (
                self.ports.reset_n and self.ports.reset
            ),
            "the ports `load` and `constant` go together": bool(self.ports.load) == bool(self.ports.constant),
            "a lane without the port `load` must list its one modulus in `moduli`": (
                self.ports.load or len(self.moduli or ()) == 1
            ),
            "two ports have the same name": len(set(names)) == len(names),
        }
        if broken := next((rule for rule, kept in rules.items() if not kept), None):
            raise ValueError(broken)
        return self


def at_each_width(table: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The file's table as the `Declaration` of each width takes it. A slip is a ValueError."""
    common = dict(table)
    widths, own = common.pop("widths", [WIDTHS[0]]), common.pop("bits", {})
    known = isinstance(widths, list) and all(type(each) is int and each in WIDTHS for each in widths)
    if not (known and 0 < len(widths) == len(set(widths))):
        raise ValueError(f"widths must list one or more of {', '.join(map(str, WIDTHS))}, each once")
    if not (isinstance(own, dict) and all(name in map(str, WIDTHS) for name in own)):
        raise ValueError(f"[bits] holds a table for any of {', '.join(map(str, WIDTHS))}, such as [bits.384]")
    for name, keys in own.items():
        if not (isinstance(keys, dict) and keys.keys() <= {*_BY_WIDTH}):
            raise ValueError(f"[bits.{name}] may give only {', '.join(_BY_WIDTH)}")
    return [common | own.get(str(bits), {}) | {"widths": [bits]} for bits in widths]
