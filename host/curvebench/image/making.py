"""Compiles an operation, and writes its image."""

import json
import struct
from collections.abc import Iterable

from curvebench import operations, programs
from curvebench.compiler import EngineInfo
from curvebench.compiler.executable import Segment
from curvebench.compiler.recoding import Recoding
from curvebench.compiler.terms import Op
from curvebench.curves import Curve, edwards
from curvebench.curves.montgomery import X448, X25519
from curvebench.device.checks import crc
from curvebench.device.protocol import split
from curvebench.errors import MisfitError
from curvebench.image import layout
from curvebench.image.model import Group, Image
from curvebench.programs import ProgramChoice, Task, eddsa, xdh

_MONTGOMERY = {operations.X25519: X25519, operations.X448: X448}
_SUITE = ("keygen", "ecdh", "sign", "verify", "x25519", "ed25519-keygen", "ed25519-sign", "ed25519-verify")


def make(description: str, operation: str, curve: Curve, choice: ProgramChoice | None = None) -> bytes:
    """For the engine that describes itself so. It holds the very program that the Python host would run.

    Unless the choice says otherwise, it is protected wherever it can be.
    """
    engine, declared = EngineInfo.parse(description), operations.in_image(operation)
    assert declared.image
    choice = (choice or ProgramChoice()).settled(None if declared.curve else curve)
    if other := _MONTGOMERY.get(declared):
        name, group = other.name, Group(other.p, other.cofactor, other.base_u)
        tasks = [xdh.exchange(other, choice, 1, 1)]
    elif declared.curve:
        name, group = "Ed25519", Group(edwards.P, edwards.L, pow(2, 512, edwards.L))
        tasks = [_edwards_task(declared, choice)]
    else:
        name, group, tasks = curve.name, Group(curve.p, curve.n), _tasks(declared, curve, choice)
    task = next((each for each in tasks if each.kernel.fits(engine)), tasks[-1])
    program, protected = task.kernel.compile(engine), bool(declared.secret and choice.protect)
    return encode(Image(declared.image.name, name, description, group, task.operands, program, protected))


def suite(description: str, curve: Curve, choice: ProgramChoice | None = None) -> dict[str, bytes]:
    """The images for key generation, ECDH, ECDSA, X25519 and Ed25519, but for any that does not fit."""
    images, misfits = {}, []
    for operation in _SUITE:
        try:
            images[operation] = make(description, operation, curve, choice)
        except MisfitError as error:
            misfits.append(error)
    if all(operations.in_image(name).curve for name in images):
        raise misfits[0]
    return images


def for_each(
    descriptions: Iterable[str], operation: str, curve: Curve, choice: ProgramChoice | None = None
) -> dict[str, bytes]:
    """By its description, for each kind of engine that it fits. If it fits none, the widest says why."""
    images, misfits = {}, {}
    for description in dict.fromkeys(descriptions):
        try:
            images[description] = make(description, operation, curve, choice)
        except MisfitError as error:
            misfits[EngineInfo.parse(description).bits] = error
    if not images:
        raise misfits[max(misfits)]
    return images


def _tasks(operation: operations.Operation, curve: Curve, choice: ProgramChoice) -> list[Task]:
    """On any operands, since only the kernel and their names count."""
    tasks = {
        operations.MUL: [programs.multiply(curve, choice, 1, 1, 1)],
        operations.KEYGEN: [programs.keygen(curve, choice, 1, ranged=ranged) for ranged in (True, False)],
        operations.ECDH: [programs.ecdh(curve, choice, 1, 1, 1)],
        operations.SIGN: [programs.sign(curve, choice, 1, 1, 1)],
        operations.VERIFY: [programs.verify(curve, 1, 1, 1, 1, 1)],
        operations.VALIDATE: [programs.validate(curve, 1, 1)],
    }
    return tasks[operation]


def _edwards_task(operation: operations.Operation, choice: ProgramChoice) -> Task:
    tasks = {
        operations.ED25519_KEYGEN: eddsa.multiply_base(choice, 1),
        operations.ED25519_SIGN: eddsa.response(choice, 1, 1, 1),
        operations.ED25519_VERIFY: eddsa.verification(bytes(edwards.SIZE), bytes(2 * edwards.SIZE), 1),
    }
    return tasks[operation]


def encode(image: Image) -> bytes:
    program, recoding, engine = image.program, image.program.recoding, image.engine
    protection = "on" if image.protected else "off"
    sections = {
        "description": _text(image.description),
        "about": _text(json.dumps({"protection": protection, **program.labels})),
        "group": split(image.group, 8 * image.group.size),
        "instructions": split(program.encoded, 64),
        "constants": [*_constants(program.segments, engine.element_bits)],
        "operands": [layout.OPERANDS.index(name) for name in image.operands],
        "reports": [w for name, *test in program.reports for w in (layout.STATUSES.index(name), *test)],
        "steps": [*_steps(recoding)],
        "runs": [*_runs(recoding)],
        "curve": _text(image.curve),
    }
    body = [word for name in layout.SECTIONS for word in (len(sections[name]), *sections[name])]
    header = layout.Header(
        int.from_bytes(layout.MAGIC, "little"),
        layout.VERSION,
        len(layout.Header._fields) + len(body) + 1,
        list(layout.OPERATIONS).index(image.operation),
        image.group.size,
        engine.element_bits,
        program.shift,
        program.last_secret,
        program.resident,
        recoding.bits,
        program.timing.base,
        program.timing.branch,
        *program.timing.cases,
    )
    words = [*header, *body]
    return struct.pack(f"<{header.words}I", *words, crc(words))


def _text(text: str) -> list[int]:
    data = text.encode()
    return split([int.from_bytes(data, "little")], 8 * len(data))


def _constants(segments: Iterable[Segment], bits: int) -> Iterable[int]:
    for elements, alignment in segments:
        yield from (len(elements), alignment, *split(elements, bits))


def _steps(recoding: Recoding) -> Iterable[int]:
    for op, operands, value in recoding.steps:
        yield from (op, *operands)
        yield from split([value], recoding.bits if op is Op.CONSTANT else 32)


def _runs(recoding: Recoding) -> Iterable[int]:
    for rounds, taps, bases, until, masked in recoding.runs:
        yield from (rounds, 0 if until is None else until + 1, masked, len(bases), len(taps), *bases)
        yield from (field & 0xFFFFFFFF for tap in taps for field in tap)
