"""A fault in the register file must not come out as a point."""

import random
from dataclasses import replace

import pytest

from curvebench import cache, curves, programs, rtl, sim
from curvebench.device import Device
from curvebench.device.device import HARNESS
from curvebench.programs import ProgramChoice
from support.programs import described, multiplication

ENGINE = "redundant1-x1-256"
SOUND = "if (READ) READ_DATA <= cells[READ_ADDR];"
# For 64 cycles in every PERIOD, one bit of whatever the register file reads is flipped.
FAULTY = """
    now <= now + 1;
    if (READ) READ_DATA <= cells[READ_ADDR]
        ^ ({{DATA_BITS-1{1'b0}}, DATA_BITS > 64 && now % PERIOD / 64 == PERIOD / 128} << (now * SEED % 200));
"""


@pytest.mark.full
def test_the_output_check_refuses_the_result_of_a_seeded_fault(tmp_path):
    curve, choice = curves.named("P-256"), ProgramChoice("jacobian", "window")
    # Twice a job, since one burst could fall in the inversion, when nothing is read.
    period = multiplication(curve, choice, described(ENGINE)).cycles() // 2
    sound = rtl.design_rtl(rtl.engine(ENGINE))
    (ram,) = (path for path in sound.files if path.name == "cb_ram.v")
    assert SOUND in ram.read_text()
    text = ram.read_text().replace(SOUND, FAULTY.replace("PERIOD", str(period)).replace("SEED", "37"))
    (tmp_path / ram.name).write_text(text.replace("  always @", "  reg [31:0] now = 0;\n  always @"))
    files = tuple(tmp_path / ram.name if path == ram else path for path in sound.files)
    faulty = replace(sound, files=files, digest=cache.digest(sound.digest, text))

    rng = random.Random(4)
    tasks = [programs.multiply(curve, choice, rng.randrange(curve.n), *curve.generator) for _ in range(8)]
    with Device([str(sim.build_model(faulty, HARNESS))]) as device:
        outcomes = device.run(tasks)
    assert [outcome.code for outcome in outcomes] == ["engine-fault"] * 8
