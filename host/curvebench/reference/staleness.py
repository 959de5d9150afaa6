"""Whether a recorded outcome still describes these sources."""

import functools

from curvebench import bench, cache, flows, paths
from curvebench.bench.models import BenchRequest, Result
from curvebench.reference.record import Outcome

_COMPILER = ("compiler/**/*.py", "programs/**/*.py", "curves/**/*.py", "rns_bases.py")


def compiler_hash() -> str:
    """While this stands still no microprogram can move, which saves compiling them all to find out."""
    files = (file for pattern in _COMPILER for file in sorted(paths.PACKAGE.glob(pattern)))
    return cache.digest(*(file.read_bytes() for file in files))


def reason(request: BenchRequest, outcome: Outcome | None) -> str | None:
    """Why the request must be measured, its microprogram aside. None if it need not be."""
    if outcome is None:
        return "not measured"
    recorded = outcome.provenance if isinstance(outcome, Result) else outcome
    if recorded.verilog_hash != verilog_hash(request):
        return "the Verilog has changed"
    if recorded.flow_hash != flows.fingerprint(request.flow):
        return "the flow has changed"
    return None


def same_program(result: Result) -> bool:
    """Compiles the request again."""
    return result.provenance.program_hash == bench.program_hash(result.request)


def verilog_hash(request: BenchRequest) -> str:
    return _design_hash(BenchRequest(kind=request.kind, design=request.design, bits=request.bits))


@functools.cache
def _design_hash(design: BenchRequest) -> str:
    return bench.verilog(design).digest
