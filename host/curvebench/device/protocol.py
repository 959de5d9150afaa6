"""The messages of docs/link.md. bsv/engine/Protocol.bsv is the other end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from curvebench.compiler import EngineInfo, Microprogram, isa

VERSION = 1
MAX_ENGINES = 16
_MAX_LENGTH = 4095


class Kind(IntEnum):
    HELLO = 0
    COUNTERS = 1
    DESCRIBE = 8
    RESET = 9
    PROGRAM = 10
    REGISTERS = 11
    TABLES = 12
    JOB = 13


class Error(IntEnum):
    OK = 0
    UNKNOWN_KIND = 1
    UNKNOWN_ENGINE = 2
    MALFORMED = 3
    TIMEOUT = 4
    SLIPPED = 5


@dataclass(frozen=True)
class Request:
    """For the first free one of `engines`. A payload may be secret, so it stays out of the repr."""

    kind: int
    engines: tuple[int, ...] = ()
    payload: Sequence[int] = field(default=(), repr=False)

    def words(self, tag: int) -> list[int]:
        if len(self.payload) > _MAX_LENGTH:
            raise ValueError(f"a message holds at most {_MAX_LENGTH} words")
        mask = sum(1 << engine for engine in self.engines)
        return [self.kind << 28 | len(self.payload) << 16 | mask, tag, *self.payload]


@dataclass(frozen=True)
class Response:
    kind: int
    error: int
    engine: int
    tag: int
    payload: Sequence[int] = field(repr=False)

    @staticmethod
    def length(header: int) -> int:
        """How many words follow the tag."""
        return header >> 16 & _MAX_LENGTH

    @classmethod
    def parse(cls, header: int, tag: int, payload: Sequence[int]) -> "Response":
        return cls(header >> 28, header >> 8 & 0xFF, header & 0xFF, tag, payload)


@dataclass(frozen=True)
class EngineCounters:
    busy_cycles: int
    idle_cycles: int
    jobs: int


@dataclass(frozen=True)
class Counters:
    """The hardware's counts since they were last read."""

    cycles: int
    request_stalls: int
    response_stalls: int
    engines: tuple[EngineCounters, ...]

    @classmethod
    def parse(cls, payload: Sequence[int]) -> "Counters":
        counts = join(payload, 64)
        engines = tuple(EngineCounters(*counts[i : i + 3]) for i in range(3, len(counts), 3))
        return cls(counts[0], counts[1], counts[2], engines)


def split(numbers: Iterable[int], bits: int) -> list[int]:
    """Numbers of `bits` bits as 32-bit words, low word first."""
    return [number >> shift & 0xFFFFFFFF for number in numbers for shift in range(0, bits, 32)]


def join(words: Sequence[int], bits: int) -> list[int]:
    size = -(-bits // 32)
    return [
        sum(word << 32 * i for i, word in enumerate(words[start : start + size]))
        for start in range(0, len(words), size)
    ]


def load_tables(index: int, engine: EngineInfo, program: Microprogram) -> list[Request]:
    return _load(Kind.TABLES, index, 0, program.system.tables, engine.element_bits)


def load_program(index: int, engine: EngineInfo, program: Microprogram) -> list[Request]:
    first = isa.ZERO_REGISTER + 1 - len(program.constants)
    return [
        *_load(Kind.REGISTERS, index, first, program.constants, engine.element_bits),
        *_load(Kind.PROGRAM, index, 0, program.encoded, 64),
    ]


def _load(kind: Kind, index: int, first: int, numbers: Sequence[int], bits: int) -> list[Request]:
    """As many messages as it takes to store `numbers` from address `first` on."""
    chunk = (_MAX_LENGTH - 1) // -(-bits // 32)
    return [
        Request(kind, (index,), [first + start, *split(numbers[start : start + chunk], bits)])
        for start in range(0, len(numbers), chunk)
    ]


def job(
    engines: tuple[int, ...],
    limit: int,
    outputs: int,
    inputs: Sequence[int],
    bits: int,
    digits: Sequence[int],
) -> Request:
    """The engine gives up after `limit` cycles."""
    return Request(Kind.JOB, engines, [limit, outputs << 3 | len(inputs), *split(inputs, bits), *digits])
