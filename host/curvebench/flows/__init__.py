"""Synthesis flows: what turns Verilog into area and a clock."""

from collections.abc import Mapping
from dataclasses import dataclass

from curvebench.errors import CurveBenchError
from curvebench.flows import xc7
from curvebench.flows.devices import DEVICES, device_name, fit
from curvebench.flows.models import Synthesis
from curvebench.progress import Progress, silent
from curvebench.rtl import Rtl

__all__ = [
    "DEVICES",
    "FLOWS",
    "FlowInfo",
    "Synthesis",
    "check",
    "device_name",
    "fingerprint",
    "fit",
    "measure",
]


@dataclass(frozen=True)
class FlowInfo:
    """`label` goes beside every figure of the flow."""

    label: str
    summary: str


FLOWS: Mapping[str, FlowInfo] = {
    "xc7": FlowInfo(
        xc7.LABEL, "Yosys area and delay for Xilinx 7-series. No wire delay, so an upper bound on the clock."
    ),
    "none": FlowInfo("cycles only", "No synthesis: no area and no clock."),
}


def check(flow: str) -> None:
    """Refuses a name that is not in `FLOWS`."""
    if flow not in FLOWS:
        raise CurveBenchError("unknown-flow", f"there is no flow {flow!r}; choose {' or '.join(FLOWS)}")


def fingerprint(flow: str) -> str:
    """Changes whenever the flow could give other figures for the same Verilog."""
    check(flow)
    return flow if flow == "none" else xc7.fingerprint()


def measure(flow: str, rtl: Rtl, progress: Progress = silent) -> Synthesis | None:
    """The area and clock of `rtl`, or None for the flow `none`."""
    check(flow)
    return None if flow == "none" else xc7.synthesise(rtl.top, rtl.files, progress)
