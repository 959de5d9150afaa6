"""An image, and the jobs that it runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random, SystemRandom
from typing import NamedTuple

from curvebench.compiler import EngineInfo, Executable
from curvebench.device import Device, Outcome, protocol
from curvebench.device.dispatch import EngineJob
from curvebench.device.outcome import read
from curvebench.device.protocol import Response
from curvebench.errors import Code, CurveBenchError
from curvebench.programs import blinding, eddsa, verdicts

_VERDICTS = ("verify", "validate")
_NEEDED = {"ed25519-sign": {"k", "d", "e"}, "ed25519-verify": {"sign", "y", "s", "e"}}


class Group(NamedTuple):
    p: int
    n: int
    """In "xdh", the cofactor."""
    base: int = 0
    """In "xdh", the base point's u. In Ed25519, 2^512 modulo n, with which the driver reduces a hash."""

    @property
    def size(self) -> int:
        """The bytes of a number."""
        return (max(self).bit_length() + 7) // 8


@dataclass(frozen=True)
class Message:
    """A job for a caller who moves the words."""

    words: list[int] = field(repr=False)
    _job: EngineJob
    _tag: int
    _judge: Callable[[Outcome], Outcome] = field(repr=False)

    def read(self, words: Sequence[int]) -> Outcome:
        """From all the words of its response. It raises unless every check of the link's protocol holds."""
        if len(words) >= 2 and not any(word >> 32 for word in words):
            response = Response.parse(words[0], self._tag, words[2:-1])
            fits = len(response.payload) < protocol.MAX_LENGTH
            if (
                fits
                and response.kind == protocol.job_kind(self._job.program)
                and response.words() == list(words)
            ):
                return self._judge(read(self._job, response))
        raise CurveBenchError(Code.LINK_DAMAGED, "these words are not a sound response to this job")


@dataclass(frozen=True)
class Image:
    operation: str
    curve: str
    description: str
    """The engine's own, to the byte."""
    group: Group
    operands: tuple[str, ...]
    """What each of a job's inputs is."""
    program: Executable
    protected: bool
    """Whether it hides a secret from a watcher of the power."""

    @property
    def engine(self) -> EngineInfo:
        return self.program.engine

    @property
    def labels(self) -> dict[str, str]:
        return self.program.labels

    def run(self, device: Device, **numbers: int) -> Outcome:
        """One job, on the first engine that the image was made for. A second confirms a rejection."""
        inputs, scalar = self._placed(numbers, SystemRandom())
        outcome = self._judged(inputs, device.execute(self.program, inputs, scalar))
        if self.operation in _VERDICTS and outcome.status:
            again = self._judged(inputs, device.execute(self.program, inputs, scalar, reload=True))
            return replace(outcome, status=verdicts.in_both(outcome.status, again.status))
        return outcome

    def job(self, engine: int, tag: int, rng: Random | None = None, **numbers: int) -> Message:
        """For the engine of that index, which was given this program first after a reset."""
        if not (0 <= engine < protocol.MAX_ENGINES and 0 <= tag <= 0xFFFF):
            raise CurveBenchError(Code.OUT_OF_RANGE, "an engine's index is 0 to 15, and a tag 0 to 65535")
        inputs, scalar = self._placed(numbers, rng or SystemRandom())
        digits = self.program.digits(scalar, rng)
        request = protocol.job((engine,), self.program, 0, inputs, digits)
        job = EngineJob(0, self.engine, self.program, digits, self.program.cycles(digits))
        return Message(request.words(tag), job, tag, partial(self._judged, inputs))

    def _judged(self, inputs: Sequence[int], outcome: Outcome) -> Outcome:
        """The numbers that come with a verdict are compared, and are no result."""
        if self.operation not in _VERDICTS:
            return outcome
        if len(inputs) != len(outcome.values):
            raise CurveBenchError(Code.BAD_IMAGE, "the program image does not return each of its operands")
        verdicts.agree(self.group.p, self.group.n, inputs, outcome.values, outcome.status)
        return replace(outcome, values=())

    def _placed(self, numbers: dict[str, int], rng: Random) -> tuple[list[int], int | tuple[int, ...]]:
        """The inputs, and the scalar."""
        p, n, _ = self.group
        masked = not set(self.operands).isdisjoint(blinding.SIGNING_OPERANDS)
        needed = {*self.operands, *"edk" * masked, *"k" * (self.operation not in _VERDICTS)}
        needed = _NEEDED.get(self.operation, needed - {"scale", *blinding.SIGNING_OPERANDS})
        if numbers.keys() != needed:
            raise CurveBenchError(
                Code.USAGE, f"an image for {self.operation} takes {', '.join(sorted(needed))}"
            )
        for name, number in numbers.items():
            if number < 0 or (name in self.operands and number >> self.engine.bits):
                raise CurveBenchError(
                    Code.OUT_OF_RANGE, f"{name} is negative, or too wide for {self.engine.name}"
                )
        k, top = numbers.get("k", 0), 1 << p.bit_length() - 1
        if self.operation == "keygen" and "k" not in self.operands and k >= n:
            raise CurveBenchError(Code.OUT_OF_RANGE, "k is out of range: not below n")
        if self.operation == "ed25519-sign":
            numbers = eddsa.response_operands(k, numbers["e"], numbers["d"], masked, rng)
        elif masked:
            hidden = blinding.signing_operands(n, numbers["e"], numbers["d"], k, rng)
            numbers = numbers | dict(zip(blinding.SIGNING_OPERANDS, hidden, strict=True))
        inputs = [rng.randrange(1, p) if name == "scale" else numbers[name] for name in self.operands]
        if self.operation == "ed25519-verify":
            return inputs, (numbers["s"] % n, numbers["e"] % n)
        return inputs, k % top & -n | top if self.operation == "xdh" else k % n
