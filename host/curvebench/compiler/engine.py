"""An engine's self-description: all that the compiler knows about the hardware."""

from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator, model_validator

from curvebench import layouts
from curvebench.compiler.isa import TABLE_ROWS, Shape
from curvebench.errors import Code, CurveBenchError
from curvebench.plugins import moduli

WORD_BITS = 32


def require_protocol(version: int, subject: str) -> None:
    if version != layouts.VERSION:
        raise CurveBenchError(
            Code.PROTOCOL_VERSION,
            f"{subject} speaks link protocol {version}, and this host only protocol {layouts.VERSION}: "
            "export and build the hardware again, or use the CurveBench that exported it",
        )


class Use(NamedTuple):
    """An operation issued in cycle t holds `resource` in cycles t + first + i * stride, i < times."""

    resource: str
    first: int
    times: int
    stride: int

    @property
    def cycles(self) -> range:
        return range(self.first, self.first + self.times * self.stride, self.stride)


class UnitOp(BaseModel):
    """It runs on any of `copies` lanes, each with its own copy of the resources that it uses."""

    model_config = ConfigDict(frozen=True)

    latency: int
    copies: int = 1
    uses: tuple[Use, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _as_described(cls, given: object) -> object:
        """A description lists the latency, and then each use."""
        return {"latency": given[0], "uses": given[1:]} if isinstance(given, list) and given else given

    @property
    def light(self) -> bool:
        """It holds no resource, or only the adder."""
        return all(use.resource == "adder" for use in self.uses)

    @property
    def interval(self) -> int:
        """The cycles for which it holds its busiest resource."""
        names = {use.resource for use in self.uses}
        return max((sum(use.times for use in self.uses if use.resource == name) for name in names), default=1)


class Growth(BaseModel):
    """Of a word-serial engine, whose operations take longer the more words a modulus has.

    Each is described as usual, but any of its numbers may be a polynomial in those words, lowest power first.
    """

    model_config = ConfigDict(frozen=True)

    least_words: int
    ops: dict[str, list[Any]]

    def at(self, words: int) -> dict[str, list[Any]]:
        def value(term: int | list[int]) -> int:
            return term if isinstance(term, int) else sum(c * words**power for power, c in enumerate(term))

        return {
            name: [value(latency), *([resource, *map(value, numbers)] for resource, *numbers in uses)]
            for name, (latency, *uses) in self.ops.items()
        }


class PluginInfo(BaseModel):
    """Of a lane that is a plug-in."""

    model_config = ConfigDict(frozen=True)

    hash: str
    product_bound: int | None = None
    """The multiple of the modulus that a product is below, if it is not Montgomery's bound."""
    moduli: tuple[str, ...] | None = None


class EngineInfo(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    multiplier: str
    lanes: int
    bits: int
    element_bits: int
    system: str
    parameters: dict[str, int | tuple[int, ...]]
    shape: Shape
    match: UnitOp
    window: UnitOp
    window_bits: int = 5
    read_ports: int
    protocol: int
    ops: dict[str, UnitOp]
    """For the widest modulus."""
    growth: Growth | None = None
    plugin: PluginInfo | None = None

    @model_validator(mode="before")
    @classmethod
    def _of_this_protocol(cls, fields: object) -> object:
        """Before the other fields are read, since another version may have others."""
        if isinstance(fields, dict) and isinstance(version := fields.get("protocol"), int):
            require_protocol(version, "the engine")
        return fields

    @model_validator(mode="before")
    @classmethod
    def _fully_grown(cls, fields: object) -> object:
        if isinstance(fields, dict) and fields.get("growth") and isinstance(fields.get("element_bits"), int):
            words = -(-fields["element_bits"] // WORD_BITS)
            return {"ops": Growth.model_validate(fields["growth"]).at(words), **fields}
        return fields

    @field_validator("ops")
    @classmethod
    def _on_every_lane(cls, ops: dict[str, UnitOp], given: ValidationInfo) -> dict[str, UnitOp]:
        lanes = {"copies": given.data.get("lanes", 1)}
        return {name: op.model_copy(update=lanes) if name == "mul" else op for name, op in ops.items()}

    @classmethod
    def parse(cls, description: str) -> "EngineInfo":
        try:
            return cls.model_validate_json(description)
        except ValidationError as error:
            cause = error.errors()[0]["msg"]
            raise CurveBenchError(
                Code.PROTOCOL, f"an engine's self-description is unreadable: {cause}"
            ) from None

    def __hash__(self) -> int:
        return hash(self.name)

    def require_modulus(self, modulus: int, subject: str = "this") -> None:
        moduli.require(self.name, self.plugin.moduli if self.plugin else None, modulus, subject)

    def words(self, modulus: int) -> int:
        """How many of an element's words an operation modulo that number takes in."""
        whole, headroom = -(-self.element_bits // WORD_BITS), self.parameters.get("headroom")
        if not self.growth or not isinstance(headroom, int):
            return whole
        return min(whole, max(self.growth.least_words, (modulus.bit_length() + headroom) // WORD_BITS + 1))

    def modulo(self, modulus: int) -> "EngineInfo":
        """With the timing that it has for that modulus."""
        return _grown(self, self.words(modulus))

    def operation(self, name: str) -> UnitOp:
        """With the latency that a program sees."""
        found = {"match": self.match, "window": self.window}.get(name) or self.ops[name]
        return found.model_copy(update={"latency": found.latency + self.late}) if self.late else found

    @property
    def late(self) -> int:
        """How many cycles after operand a the engine reads b. Word-serial latencies already count them."""
        return 0 if self.growth else 2 - self.read_ports

    @property
    def zero_window(self) -> int:
        """The digit that a window of zeros gives: the largest index, and the sign."""
        return TABLE_ROWS | (1 << self.window_bits - 1) - 1

    @property
    def divider(self) -> bool:
        return "div" in self.ops or "invert" in self.ops

    @property
    def _modular_product(self) -> list[UnitOp]:
        return [self.ops[name] for name in (["mul"] if "mul" in self.ops else ["product", "reduce"])]

    @property
    def mul_latency(self) -> int:
        """Cycles from a lane's operands to their reduced product."""
        return sum(step.latency + 1 for step in self._modular_product) - 1

    @property
    def mul_interval(self) -> int:
        """Cycles per product of a lane that is kept busy."""
        return sum(step.interval for step in self._modular_product)


@lru_cache(maxsize=64)
def _grown(engine: EngineInfo, words: int) -> EngineInfo:
    if not engine.growth:
        return engine
    ops = {name: UnitOp.model_validate(op) for name, op in engine.growth.at(words).items()}
    return engine.model_copy(update={"ops": ops})
