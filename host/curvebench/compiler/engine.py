"""An engine's self-description: all that the compiler knows about the hardware."""

from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from curvebench.errors import CurveBenchError


class Use(NamedTuple):
    """An operation issued in cycle t holds `resource` in cycles t + first + i * stride, i < times."""

    resource: str
    first: int
    times: int
    stride: int

    @property
    def cycles(self) -> range:
        return range(self.first, self.first + self.times * self.stride, self.stride)


class Operation(BaseModel):
    """It runs on any of `copies` lanes, each with its own copy of the resources that it uses."""

    model_config = ConfigDict(frozen=True)

    code: int
    latency: int
    copies: int
    uses: tuple[Use, ...]

    @property
    def interval(self) -> int:
        """The cycles for which it holds its busiest resource."""
        names = {use.resource for use in self.uses}
        return max((sum(use.times for use in self.uses if use.resource == name) for name in names), default=1)


class EngineInfo(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    multiplier: str
    lanes: int
    bits: int
    element_bits: int
    system: str
    parameters: dict[str, int]
    match: Operation
    ops: dict[str, Operation]

    @classmethod
    def parse(cls, description: str) -> "EngineInfo":
        try:
            return cls.model_validate_json(description)
        except ValidationError as error:
            cause = error.errors()[0]["msg"]
            raise CurveBenchError(
                "protocol", f"an engine's self-description is unreadable: {cause}"
            ) from None

    def __hash__(self) -> int:
        return hash(self.name)

    def operation(self, name: str) -> Operation:
        return self.match if name == "match" else self.ops[name]

    @property
    def divider(self) -> bool:
        return "div" in self.ops

    @property
    def _modular_product(self) -> list[Operation]:
        return [self.ops[name] for name in (["mul"] if "mul" in self.ops else ["product", "reduce"])]

    @property
    def mul_latency(self) -> int:
        """Cycles from a lane's operands to their reduced product."""
        return sum(step.latency + 1 for step in self._modular_product) - 1

    @property
    def mul_interval(self) -> int:
        """Cycles per product of a lane that is kept busy."""
        return sum(step.interval for step in self._modular_product)
