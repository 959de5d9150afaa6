"""Reads an image, and refuses one that is cut short, altered or inconsistent."""

import struct
from collections.abc import Iterator, Sequence
from os import PathLike

from pydantic import TypeAdapter, ValidationError

from curvebench.compiler import EngineInfo, Executable
from curvebench.compiler.executable import Report, Segment, Timing, stacked
from curvebench.compiler.recoding import Recoding, Run, Tap
from curvebench.compiler.terms import Op, Step
from curvebench.curves import edwards
from curvebench.device import protocol
from curvebench.device.checks import crc
from curvebench.errors import Code, CurveBenchError
from curvebench.image import layout
from curvebench.image.layout import Header
from curvebench.image.model import Group, Image

_DIGITS = 2048
"""The most that any engine takes."""
_ABOUT = TypeAdapter(dict[str, str])


class _Words:
    """A part of the image, which is taken from its start."""

    def __init__(self, words: Sequence[int], name: str) -> None:
        self._words, self._name, self._at = words, name, 0

    def __len__(self) -> int:
        return len(self._words) - self._at

    def require(self, holds: object) -> None:
        _require(holds, f"it is inconsistent in its {self._name}")

    def take(self, count: int) -> Sequence[int]:
        self.require(count <= len(self))
        self._at += count
        return self._words[self._at - count : self._at]

    def below(self, limit: int) -> int:
        (word,) = self.take(1)
        self.require(word < limit)
        return word

    def numbers(self, bits: int, least: int, most: int) -> tuple[int, ...]:
        count, rest = divmod(len(self), -(-bits // 32))
        self.require(least <= count <= most and not rest)
        return tuple(protocol.join(self.take(len(self)), bits))

    def text(self) -> str:
        words = self.take(len(self))
        return struct.pack(f"<{len(words)}I", *words).rstrip(b"\0").decode(errors="replace")


def read(path: str | PathLike[str]) -> Image:
    try:
        with open(path, "rb") as file:
            return parse(file.read(4 * layout.MAX_WORDS + 1))
    except OSError as error:
        raise CurveBenchError(Code.BAD_IMAGE, f"cannot read {path}: {error.strerror}") from None
    except CurveBenchError as error:
        raise CurveBenchError(error.code, f"{path}: {error.message}") from None


def parse(data: bytes) -> Image:
    words = _Words(_checked(data), "sections")
    header = Header(*words.take(len(Header._fields)))
    sections = {name: _Words(words.take(*words.take(1)), name) for name in layout.SECTIONS}
    words.require(not words)
    description = sections["description"].text()
    try:
        engine = EngineInfo.model_validate_json(description)
        labels = _ABOUT.validate_json(sections["about"].text())
    except ValidationError:
        raise _refusal("its JSON texts are unreadable") from None
    _check_header(header, engine)

    operation, size = list(layout.OPERATIONS)[header.operation], header.size
    group = Group(*sections["group"].numbers(8 * size, 3, 3))
    sections["group"].require(group.p > 2 and group.n > 1 and group.size == size)
    if operation.startswith("ed25519"):
        sections["group"].require(max(group).bit_length() == group.p.bit_length() == edwards.P.bit_length())
    names = sections["operands"]
    names.require(len(names) <= engine.shape.inputs)
    operands = tuple(layout.OPERANDS[names.below(len(layout.OPERANDS))] for _ in range(len(names)))
    steps = tuple(_steps(sections["steps"], header.number_bits, 1 + (operation == "ed25519-verify")))
    curve = sections["curve"].text()
    protected = labels.pop("protection", "") == "on"
    program = Executable(
        labels=labels,
        engine=engine,
        encoded=sections["instructions"].numbers(64, 1, engine.shape.words),
        segments=_segments(sections["constants"], header, engine),
        resident=header.resident,
        last_secret=header.last_secret,
        inputs=len(operands),
        outputs=2 * layout.OPERATIONS[operation],
        shift=header.shift,
        checked=True,
        reports=tuple(_reports(sections["reports"], engine)),
        recoding=Recoding(
            header.number_bits, steps, _runs(sections["runs"], len(steps), header.number_bits, engine)
        ),
        timing=Timing(header.cycles, header.branch_cycles, header[-3:]),
    )
    return Image(operation, curve, description, group, operands, program, protected)


def _refusal(cause: str) -> CurveBenchError:
    return CurveBenchError(Code.BAD_IMAGE, f"the program image is refused: {cause}")


def _require(holds: object, cause: str) -> None:
    if not holds:
        raise _refusal(cause)


def _checked(data: bytes) -> Sequence[int]:
    """Its words, without the CRC."""
    _require(data.startswith(layout.MAGIC), f"it does not start with {layout.MAGIC.decode()}")
    _require(len(data) >= 12, "it is cut short")
    _require(len(data) <= 4 * layout.MAX_WORDS, f"it is longer than {4 * layout.MAX_WORDS} bytes")
    version, count = struct.unpack_from("<2I", data, 4)
    _require(len(data) == 4 * count, f"it has {len(data)} bytes, and says that it has {4 * count}")
    words = struct.unpack(f"<{count}I", data)
    _require(not crc(words), "its CRC is wrong, so it was altered")
    if version != layout.VERSION:
        raise CurveBenchError(
            Code.IMAGE_VERSION,
            f"the image has version {version}, and this host reads version {layout.VERSION}: export it again",
        )
    return words[:-1]


def _check_header(header: Header, engine: EngineInfo) -> None:
    _require(
        header.operation < len(layout.OPERATIONS)
        and 0 < header.size <= layout.MAX_BITS // 8
        and header.element_bits == engine.element_bits <= layout.MAX_BITS
        and header.shift < header.element_bits
        and 0 < engine.bits <= header.element_bits
        and header.last_secret < engine.shape.writable
        and max(header.cycles, header.branch_cycles) < layout.CYCLES_BELOW
        and max(header[-3:]) < layout.CYCLES_BELOW // _DIGITS
        and header.number_bits in range(32, layout.MAX_BITS + 1, 32),
        "it is inconsistent in its header",
    )


def _segments(words: _Words, header: Header, engine: EngineInfo) -> tuple[Segment, ...]:
    segments, shape, bits = [], engine.shape, engine.element_bits
    while words:
        size, alignment = words.below(shape.registers + 1), words.below(shape.registers + 1)
        words.require(size and alignment.bit_count() == 1)
        segments.append(Segment(tuple(protocol.join(words.take(size * -(-bits // 32)), bits)), alignment))
    words.require(
        len(segments) <= layout.MAX_SEGMENTS
        and sum(len(segment.elements) for segment in segments) >= header.resident
        and min([shape.registers, *stacked(segments, shape)]) >= shape.first_shared(header.last_secret)
    )
    return tuple(segments)


def _reports(words: _Words, engine: EngineInfo) -> Iterator[Report]:
    while words:
        name = layout.STATUSES[words.below(len(layout.STATUSES))]
        yield Report(name, words.below(engine.shape.flags), bool(words.below(2)))


def _steps(words: _Words, bits: int, scalars: int) -> Iterator[Step]:
    for earlier in range(layout.MAX_STEPS):
        if words:
            op = Op(words.below(len(Op)))
            operands = tuple(words.below(earlier) for _ in range(op.operands))
            if op is Op.CONSTANT:
                yield Step(op, operands, *protocol.join(words.take(bits // 32), bits))
            else:
                limit = {Op.RANDOM: bits + 1, Op.SHIFT: bits + 1, Op.SCALAR: scalars}.get(op, 1)
                yield Step(op, operands, words.below(limit))
    words.require(not words)


def _runs(words: _Words, steps: int, bits: int, engine: EngineInfo) -> tuple[Run[int], ...]:
    runs, digits = [], 0
    while words:
        rounds, until, masked = words.below(_DIGITS + 1), words.below(steps + 1), words.below(2)
        size, count = words.below(_DIGITS + 1), words.below(layout.MAX_TAPS + 1)
        bases, taps = tuple(words.below(1 << 16) for _ in range(size)), []
        for _ in range(count):
            number, mask, bit = words.below(steps), words.below(1 << 16), words.below(bits)
            stride = (words.below(1 << 32) ^ 1 << 31) - (1 << 31)
            words.require(0 <= bit + max(0, rounds - 1) * stride < bits)
            taps.append(Tap(number, mask, bit, stride, words.below(size)))
        runs.append(Run(rounds, tuple(taps), bases, until - 1 if until else None, bool(masked)))
        digits += rounds * size
    words.require(digits <= engine.shape.digits and sum(run.until is not None for run in runs) <= 1)
    return tuple(runs)
