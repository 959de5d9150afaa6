"""What it takes to repeat a measurement."""

import functools
import shlex
from importlib import metadata

from curvebench import cache, flows, paths, revision, sim
from curvebench.bench.models import BenchRequest, Provenance

LINK_OPTION = ' --link-command "$CURVEBENCH_LINK_COMMAND"'
_MEASURING_PACKAGES = ("bench", "compiler", "curves", "device", "programs", "sim")


def provenance(
    request: BenchRequest,
    synthesis: flows.Synthesis | None,
    verilog_hash: str | None,
    program_hash: str | None = None,
    *,
    linked: bool = False,
) -> Provenance:
    """`linked` says that a link command stood in for the simulator."""
    tools = {"curvebench": metadata.version("curvebench"), **({} if linked else sim.tool_versions())}
    return Provenance(
        commit=commit(),
        verilog_hash=verilog_hash,
        program_hash=program_hash,
        flow_hash=flows.fingerprint(request.flow) if synthesis else None,
        tools=tools | (synthesis.tools if synthesis else {}),
        flags=synthesis.flags if synthesis else {},
        seed=request.seed,
        # A link command is not recorded: it may name the user's hosts and accounts.
        command=command(request) + (LINK_OPTION if linked else ""),
    )


def command(request: BenchRequest) -> str:
    """The shell command that makes this request. It expects a user's files in curve.json and reports/."""
    options = {
        request.kind: request.design,
        "bits": request.bits,
        "curve": request.curve if isinstance(request.curve, str | None) else "curve.json",
        "coords": request.coords,
        "method": request.method,
        "flow": request.flow,
        "reports": "reports" if request.flow in flows.FLOWS and flows.FLOWS[request.flow].read else None,
        "seed": request.seed,
    }
    words = [
        word for name, value in options.items() if value is not None for word in (f"--{name}", str(value))
    ]
    return shlex.join(["curvebench", "bench", *words, *(["--randomise"] if request.randomise else [])])


def commit() -> str | None:
    """Of the checkout, or of the sources that the package was built from."""
    return revision.commit(paths.ROOT)


@functools.cache
def code_hash() -> str:
    """A hash of the host code that compiles, runs and counts."""
    files = (file for package in _MEASURING_PACKAGES for file in sorted((paths.PACKAGE / package).rglob("*")))
    return cache.digest(*(file.read_bytes() for file in files if file.suffix in (".py", ".cpp", ".h")))
