"""Each layout has one source, and whatever repeats it agrees with it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from curvebench import layouts, paths
from curvebench.compiler import isa
from curvebench.device import checks, far_end, protocol
from support.programs import described

INSTRUCTIONS, LINK = ((paths.ROOT / "docs" / name).read_text() for name in ("instructions.md", "link.md"))


def table(page, *headings):
    """The rows of the table that starts with these headings, without backquotes."""
    rows = page.split(f"\n| {' | '.join(headings)} |")[1].partition("\n\n")[0].splitlines()[2:]
    return [[cell.strip().replace("`", "") for cell in re.split(r"(?<!\\)\|", row)[1:-1]] for row in rows]


def span(field):
    return f"{field.shift + field.width - 1}-{field.shift}" if field.width > 1 else str(field.shift)


def test_the_written_files_are_current(tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = ["scripts/write-layouts", tmp_path]
    subprocess.run(script, cwd=paths.ROOT, env=os.environ | {"PATH": path}, check=True)
    written = [file.relative_to(tmp_path) for file in tmp_path.rglob("*.*")]
    assert len(written) == 3
    for name in written:
        assert (paths.ROOT / name).read_text() == (tmp_path / name).read_text(), "run `make layouts`"


@pytest.mark.parametrize("enum", [isa.Source, isa.Control, protocol.Kind, protocol.Error])
def test_python_names_the_same_codes(enum):
    assert {member.name: member.value for member in enum} == layouts.enum(enum.__name__)


def test_the_page_on_instructions_agrees():
    fields = [[name, span(field)] for name, field in layouts.INSTRUCTION.fields.items()]
    assert [row[:2] for row in table(INSTRUCTIONS, "Field", "Bits")] == fields
    for heading, enum in (
        ("Op", "FieldOp"),
        ("Source", "Source"),
        ("Store", "Store"),
        ("Control", "Control"),
    ):
        listed = {name.upper(): int(code) for name, code, *_ in table(INSTRUCTIONS, heading, "Code")}
        assert listed == layouts.enum(enum)
    shapes = [
        vars(described(name).shape)
        for name in ("qpipe-x1-256", "redundant1-x3-256", "fastest-256", "smallest-521")
    ]
    assert vars(described("leanest-256").shape) == shapes[2]
    listed = [[name, *sizes] for name, _, *sizes in table(INSTRUCTIONS, "Key", "Counts")]
    assert listed == [[name, *(f"{shape[name]:,}" for shape in shapes)] for name in shapes[0]]


def test_the_page_on_the_link_agrees():
    for enum, heading in (("Kind", "Request payload"), ("Error", "Cause")):
        listed = [row[0].upper() for row in table(LINK, enum, heading)]
        codes = layouts.enum(enum).items()
        assert listed == [f"{code} {name.replace('_', '')}" for name, code in codes if name != "OK"]
    words = {
        "Request header": layouts.REQUEST_HEADER,
        "Response header": layouts.RESPONSE_HEADER,
        "Program head": layouts.PROGRAM_HEAD,
        "Job head": layouts.JOB_HEAD,
    }
    for heading, struct in words.items():
        fields = [[name, span(field)] for name, field in struct.fields.items()]
        assert [row[:2] for row in table(LINK, heading, "Bits")] == fields
    turned = "hi ^ rotl(hi, {}) ^ lo ^ rotl(lo, {}) ^ tag ^ rotl(tag, {})".format(*layouts.HEAD_TURNS)
    assert f"check = {turned} ^ 0x{layouts.HEAD_CONSTANT:X}\n" in LINK
    assert f"starts as `0x{layouts.CRC_START:X}`" in LINK
    assert "x^32 + x^{} + x^{} + x^{} + 1,".format(*layouts.CRC_TAPS) in LINK
    assert f"describes protocol {layouts.VERSION}." in LINK
    hello = protocol.Request(protocol.Kind.HELLO), protocol.Response(0, 0, 0, 7, [layouts.VERSION, 3])
    for example in (hello[0].words(7), hello[1].words(), [0, checks.tag_word(0, 0)]):
        assert " ".join(f"{word:08x}" for word in example) in LINK


def test_both_ends_of_the_standard_streams_and_their_page_agree():
    header = (paths.PACKAGE / "device" / "framing.h").read_text()
    cpp = {name: int(value, 0) for name, value in re.findall(r"uint32_t k(\w+) = (\w+);", header)}
    assert cpp == {
        "Greeting": int.from_bytes(far_end._GREETING, "little"),
        "Simulated": far_end._SIMULATED,
        "ClockPauses": far_end._CLOCK_PAUSES,
        "Votes": far_end._VOTES,
        "MaxCount": far_end._MAX_FRAME,
    }
    meanings = {1 << int(bit.split()[1]): meaning for bit, meaning in table(LINK, "Flag", "Meaning")}
    for name, word in (("Simulated", "simulated"), ("ClockPauses", "pauses"), ("Votes", "votes")):
        assert word in meanings[cpp[name]]
    assert f"`{far_end._GREETING.decode()}`" in LINK
    assert f"a count below 2^{cpp['MaxCount'].bit_length()}," in LINK


def test_a_value_that_outgrows_its_field_is_refused():
    assert layouts.JOB_HEAD.unpack(layouts.JOB_HEAD.pack(inputs=31))["inputs"] == 31
    with pytest.raises(ValueError, match=r"5 bits of JobHead\.inputs"):
        layouts.JOB_HEAD.pack(inputs=32)
