"""Measurements of engines, clusters and bare multipliers."""

from pathlib import Path

from curvebench import cache, flows
from curvebench.bench import cluster, multiplier, provenance
from curvebench.bench.models import BenchRequest, DeviceFit, Figures, Result
from curvebench.errors import CurveBenchError
from curvebench.progress import Progress, silent
from curvebench.rtl import Rtl

__all__ = ["check", "content_key", "device_fit", "measure", "program_hash", "verilog", "waveform"]

_SEEDS = range(2**63)


def check(request: BenchRequest) -> None:
    """Raises the reason why `request` is impossible, if it is. Builds nothing."""
    _normalise(request)
    flows.check_reports(request.flow, None)


def content_key(request: BenchRequest, progress: Progress = silent) -> str:
    """A hash of everything that determines the figures. Other spellings of a request share it."""
    request = _normalise(request)
    return cache.digest(
        request.model_dump_json(),
        verilog(request, progress).digest,
        flows.fingerprint(request.flow),
        provenance.code_hash(),
    )


def verilog(request: BenchRequest, progress: Progress = silent) -> Rtl:
    """The hardware that the request measures."""
    return (multiplier.verilog if request.kind == "multiplier" else cluster.verilog)(request, progress)


def program_hash(request: BenchRequest) -> str | None:
    """The hash that the request's provenance would hold. Compiles, but does not simulate."""
    return None if request.kind == "multiplier" else cluster.program_hash(request)


def measure(
    request: BenchRequest,
    progress: Progress = silent,
    *,
    link_command: str | None = None,
    reports: Path | None = None,
) -> Result:
    """Runs and verifies the request, and then synthesises it. Nothing is stored.

    With `link_command`, jobs run on the hardware behind it, and an empty design stands for all that
    is there. A bare multiplier is always simulated. `reports` is the folder that the flow `vivado` reads.
    """
    request = _normalise(request, over_link=link_command is not None)
    flows.check_reports(request.flow, reports)
    flows.fingerprint(request.flow)  # A wrong tool is refused before the simulation, not after.
    if request.kind == "multiplier":
        return multiplier.measure(request, progress, reports)
    return cluster.measure(request, progress, link_command, reports)


def waveform(request: BenchRequest, path: Path) -> None:
    """Writes a VCD of the start of one job."""
    request = _normalise(request)
    (multiplier.waveform if request.kind == "multiplier" else cluster.waveform)(request, path)


def device_fit(result: Figures, device: str) -> DeviceFit:
    """How the measured design fits one of `flows.DEVICES`."""
    flows.check_fit(result.flow)
    if result.luts is None or result.ffs is None or result.dsps is None or result.brams is None:
        raise CurveBenchError("no-area", "the result has no area")
    return flows.fit(device, result.luts, result.ffs, result.dsps, result.brams, result.engines)


def _normalise(request: BenchRequest, *, over_link: bool = False) -> BenchRequest:
    flows.check(request.flow)
    if request.seed not in _SEEDS:
        raise CurveBenchError("bad-request", "the seed must be from 0 to 2^63 - 1")
    if request.kind == "multiplier":
        return multiplier.normalise(request)
    return cluster.normalise(request, over_link=over_link)
