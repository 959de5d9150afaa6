"""Synthesis flows: what turns Verilog into area and a clock. A flow is one entry in `FLOWS`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from curvebench.errors import CurveBenchError
from curvebench.flows import routed, xc7
from curvebench.flows.devices import DEVICES, device_name, fit
from curvebench.flows.models import Synthesis
from curvebench.flows.routed import ecp5, vivado
from curvebench.progress import Progress, silent
from curvebench.rtl import Rtl

__all__ = [
    "DEVICES",
    "FLOWS",
    "FlowInfo",
    "Synthesis",
    "check",
    "check_fit",
    "check_reports",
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
    read: Callable[[Rtl, Path], Synthesis] | None = None
    """For a tool that the user runs: it takes the folder of the reports."""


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
    "vivado": FlowInfo(
        routed.LABEL,
        "Read from your own Vivado reports, on the command line only. Counts include port registers.",
        vivado.fingerprint,
        vivado.synthesise,
        xilinx=True,
        read=vivado.read,
    ),
    "none": FlowInfo(
        "cycles only", "No synthesis: no area and no clock.", lambda: "none", lambda _rtl, _progress: None
    ),
}


def check(flow: str) -> None:
    """Refuses a name that is not in `FLOWS`."""
    if flow not in FLOWS:
        raise CurveBenchError("unknown-flow", f"there is no flow {flow!r}; choose from {', '.join(FLOWS)}")


def check_reports(flow: str, reports: Path | None) -> None:
    """Refuses a flow that reads reports if there are none, and reports for a flow that would ignore them."""
    check(flow)
    if FLOWS[flow].read and reports is None:
        raise CurveBenchError("needs-reports", vivado.NEEDS_REPORTS)
    if not FLOWS[flow].read and reports is not None:
        raise CurveBenchError("bad-request", f"the flow {flow} reads no reports: give --flow vivado")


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


def measure(
    flow: str, rtl: Rtl, progress: Progress = silent, reports: Path | None = None
) -> Synthesis | None:
    """The area and clock of `rtl`, or None for the flow `none`."""
    check_reports(flow, reports)
    read = FLOWS[flow].read
    return read(rtl, reports) if read and reports else FLOWS[flow].synthesise(rtl, progress)
