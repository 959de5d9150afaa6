"""The ecp5 flow on tiny circuits."""

import pytest

from curvebench import cache, flows
from curvebench.errors import CurveBenchError
from curvebench.flows.routed import ecp5, runner
from curvebench.rtl import Rtl
from support.command import curvebench

PRODUCTS = """
module mkProducts(CLK, a, b, y);
  input CLK;
  input [{top} : 0] a;
  input [{top} : 0] b;
  output [{top} : 0] y;
  genvar i;
  for (i = 0; i <= {top}; i = i + 16) assign y[i +: 16] = a[i +: 16] * b[i +: 16];
endmodule
"""


def products(folder, count):
    """`count` multipliers side by side, with no register of their own."""
    file = folder / "mkProducts.v"
    file.write_text(PRODUCTS.format(top=16 * count - 1))
    return Rtl(file.stem, (file,), cache.digest(file.read_text()), ())


def refusal(rtl):
    with pytest.raises(CurveBenchError) as raised:
        flows.measure("ecp5", rtl)
    return raised.value


@pytest.mark.full
def test_a_path_between_ports_is_routed_and_timed(tmp_path):
    found = flows.measure("ecp5", products(tmp_path, 1))
    assert (found.label, found.dsps, found.brams) == ("routed", 1, 0)
    assert 48 <= found.ffs <= 49
    assert "routing" in {step.kind for step in found.critical_path}
    assert any("MULT18X18D" in step.cell for step in found.critical_path)
    assert found.period_ns == pytest.approx(found.critical_path[-1].arrival_ns, abs=0.01)


@pytest.mark.full
def test_one_multiplier_too_many_does_not_fit(tmp_path):
    error = refusal(products(tmp_path, 157))
    assert error.code == "does-not-fit"
    assert "157 of 156 MULT18X18D" in error.message


def test_the_time_limit_stops_the_router(tmp_path, monkeypatch):
    monkeypatch.setenv(runner.LIMIT_VARIABLE, "0.01")
    assert refusal(products(tmp_path, 8)).code == "route-timeout"


@pytest.mark.parametrize("minutes", ["soon", "0", "-1", "inf", "nan"])
def test_a_bad_time_limit_is_refused(tmp_path, monkeypatch, minutes):
    monkeypatch.setenv(runner.LIMIT_VARIABLE, minutes)
    assert refusal(products(tmp_path, 1)).code == "bad-setting"


def test_a_missing_report_is_an_error(tmp_path):
    with pytest.raises(CurveBenchError, match="cannot read nextpnr's report"):
        ecp5.read(tmp_path)


def test_its_area_is_not_fitted_to_a_xilinx_device():
    ran = curvebench("bench", "--multiplier", "ssmm", "--bits", 256, "--flow", "ecp5", "--device", "XC7Z020")
    assert (ran.status, ran.out) == (2, "")
    assert "Xilinx cells" in ran.err
