"""Synthesis flows: what turns Verilog into area and a clock. A flow is one entry in `FLOWS`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from curvebench.errors import CurveBenchError
from curvebench.flows import routed, xc7
from curvebench.flows.devices import DEVICES, device_name, fit
from curvebench.flows.models import Synthesis
from curvebench.flows.routed import ecp5
from curvebench.progress import Progress, silent
from curvebench.rtl import Rtl

__all__ = [
    "DEVICES",
    "FLOWS",
    "FlowInfo",
    "Synthesis",
    "check",
    "check_fit",
    "counts_xilinx_cells",
    "device_name",
    "fingerprint",
    "fit",
    "measure",
]


@dataclass(frozen=True)
class FlowInfo:
    label: str
    """Goes beside every figure of the flow."""
    summary: str
    fingerprint: Callable[[], str]
    synthesise: Callable[[Rtl, Progress], Synthesis | None]
    xilinx: bool = False
    """Whether its area is in the cells of `DEVICES`."""


FLOWS: Mapping[str, FlowInfo] = {
    "xc7": FlowInfo(
        xc7.LABEL,
        "Yosys area and delay for Xilinx 7-series. No wire delay, so an upper bound on the clock.",
        xc7.fingerprint,
        lambda rtl, progress: xc7.synthesise(rtl.top, rtl.files, progress),
        xilinx=True,
    ),
    "ecp5": FlowInfo(
        routed.LABEL,
        "Placed and routed on an ECP5-85k, which is slow. LUTs are LUT4s; counts include port registers.",
        ecp5.fingerprint,
        ecp5.synthesise,
    ),
    "none": FlowInfo(
        "cycles only", "No synthesis: no area and no clock.", lambda: "none", lambda _rtl, _progress: None
    ),
}


def check(flow: str) -> None:
    """Refuses a name that is not in `FLOWS`."""
    if flow not in FLOWS:
        raise CurveBenchError("unknown-flow", f"there is no flow {flow!r}; choose from {', '.join(FLOWS)}")


def counts_xilinx_cells(flow: str) -> bool:
    """An imported result may name a flow that is unknown here, and so are its cells."""
    return flow in FLOWS and FLOWS[flow].xilinx


def check_fit(flow: str) -> None:
    """Refuses a flow whose area cannot be held against `DEVICES`."""
    check(flow)
    if not counts_xilinx_cells(flow):
        raise CurveBenchError(
            "no-area", f"a device fit needs area in Xilinx cells, which the flow {flow} does not measure"
        )


def fingerprint(flow: str) -> str:
    """Changes whenever the flow could give other figures for the same Verilog."""
    check(flow)
    return FLOWS[flow].fingerprint()


def measure(flow: str, rtl: Rtl, progress: Progress = silent) -> Synthesis | None:
    """The area and clock of `rtl`, or None for the flow `none`."""
    check(flow)
    return FLOWS[flow].synthesise(rtl, progress)
