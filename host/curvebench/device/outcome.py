"""From a job's response to its outcome, or to the reason why it is not believed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from curvebench.device import protocol
from curvebench.device.checks import crc
from curvebench.device.dispatch import EngineJob
from curvebench.device.protocol import Error, Response
from curvebench.errors import Code, CurveBenchError

_PREAMBLE = 3
"""The words before a result's outputs: the flags, the cycles, and the digits' CRC."""
_FAILURES: dict[int, tuple[Code, str]] = {
    Error.TIMEOUT: (Code.ENGINE_HUNG, "did not finish in twice the predicted cycles or more"),
    Error.SLIPPED: (Code.ENGINE_FAULT, "did not deliver a result in the cycle that it declares"),
    Error.NOT_LOADED: (Code.ENGINE_FAULT, "holds no program that it trusts"),
    Error.WRONG_DIGITS: (Code.ENGINE_FAULT, "did not consume exactly the job's digits"),
    Error.CHECK_FAILED: (Code.ENGINE_FAULT, "failed a check of its own, and withheld the result"),
}


@dataclass(frozen=True)
class Outcome:
    """`cycles` and `phases` are the job's own: they leave out its waits for other jobs in the engine."""

    values: tuple[int, ...] = field(repr=False)
    status: frozenset[str]
    cycles: int
    engine: str
    phases: Mapping[str, int] = field(default_factory=dict, repr=False, compare=False)


def refusal(response: Response) -> CurveBenchError:
    """What a response with an error says."""
    code, what = _FAILURES.get(response.error, (Code.PROTOCOL, f"answered with error {response.error}"))
    return CurveBenchError(code, f"engine {response.engine} of the cluster {what}")


def read(job: EngineJob, response: Response, *, checked: bool = True) -> Outcome:
    """It raises if anything in the response is not as the program predicts."""
    if response.error != Error.OK:
        raise refusal(response)
    program, engine = job.program, job.engine
    if len(response.payload) != _PREAMBLE + program.outputs * -(-engine.element_bits // 32):
        raise CurveBenchError(Code.PROTOCOL, f"{engine.name} sent a result of the wrong length")
    flags, cycles = response.payload[0] & 0xFFFF, response.payload[1]
    predicted = program.cycles(job.digits, flags)
    if checked and (fault := _fault(response.payload, predicted, job.digits)):
        raise CurveBenchError(Code.ENGINE_FAULT, f"{engine.name} {fault}")
    elements = protocol.join(response.payload[_PREAMBLE:], engine.element_bits)
    try:
        values = (program if checked else replace(program, checked=False)).values(elements)
    except CurveBenchError as error:
        raise CurveBenchError(Code.ENGINE_FAULT, f"{engine.name}: {error.message}") from None
    return Outcome(values, program.status(flags), cycles, engine.name, program.phases(job.digits, flags))


def _fault(payload: Sequence[int], predicted: int, digits: Sequence[int]) -> str | None:
    if payload[0] >> 16 != ~payload[0] & 0xFFFF:
        return "sent flags that contradict their complement"
    if payload[2] != crc(digits):
        return "consumed other digits than the job's"
    if payload[1] != predicted:
        return f"took {payload[1]} cycles where the compiler predicts {predicted}"
    return None
