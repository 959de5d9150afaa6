"""Every BSV testbench, in Bluesim."""

import pytest

from curvebench import paths
from support.bluespec import needs_bsc, run_testbench


@needs_bsc
@pytest.mark.parametrize("name", sorted(path.stem for path in paths.BSV.rglob("*Tb.bsv")))
def test_testbench(name):
    printed = run_testbench(name)
    assert "PASS" in printed.splitlines(), printed
    # Bluesim's exit status does not tell of a failed assertion.
    assert "FAIL" not in printed and "assertion failed" not in printed, printed
