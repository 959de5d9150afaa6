"""From counted cycles and a flow's report to the figures that compare designs."""

from datetime import UTC, datetime
from typing import Any

from curvebench import flows
from curvebench.bench.models import Detail

_DIVIDER = "mkDivider_"
_NEEDS_SYNTHESIS = (
    *("luts", "ffs", "dsps", "brams", "fmax_mhz", "latency_us"),
    *("ops_per_s", "ops_per_s_per_klut", "ops_per_s_per_dsp"),
)


def figures(flow: str, synthesis: flows.Synthesis | None, cycles: float, interval: float) -> dict[str, Any]:
    """The fields of `Figures` that follow from one op's cycles and the cycles per op in a batch."""
    counted = {
        "cycles": cycles,
        "interval": interval,
        "flow": flow,
        "flow_label": flows.FLOWS[flow].label,
        "measured_at": datetime.now(UTC),
    }
    if synthesis is None:
        return counted | dict.fromkeys(_NEEDS_SYNTHESIS)
    fmax_mhz = 1000 / synthesis.period_ns
    ops_per_s = fmax_mhz * 1e6 / interval
    dividers = [module.luts for module in synthesis.modules if module.name.startswith(_DIVIDER)]
    return counted | {
        **synthesis.model_dump(include={"luts", "ffs", "dsps", "brams"}),
        "divider_luts": sum(dividers) if dividers else None,
        "fmax_mhz": fmax_mhz,
        "latency_us": cycles / fmax_mhz,
        "ops_per_s": ops_per_s,
        "ops_per_s_per_klut": ops_per_s / (synthesis.luts / 1000) if synthesis.luts else None,
        "ops_per_s_per_dsp": ops_per_s / synthesis.dsps if synthesis.dsps else None,
    }


def detail(synthesis: flows.Synthesis | None) -> Detail:
    """The flow's part of a result's detail."""
    if synthesis is None:
        return Detail()
    return Detail(modules=synthesis.modules, critical_path=synthesis.critical_path, reports=synthesis.reports)


def mean(total: int, count: int) -> int | float:
    """An integer where the mean is one."""
    return total / count if total % count else total // count
