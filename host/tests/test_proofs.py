"""SymbiYosys on the generated Verilog: a lane's step keeps its invariant, and the router answers once."""

import pytest

from curvebench import rtl
from curvebench.rtl import manifest
from support import proofs
from support.bluespec import needs_bsc

pytestmark = pytest.mark.full

# Each lane's files in tests/proofs, and the cycles that they look at.
LANES = {
    "imm": ("bit_serial imm step", 2),
    "mmm": ("bit_serial mmm step", 2),
    "ssmm": ("bit_serial shift_sub ssmm step", 2),
    "ssmm-pre": ("bit_serial shift_sub ssmm_pre step", 2),
    "ssmm-csa": ("bit_serial shift_sub ssmm_csa step", 2),
    "lut8": ("lut8 step", 2),
    "fold": ("fold pipeline", 3),
    "stream": ("lines stream pipeline", 7),
    "lookup": ("lines lookup pipeline", 7),
    "word": ("word pipeline", 9),
    "qpipe": ("qpipe pipeline", 5),
    **{f"redundant{n}": (f"redundant redundant{n} pipeline", 8) for n in (1, 2, 3)},
}
NARROWED = {
    "imm": 64,
    "ssmm-pre": 64,
    "ssmm-csa": 32,
    "lut8": 32,
    "fold": 64,
    "redundant1": 64,
    "redundant2": 16,
}
"""The lanes that take too long at their shipped width."""
SWEPT = ("lut8", "fold")


@pytest.fixture
def proved(tmp_path, monkeypatch):
    monkeypatch.setattr(rtl.names, "BITS", range(1, rtl.names.BITS.stop))

    def prove(lane: str, change=lambda module: module) -> bool:
        if lane == "word":  # It has no lane apart from its engine.
            verilog, top = rtl.design_rtl(rtl.engine("smallest-521")), "mkLane_word_521"
        else:
            top = (verilog := rtl.lane_rtl(lane, NARROWED.get(lane, 256))).top
        sources, (parts, depth) = {file.name: file.read_text() for file in verilog.files}, LANES[lane]
        sources[f"{top}.v"] = proofs.inside(change(sources[f"{top}.v"]), *parts.split())
        return proofs.holds(tmp_path, top, sources, depth, sweep=lane in SWEPT)

    return prove


def lane(name: str, *more: str):
    return pytest.param(name, *more, marks=[needs_bsc] if name in NARROWED else [], id=name)


@pytest.mark.parametrize("name", [lane(name) for name in LANES])
def test_a_step_keeps_the_invariant(proved, name):
    assert proved(name)


@pytest.mark.parametrize(
    ("name", "register", "rare"),
    [
        lane("ssmm", "p", "u == 256'd123456789123456789"),
        lane("lut8", "c", "multiplicand == 33'd1234567890"),
        lane("fold", "total", "products_pairs_0_held == 123456 && products_pairs_2_held == 654321"),
        lane("stream", "totals_1", "sums_2_sums_1_stage_0 == 42'd1234567890"),
        lane("lookup", "totals_1", "highTotals_1 == 27'd12345678"),
        lane("word", "sum", "upper_stage_0 == 34'd1234567890"),
        lane("qpipe", "pe_7_column_copy_0", "pe_7_w == 33'd1234567890"),
        lane("redundant3", "s_7", "{t_held_8, k_held_7} == {17'd12345, 17'd54321}"),
    ],
)
def test_a_lane_that_errs_on_one_value_fails(proved, name, register, rare):
    """No random test would meet it."""
    assert not proved(name, lambda module: proofs.rewired(module, register, rf"({rare}) ^ (\g<old>)"))


def router(engines: int) -> tuple[str, str]:
    top = f"mkRouter_{engines}"
    return top, (manifest.folder() / f"{top}.v").read_text()


@pytest.mark.parametrize("engines", [1, 2])
def test_the_router_answers_each_request_once(tmp_path, engines):
    top, module = router(engines)
    sources = {f"{top}.v": proofs.inside(module, "router", "router_invariant")}
    assert proofs.holds(tmp_path, top, sources, 2, induction=True)


@pytest.mark.parametrize(
    ("register", "wrong"),
    [
        pytest.param("requests_waiting", "1", id="answers unasked"),
        pytest.param("requests_choosing", "0", id="never delivers"),
    ],
)
def test_a_broken_router_fails(tmp_path, register, wrong):
    """In a run from reset, against the claims alone."""
    top, module = router(1)
    sources = {f"{top}.v": proofs.inside(proofs.rewired(module, register, wrong), "router")}
    assert not proofs.holds(tmp_path, top, sources, 16)
