"""A slip in bsv/catalogue.toml is refused by name."""

import pytest

from curvebench import paths, rtl
from curvebench.errors import CurveBenchError
from curvebench.rtl.catalogue import read

TEXT = (paths.BSV / "catalogue.toml").read_text()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "headroom = 0",
            "head_room = 0",
            r"\[multipliers.imm\] has the unknown key 'head_room'; .* headroom",
        ),
        ("[aliases]", "[alias]", "the top level has the unknown key 'alias'"),
        ('package = "Imm"', "", r"\[multipliers.imm\] lacks package"),
        ("headroom = 0", 'headroom = "0"', "headroom in .* must be a whole number"),
        ('"imm-x1-256",', "256,", "each item of engines must be a string"),
        ("redundant1 = [", "redundant9 = [", "unknown key 'redundant9'"),
        ("[aliases]", "[aliases", "line"),
        ("adder_latency = 0", "adder_latency = 4", r"imm\] cannot be built: adder_latency must be 0 to 3"),
        ('system = "rns"', 'system = "RNS"', 'system must be "binary", "words" or "rns"'),
        ("headroom = 0", "headroom = -1", "headroom cannot be negative"),
        ("headroom = 0", "headroom = 0\nradix = 16", "takes no radix"),
        ("radix = 17", "radix = 17\nadder_latency = 2", "rowers take no .* adder_latency"),
        ("radix = 17", "radix = 17\nload_latency = 9", "rowers take no .* load_latency"),
        ("headroom = 17", "headroom = 17\ndivider_slice = 9", "word-serial lanes .* no .* divider_slice"),
        ("load_latency = 257", "load_latency = 2.5", "load_latency .* a whole number or a string"),
        ("words = 2048", "", r"\[shapes.standard\] lacks words"),
        ("contexts = 4", "jobs = 4", r"\[shapes.quad\] has the unknown key 'jobs'"),
        ('engines = ["qpipe-x1-384",', 'engines = ["mmm-x1-256",', "mmm-x1-256 has two shapes"),
        ("divider_slice = 1024", "", "needs a headroom of 13"),
        ("read_ports = 1", "read_ports = 3", "read_ports must be 1 or 2"),
        ("read_ports = 1", "read_ports = 1\nadder_latency = 2", "takes no adder_latency"),
    ],
)
def test_a_slip_is_named(old, new, cause, tmp_path):
    (tmp_path / "catalogue.toml").write_text(TEXT.replace(old, new, 1))
    with pytest.raises(CurveBenchError, match=cause) as refusal:
        read(tmp_path / "catalogue.toml")
    assert refusal.value.code == "bad-catalogue"


def test_windows_may_save_it(tmp_path):
    (tmp_path / "catalogue.toml").write_text(TEXT, encoding="utf-8-sig", newline="\r\n")
    assert read(tmp_path / "catalogue.toml") == rtl.catalogue()
