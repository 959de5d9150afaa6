"""What nextpnr's FASM leaves out. Its routes are sound, so no figure shows these gaps: only a board would.

nextpnr 0.11 does not tie the DSP inputs INMODE, ALUMODE[3:2] and OPMODE[6], and others measured wrong
products on a board from that: https://github.com/openXC7/nextpnr-xilinx/pull/159. We set the bits that
Vivado is reported there to set.
"""

import re

from curvebench.errors import Code, CurveBenchError

_DSP = re.compile(r"^(DSP_([LR])_\w+)\.DSP48\.(DSP_[01])\.", re.MULTILINE)
_RAM = re.compile(r"^BRAM_\w+\.RAMB18_Y[01]\.IN_USE$", re.MULTILINE)
_UNROUTED = (*(("INMODE", bit) for bit in range(5)), ("ALUMODE", 2), ("ALUMODE", 3), ("OPMODE", 6))
"""The inputs of a DSP to which no wire leads. Each has a bit that ties it to 0, and one that ties it to 1."""


def completed(fasm: str, dsps: int, rams: int) -> str:
    """For a design with that many DSPs and 18 Kb block RAMs."""
    used, configured = sorted(set(_DSP.findall(fasm))), len(_RAM.findall(fasm))
    if (len(used), configured) != (dsps, rams):
        raise CurveBenchError(
            Code.CANNOT_ENCODE,
            f"nextpnr configured {len(used)} of {dsps} DSPs, and {configured} of {rams} block RAMs",
        )
    lines = {line for line in fasm.splitlines() if line.startswith("DSP_")}
    ties = []
    for tile, side, dsp in used:
        for bus, bit in _UNROUTED:
            low, high = (f"{tile}.{dsp}_{bus}{bit}.DSP_{level}_{side}" for level in ("GND", "VCC"))
            upright = f"{tile}.DSP48.{dsp}.ZIS_{bus}_INVERTED[{bit}]"
            # nextpnr makes a 0 of an inverted 1, and ties nothing. Vivado ties the value, uninverted.
            if not lines & {low, high}:
                ties += [high] if upright in lines else [low, upright]
    return "\n".join([fasm, *ties, ""])
