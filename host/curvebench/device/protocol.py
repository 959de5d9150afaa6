"""The messages of docs/link.md. bsv/engine/Protocol.bsv is the other end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from curvebench import layouts
from curvebench.compiler import Executable
from curvebench.device.checks import crc, tag_word
from curvebench.layouts import JOB_HEAD, PROGRAM_HEAD, REQUEST_HEADER, RESPONSE_HEADER

VERSION = layouts.VERSION
MAX_ENGINES = REQUEST_HEADER.fields["engines"].width
MAX_LENGTH = REQUEST_HEADER.fields["length"].mask


class Kind(IntEnum):
    HELLO = 0
    COUNTERS = 1
    DESCRIBE = 8
    RESET = 9
    PROGRAM = 10
    REGISTERS = 11
    JOB = 13
    WIDE_JOB = 14


LOADS = (Kind.PROGRAM, Kind.REGISTERS)


class Error(IntEnum):
    OK = 0
    UNKNOWN_KIND = 1
    UNKNOWN_ENGINE = 2
    MALFORMED = 3
    TIMEOUT = 4
    SLIPPED = 5
    DAMAGED = 6
    NOT_LOADED = 7
    WRONG_DIGITS = 8
    CHECK_FAILED = 9


@dataclass(frozen=True)
class Request:
    """For the first free one of `engines`. A payload may be secret, so it stays out of the repr."""

    kind: int
    engines: tuple[int, ...] = ()
    payload: Sequence[int] = field(default=(), repr=False)

    def words(self, tag: int) -> list[int]:
        mask = sum(1 << engine for engine in self.engines)
        return _message(REQUEST_HEADER, tag, self.payload, kind=self.kind, engines=mask)

    @property
    def size(self) -> int:
        """In words."""
        return 2 + _length(self.payload)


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
        return RESPONSE_HEADER.unpack(header)["length"]

    @classmethod
    def parse(cls, header: int, tag: int, payload: Sequence[int]) -> "Response":
        fields = RESPONSE_HEADER.unpack(header)
        # The unused bits count as the error's highest, so that a response with one set is no success.
        error = fields["unused"] << RESPONSE_HEADER.fields["error"].width | fields["error"]
        return cls(fields["kind"], error, fields["engine"], tag, payload)

    def words(self) -> list[int]:
        unused, error = divmod(self.error, 1 << RESPONSE_HEADER.fields["error"].width)
        fields = {"kind": self.kind, "unused": unused, "error": error, "engine": self.engine}
        return _message(RESPONSE_HEADER, self.tag, self.payload, **fields)


def _length(payload: Sequence[int]) -> int:
    return len(payload) + bool(payload)


def _message(head: layouts.Struct, tag: int, payload: Sequence[int], **fields: int) -> list[int]:
    length = _length(payload)
    if length > MAX_LENGTH:
        raise ValueError(f"a message holds at most {MAX_LENGTH} words")
    header = head.pack(length=length, **fields)
    words = [header, tag_word(header, tag), *payload]
    return [*words, crc(words)] if payload else words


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

    @staticmethod
    def length(engines: int) -> int:
        """The words of the payload."""
        return 6 + engines * 4

    @classmethod
    def parse(cls, payloads: Iterable[Sequence[int]]) -> "Counters":
        """The sum of several readings."""
        cycles, requests, responses, *rest = map(sum, zip(*(join(p, 64) for p in payloads), strict=True))
        engines = zip(rest[::2], rest[1::2], strict=True)
        loads = tuple(EngineCounters(busy, cycles - busy, jobs) for busy, jobs in engines)
        return cls(cycles, requests, responses, loads)


def split(numbers: Iterable[int], bits: int) -> list[int]:
    """Numbers of `bits` bits as 32-bit words, low word first."""
    return [number >> shift & 0xFFFFFFFF for number in numbers for shift in range(0, bits, 32)]


def join(words: Sequence[int], bits: int) -> list[int]:
    size = -(-bits // 32)
    return [
        sum(word << 32 * i for i, word in enumerate(words[start : start + size]))
        for start in range(0, len(words), size)
    ]


def store(index: int, first: int, elements: Sequence[int], bits: int) -> list[Request]:
    """Into the registers from `first` up."""
    return _load(Kind.REGISTERS, index, first, elements, bits)


def program(index: int, entry: int, words: Sequence[int], last_secret: int) -> list[Request]:
    return _load(Kind.PROGRAM, index, PROGRAM_HEAD.pack(last_secret=last_secret, address=entry), words, 64)


def barrier(index: int) -> Request:
    """It stores nothing, but like any load it waits until the engine has answered its jobs."""
    return Request(Kind.REGISTERS, (index,), [0])


def _load(kind: Kind, index: int, first: int, numbers: Sequence[int], bits: int) -> list[Request]:
    """As many messages as it takes to store `numbers` from address `first` on."""
    chunk = (MAX_LENGTH - 2) // -(-bits // 32)
    return [
        Request(kind, (index,), [first + start, *split(numbers[start : start + chunk], bits)])
        for start in range(0, len(numbers), chunk)
    ]


def job_head(entry: int, inputs: int, outputs: int, cycle_limit: int) -> int:
    """The limit is rounded up to a power of two."""
    limit = max(0, (cycle_limit - 1).bit_length() - layouts.LEAST_LIMIT)
    return JOB_HEAD.pack(address=entry, inputs=inputs, outputs=outputs, limit=limit)


def job(
    engines: tuple[int, ...], program: Executable, entry: int, inputs: Iterable[int], digits: Sequence[int]
) -> Request:
    """For any of `engines`, which all hold the program from address `entry` on."""
    head = job_head(entry, program.inputs, program.outputs, program.cycle_limit(digits))
    elements = split(map(program.pack, inputs), program.engine.element_bits)
    return Request(job_kind(program), engines, [head, *elements, *digit_words(digits)])


def job_kind(program: Executable) -> Kind:
    return Kind.WIDE_JOB if program.wide else Kind.JOB


def digit_words(digits: Sequence[int]) -> list[int]:
    """Two a word, low first."""
    return [low | high << 16 for low, high in zip(digits[::2], [*digits[1::2], 0], strict=False)]
