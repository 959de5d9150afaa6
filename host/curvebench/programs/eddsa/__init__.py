"""Ed25519's jobs (RFC 8032)."""

from random import Random

from curvebench.compiler import Builder, Values
from curvebench.curves import edwards
from curvebench.curves.edwards import NAME, SIZE, L, P
from curvebench.programs import blinding, points
from curvebench.programs.choice import ProgramChoice
from curvebench.programs.eddsa import fixed_base, verifier
from curvebench.programs.kernel import Kernel
from curvebench.programs.task import Task

__all__ = ["multiply_base", "response", "response_operands", "verification"]


def multiply_base(choice: ProgramChoice, k: int) -> Task:
    """k * B as (x, y), in constant time."""
    kernel = Kernel(P, NAME, fixed_base.candidates, (choice.scaled, bool(choice.protect)))
    return Task.placing(kernel, "", choice.scale(P), scalar=k % L)


def response(choice: ProgramChoice, r: int, h: int, a: int) -> Task:
    """S = r + h * a modulo L. The inputs come twice, and a protected job's all have random factors."""
    numbers = response_operands(r, h, a, bool(choice.protect), choice.rng)
    kernel = Kernel.of(L, NAME, _masked_response if choice.protect else _response)
    return Task.placing(kernel, " ".join([*numbers] * 2), (), **numbers)


def response_operands(r: int, h: int, a: int, masked: bool, rng: Random | None) -> dict[str, int]:
    """In the order of the inputs, under the names that an image has for them."""
    if not masked:
        return {"k": r % L, "d": a % L, "factor": 0, "e": h % L}
    one, other = (blinding.factor(L, rng) for _ in range(2))
    numbers = {"masked-k": r * one * other, "masked-d": a * one, "factor": one * other, "masked-e": h * other}
    return {name: number % L for name, number in numbers.items()}


def verification(public: bytes, signature: bytes, h: int) -> Task:
    """S * B - (h mod L) * A, and then A, each as x and y. Status: "off-curve", "out-of-range"."""
    s = int.from_bytes(signature[SIZE:], "little")
    inputs = (*edwards.split(public), s)
    return Task(Kernel(P, NAME, verifier.candidates, ()), inputs, (s % L, h % L), operands=("sign", "y", "s"))


def _both_copies(b: Builder) -> tuple[Values, Values]:
    numbers = b.take_numbers(8)
    return tuple(map(b.enter, numbers[:4])), tuple(map(b.enter_negated, numbers[4:]))


def _response(b: Builder) -> None:
    (r, a, mask, h), (minus_r, minus_a, minus_mask, minus_h) = _both_copies(b)
    (given,) = b.give_outputs((r + h * a - mask * (h + 1),))
    h = points.opposite(minus_h)
    b.insist(b.is_zero(given + minus_r + h * minus_a - minus_mask * (h + 1)))


def _masked_response(b: Builder) -> None:
    (r, a, mask, h), (minus_r, minus_a, minus_mask, minus_h) = _both_copies(b)
    b.phase("modulo L")
    total, inverse = r + h * a, 1 / mask
    b.phase("check and output")
    (given,) = b.give_outputs((total * inverse,))
    error = given * points.opposite(minus_mask) + minus_r + points.opposite(minus_h) * minus_a
    # Under a damaged modulus the equation may well hold, but the known answer does not.
    b.insist(b.is_zero(error + points.known_answer(b, lambda c: c)))
