"""Ed25519's jobs (RFC 8032)."""

from random import Random

from curvebench.compiler import Builder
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


def _response(b: Builder) -> None:
    inputs = b.take_inputs(8)
    first, second = (r + h * a - mask * (h + 1) for r, a, mask, h in (inputs[:4], inputs[4:]))
    (given,) = b.give_outputs((first,))
    b.insist(b.is_zero(given - second))


def _masked_response(b: Builder) -> None:
    r, a, mask, h, *again = b.take_inputs(8)
    b.phase("modulo L")
    total, inverse = r + h * a, 1 / mask
    b.phase("check and output")
    (given,) = b.give_outputs((total * inverse,))
    r, a, mask, h = again
    # Under a damaged modulus the equation may well hold, but the known answer does not.
    b.insist(b.is_zero(given * mask - r - h * a + points.known_answer(b, lambda c: c)))
