"""A binary lane's arithmetic: the host's side of bsv/mul/Multiplier.bsv."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from curvebench.rtl import Rtl


@dataclass(frozen=True, kw_only=True)
class Reduction:
    """How a lane reduces a product."""

    headroom: int
    radix_bits: int
    scale_bits: int
    constant_shift: int
    powers: Sequence[int] = ()
    excess: int = 1

    @classmethod
    def given(cls, parameters: Mapping[str, Any]) -> Self:
        return cls(**parameters)

    def scaled(self, modulus: int) -> int:
        """The multiple of the modulus by which the lane reduces."""
        return modulus * pow(-modulus, -1, 1 << self.scale_bits) if self.scale_bits else modulus

    def slack(self, modulus: int) -> int:
        """A product of a and b is below a * b / 2^radix_bits plus this."""
        return self.excess * self.scaled(modulus)

    def constants(self, modulus: int) -> list[int]:
        """What the lane loads, in order."""
        if self.powers:
            return [pow(2, power - self.radix_bits, modulus) for power in self.powers]
        return [-(-self.scaled(modulus) >> self.constant_shift)]


@dataclass(frozen=True)
class Product:
    modulus: int
    a: int
    b: int
    gap: int = 0
    """Idle cycles after the previous start. With none, it starts as soon as the lane is ready."""


@dataclass(frozen=True)
class LaneSpec(Reduction):
    """What a lane says of itself."""

    multiplier: str
    bits: int
    latency: int
    busy: int
    stride: int
    product_bound: int | None = None
    """Of a plug-in whose products are below this multiple of the modulus, whatever its operands."""

    @classmethod
    def of(cls, rtl: Rtl) -> "LaneSpec":
        return cls.given(json.loads(rtl.descriptions[0]))

    def admits(self, product: Product, value: int) -> bool:
        """Whether `value` is congruent to the product and within its bound."""
        error = (value << self.radix_bits) - product.a * product.b
        return error % product.modulus == 0 and value < self.bound(product)

    def bound(self, product: Product) -> int:
        if self.product_bound:
            return self.product_bound * product.modulus
        lazy = -(-product.a * product.b >> self.radix_bits) + self.slack(product.modulus)
        return min(lazy, product.modulus << self.headroom)
