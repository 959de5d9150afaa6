"""The measurement of a bare multiplier, for which an op is one product."""

from pathlib import Path

from curvebench import flows, rtl
from curvebench.bench import bare
from curvebench.bench.figures import detail, figures
from curvebench.bench.models import BenchRequest, Result
from curvebench.bench.provenance import provenance
from curvebench.errors import CurveBenchError
from curvebench.progress import Progress


def normalise(request: BenchRequest) -> BenchRequest:
    """The request in its one spelling, if it is possible."""
    if request.curve or request.coords or request.method or request.randomise:
        raise CurveBenchError(
            "bad-request", "a bare multiplier runs no program: it takes no curve, coordinates or method"
        )
    return request.model_copy(update={"design": rtl.bare_lane(request.design, _bits(request))})


def verilog(request: BenchRequest, progress: Progress) -> rtl.Rtl:
    return rtl.lane_rtl(request.design, _bits(request), progress)


def measure(request: BenchRequest, progress: Progress, reports: Path | None) -> Result:
    lane = bare.measure_lane(request.design, _bits(request), request.seed, progress)
    synthesis = flows.measure(request.flow, lane.rtl, progress, reports)
    return Result(
        kind="multiplier",
        design=request.design,
        multiplier=request.design,
        lanes=1,
        bits=_bits(request),
        engines=1,
        curve=None,
        coords=None,
        method=None,
        constant_time=True,  # measure_lane refuses a latency that varies.
        verified=lane.verified,
        **figures(request.flow, synthesis, lane.latency, lane.interval),
        request=request,
        provenance=provenance(request, synthesis, lane.rtl.digest),
        detail=detail(synthesis),
    )


def waveform(request: BenchRequest, path: Path) -> None:
    bare.trace_lane(request.design, _bits(request), request.seed, path)


def _bits(request: BenchRequest) -> int:
    if request.bits is None:
        raise CurveBenchError("bad-request", "a bare multiplier needs its width in bits (--bits)")
    return request.bits
