"""Several programs in one engine: none is loaded twice while all fit, and results are right either way."""

from dataclasses import replace

import pytest

from curvebench import curves, programs, rtl
from curvebench.bench import cases
from curvebench.compiler import isa
from curvebench.curves import reference
from curvebench.device import Device
from curvebench.device.memory import MOST_PROGRAMS, Memory
from curvebench.device.protocol import Kind
from curvebench.errors import MisfitError
from curvebench.ops import batch
from curvebench.programs import ProgramChoice
from support import tiny
from support.cluster import finished
from support.programs import described

TLS = [(op, "P-256") for op in ("keygen", "ecdh", "sign", "verify", "x25519")]
P256 = curves.named("P-256")


@pytest.mark.parametrize("protect", [True, pytest.param(False, marks=pytest.mark.full)])
@pytest.mark.parametrize(
    ("engine", "work"),
    [
        ("fastest-256", TLS),
        ("leanest-256", TLS),
        pytest.param("qpipe-x1-384", [("sign", "P-256"), ("verify", "P-384")], marks=pytest.mark.full),
    ],
)
def test_operations_in_turn_load_nothing_after_the_first_round(engine, work, protect):
    drawn = [cases.of(op, curves.named(curve), ProgramChoice(protect=protect), 0) for op, curve in work]
    loaded = []
    with Device.open(rtl.engine(engine)) as device:
        for _ in range(2):
            for case in (next(case for case in each if not case.invalid) for each in drawn):
                (done,) = batch.run(device, [batch.Request(case.steps(), case.modulus)])
                assert done.value == case.oracle()
            loaded.append(device.load_words)
    assert loaded[0] == loaded[1] > 0


@pytest.mark.parametrize("lacking", ["words", "registers", "digits", "flags", "inputs", "outputs"])
def test_the_compiler_keeps_to_the_shape_that_an_engine_describes(lacking):
    real = described("qpipe-x1-256")
    size = {"words": 64, "registers": 32, "digits": 4}.get(lacking, 1)
    small = real.model_copy(update={"name": "small", "shape": replace(real.shape, **{lacking: size})})
    kernel = programs.multiply(tiny.ROOMY, ProgramChoice("hamburg"), 1, 1, 1).kernel
    assert kernel.fits(real)
    with pytest.raises(MisfitError, match=f"more {lacking} than"):
        kernel.compile(small)


def stored(requests):
    return sum(len(request.payload) for request in requests if request.kind == Kind.REGISTERS)


def test_programs_share_a_table_unless_it_is_in_doubt():
    engine = described("fastest-256")
    tasks = programs.keygen(P256, ProgramChoice(), 1), programs.sign(P256, ProgramChoice(), 1, 1, 1)
    keygen, sign = (task.kernel.compile(engine) for task in tasks)
    memory = Memory(0, engine)
    whole = stored(memory.load(keygen))
    assert stored(memory.load(sign)) < whole / 10
    entry = memory.entry(sign)
    memory.doubt(sign)
    assert (memory.entry(sign), memory.entry(keygen)) == (None, 0)
    assert stored(memory.load(sign)) > whole
    assert memory.entry(sign) == entry == len(keygen.encoded)


def test_a_program_that_does_not_fit_takes_the_place_of_the_others():
    engine = described("qpipe-x1-256")
    first, second = (
        programs.keygen(curves.named(name), ProgramChoice(), 1).kernel.compile(engine)
        for name in ("P-256", "P-224")
    )
    memory = Memory(0, engine)
    memory.load(first)
    memory.load(second)
    assert (memory.entry(first), memory.entry(second)) == (None, 0)


@pytest.mark.parametrize("engine", ["qpipe-x1-256", "fastest-256"])
def test_more_programs_than_fit_all_give_right_results(engine):
    moduli, curve = range(101, 101 + 4 * MOST_PROGRAMS, 2), tiny.COMBED
    tasks = [
        task
        for m in moduli
        for task in (programs.field("mul", m, 50, 7), programs.keygen(curve, ProgramChoice(), 9))
    ]
    with Device.open(rtl.engine(engine)) as device:
        values = [outcome.values for task in tasks for outcome in finished(device.run([task]))]
    assert values == [
        each for m in moduli for each in ((350 % m,), reference.multiply(curve, 9, curve.generator))
    ]


def test_a_word_that_moves_keeps_its_parity_right_or_wrong():
    word = isa.encode(isa.Instruction(control=isa.Control.LOOP, target=5, op=1, a=500, b=3))
    moved = isa.encode(isa.Instruction(control=isa.Control.LOOP, target=105, op=1, a=449, b=3))
    assert isa.relocate(word, 100, {500: 449}) == moved
    assert isa.relocate(word ^ 1 << 63, 100, {500: 449}) == moved ^ 1 << 63
    halt = isa.encode(isa.Instruction(control=isa.Control.HALT, a=200))
    assert isa.relocate(halt, 100, {200: 300}) == halt
