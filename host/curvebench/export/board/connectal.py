"""`export --board zedboard_ubuntu`: what a Connectal project needs of us, and the C benchmark."""

import json
import math
import tomllib
from pathlib import Path
from string import Template

from curvebench import paths, provider
from curvebench.bench import c_workload
from curvebench.curves import Curve
from curvebench.device.device import HARNESS
from curvebench.errors import Code, CurveBenchError
from curvebench.export import driver, summary
from curvebench.programs import ProgramChoice
from curvebench.rtl import Rtl

BOARD = "zedboard_ubuntu"
DEVICE = "XC7Z020"
_PERIODS = range(4, 65)
"""The Zynq gives its logic at most 250 MHz, and Connectal makes the period the factor of an MMCM."""
_INCLUDED = ("connectal", "driver", "driver/benchmark")


def files(name: str, verilog: Rtl, period_ns: float, curve: Curve, choice: ProgramChoice) -> dict[str, str]:
    """Connectal takes whole nanoseconds, so the period is rounded up."""
    period = max(_PERIODS[0], math.ceil(period_ns))
    if period not in _PERIODS:
        raise CurveBenchError(
            Code.TOO_SLOW, f"Connectal's longest period is {_PERIODS[-1]} ns, and not {period}"
        )
    here = Path(__file__).parent
    portals = (
        file for kind in ("bsv", "cpp", "h") for file in sorted(paths.ROOT.glob(f"connectal/*.{kind}"))
    )
    copied = {f"connectal/{file.name}": file for file in portals} | driver.files(driver.BENCHMARK)
    copied |= {f"verilog/{file.name}": file for file in verilog.files}
    copied |= {"connectal/framing.h": HARNESS.with_name("framing.h"), "driver.mk": here / "connectal.mk"}
    return {
        **{path: file.read_text() for path, file in copied.items()},
        **summary.files(name, verilog),
        # The choice is the benchmark's. The provider's keys are real, so they get the default protection.
        **provider.files(provider.offers(verilog.descriptions, [curve], ProgramChoice())),
        "driver/benchmark/workload.c": c_workload.source(name, verilog.descriptions, curve, choice),
        "settings.toml": _settings(verilog, period),
        "README.md": Template((here / "connectal.md.in").read_text()).substitute(
            name=name, period=period, mhz=f"{1000 / period:.4g}"
        ),
    }


def _settings(verilog: Rtl, period: int) -> str:
    settings = tomllib.loads((paths.ROOT / "connectal" / "settings.toml").read_text())
    settings["CPPFILES2"] = ["connectal/portal_benchmark.cpp", "connectal/portal_link.cpp"]
    settings["CONNECTALFLAGS"] = [
        f"--bsvdefine=CLUSTER={verilog.top}",
        f"--bsvdefine=CLUSTER_PERIOD={period}",
        f"--mainclockperiod={period}",
        "--verilog=verilog",
        *(f"--cinclude={folder}" for folder in _INCLUDED),
        "--clibdir=.",
        "--clib=curvebench",
        *(flag for flag in settings["CONNECTALFLAGS"] if "/" not in flag and "CLUSTER" not in flag),
    ]
    lines = (f"{key} = {json.dumps(values, indent=4)}\n" for key, values in settings.items())
    return f"# Under Connectal's names for them. Paths are relative to this folder.\n{''.join(lines)}"
