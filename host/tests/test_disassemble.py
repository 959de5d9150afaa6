"""`curvebench disassemble`."""

import re

import pytest

from curvebench import curves, image, rtl
from curvebench.compiler.isa import Control, Instruction, Source, encode
from curvebench.layouts import INSTRUCTION, enum, listing
from support.command import ENGINE, curvebench

OPS = enum("FieldOp")


@pytest.fixture(scope="module")
def signer():
    (description,) = rtl.design_rtl(rtl.engine(ENGINE)).descriptions
    return image.make(description, "sign", curves.named("P-256"))


@pytest.mark.parametrize(
    ("fields", "listed"),
    [
        ({}, ("", "", "")),
        ({"op": OPS["MUL"], "lane": 2, "a": 1, "b": 511, "pause": 7}, ("", "mul.2 r1, r511", "pause 7")),
        ({"op": OPS["MERGE"], "source": Source.HIGH_ENTRY, "a": 64, "b": 9}, ("", "merge r64|high, 0", "")),
        ({"op": OPS["MERGE"], "source": Source.SELECTED, "lane": 15}, ("", "merge flag15 ? r0 : r0", "")),
        ({"op": OPS["ADD"], "source": Source.SELECTED, "lane": 16, "a": 3}, ("", "add bit0 ? r3 : r0", "")),
        ({"write": True, "index": 1, "destination": 32, "advance": True}, ("r32|low", "", "advance")),
        ({"write": True, "control": Control.LOOP, "target": 40}, ("r0", "", "loop 40")),
        ({"control": Control.RETURN}, ("", "", "return")),
        ({"control": Control.HALT, "a": 1, "b": 4}, ("", "", "halt flag2 flag8")),
        ({"write": True, "index": 2, "op": 15, "control": 9}, ("r0|high", "?15 r0, r0", "?9 0")),
    ],
)
def test_the_notation(fields, listed):
    word = encode(Instruction(**fields))
    assert list(listing.rows([word])) == [("0", f"{word:016x}", *listed)]
    (flipped,) = listing.rows([word ^ INSTRUCTION.pack(parity=1)])
    assert flipped[-1].endswith("wrong parity")


def test_an_image_and_its_engine_list_the_whole_program(tmp_path, signer):
    (tmp_path / "sign.cbi").write_bytes(signer)
    ran = curvebench("disassemble", tmp_path / "sign.cbi")
    assert ran == curvebench("disassemble", "--engine", ENGINE, "--op", "sign")
    assert ran.out.startswith(f"engine: {ENGINE}\nop: sign\ncurve: P-256\n")
    assert not re.search(r"\?\d|wrong parity", ran.out)
    program = image.parse(signer).program
    words = re.findall(r"^(\d+) +(\w{16})\b", ran.out, re.MULTILINE)
    assert [(int(at), int(word, 16)) for at, word in words] == list(enumerate(program.encoded))
    constants = re.findall(r"^r(\d+) +(\w+)$", ran.out, re.MULTILINE)
    expected = list(program.constants.items())
    assert [(int(at), int(value, 16)) for at, value in constants] == expected


def test_the_options_choose_the_program():
    options = ("--curve", "secp256k1", "--coords", "jacobian", "--method", "double-add")
    listed = curvebench("disassemble", "--engine", ENGINE, *options).out
    assert "op: mul\ncurve: secp256k1\ncoords: jacobian\nmethod: double-add\n" in listed
    assert "jump_if_bit" in listed


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ((), "usage"),
        (("whole.cbi", "--engine", ENGINE), "usage"),
        (("whole.cbi", "--op", "sign"), "usage"),
        (("cut.cbi",), "bad-image"),
        (("missing.cbi",), "bad-image"),
        ((".",), "bad-image"),
        (("--engine", ENGINE, "--op", "sing"), "unknown-op"),
        (("--engine", ENGINE, "--curve", "P-521"), "too-wide"),
    ],
)
def test_a_refusal_names_its_cause(tmp_path, monkeypatch, signer, arguments, code):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "whole.cbi").write_bytes(signer)
    (tmp_path / "cut.cbi").write_bytes(signer[:-4])
    ran = curvebench("disassemble", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert f"[{code}]" in ran.err
