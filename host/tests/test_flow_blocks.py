"""What the 7-series flows do for registers that must stay put, and for DSPs and block RAMs."""

from collections import Counter

import pytest

from curvebench import cache, flows
from curvebench.errors import CurveBenchError
from curvebench.flows.routed import chipdb, flat, router, timed_dsps
from curvebench.rtl import Rtl
from support.router import stand_in_router

COPIES = """
module mkCircuit(CLK, a, b, y, z);
  input CLK;
  input [15 : 0] a;
  input [15 : 0] b;
  output [31 : 0] y;
  output [35 : 0] z;
  reg on_copy_0, on_copy_1, twin_0, twin_1;
  reg [15:0] held_copy_0, x, w;
  reg [31:0] kept, folded;
  always @(posedge CLK) begin
    on_copy_0 <= a[0] ^ b[0]; on_copy_1 <= a[0] ^ b[0]; twin_0 <= a[1] ^ b[1]; twin_1 <= a[1] ^ b[1];
    held_copy_0 <= a + b; x <= a; w <= b; kept <= held_copy_0 * x; folded <= x * w;
  end
  assign y = kept, z = {on_copy_0, on_copy_1, twin_0, twin_1, folded};
endmodule
"""


@pytest.mark.full
def test_copies_are_neither_merged_nor_folded_and_a_bare_product_is_registered_at_p(tmp_path):
    file = tmp_path / "mkCircuit.v"
    file.write_text(COPIES)
    source = Rtl(file.stem, (file,), cache.digest(COPIES), ())
    core = flat.netlist(source, lambda *_: None)["modules"][file.stem]
    # Two copies, one of the twins, and the kept word.
    assert Counter(cell["type"] for cell in core["cells"].values())["FDRE"] == 2 + 1 + 16
    assert flows.measure("xc7", source).ffs == 2 + 1 + 16

    found = {
        (
            *(int(cell["parameters"][f"{name}REG"], 2) for name in "MP"),
            *(cell["connections"].get(f"CE{name}") == ["1"] for name in "MP"),
        )
        for cell in core["cells"].values()
        if cell["type"] == timed_dsps.KIND
    }
    assert found == {(1, 0, True, False), (0, 1, False, True)}
    assert len(timed_dsps.retyped(core)[1]) == 2


WRAPPING = """
module mkCircuit(CLK, a, b, c, y);
  input CLK;
  input [7 : 0] a;
  input [7 : 0] b;
  input [7 : 0] c;
  output [15 : 0] y;
  reg [7:0] sum;
  reg [15:0] product;
  always @(posedge CLK) begin sum <= a + b; product <= sum * c; end
  assign y = product;
endmodule
"""


def test_a_sum_that_drops_its_carry_stays_out_of_the_pre_adder(tmp_path):
    file = tmp_path / "mkCircuit.v"
    file.write_text(WRAPPING)
    source = Rtl(file.stem, (file,), cache.digest(WRAPPING), ())
    cells = flat.netlist(source, lambda *_: None)["modules"][file.stem]["cells"].values()
    assert [cell["parameters"]["USE_DPORT"] for cell in cells if cell["type"] == "DSP48E1"] == ["FALSE"]


def test_a_missing_or_foreign_chip_database_is_refused(tmp_path, monkeypatch):
    stand_in_router(tmp_path, monkeypatch)
    with pytest.raises(CurveBenchError, match=r"has no \S+chipdb-xc7z020.bin beside it"):
        router.chip_database("XC7Z020")
    with pytest.raises(CurveBenchError, match="not of version 6"):
        chipdb.Database(bytes(200))
