"""A run's design as an AXI core. The download is made by the very command that the page shows."""

import io
import re
import shlex
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from curvebench import operations
from curvebench.bench import provenance
from curvebench.bench.models import BenchRequest, CurveParameters
from curvebench.errors import Code, CurveBenchError
from curvebench.programs.fixed_base import rules_out_comb
from curvebench.store.models import StoredResult
from curvebench_dashboard.core import replay
from curvebench_dashboard.models import CoreOffer

MEDIA_TYPE = "application/zip"

_IMAGE_OF = {"mul": "ecdh"} | {op: op for op in ("keygen", "ecdh", "sign", "verify", "x25519")}
"""The image of a core that runs each operation's program."""
_REFUSAL = re.compile(r"^error: (?P<message>.*) \[(?P<code>[a-z0-9-]+)\]$", re.MULTILINE | re.DOTALL)


def offer(result: StoredResult) -> CoreOffer:
    request = _exportable(result)
    line = shlex.join(["curvebench", *_arguments(request, Path())])
    return CoreOffer(name=_name(request), command=provenance.piped(request, line), holds=_holds(request))


def archive(result: StoredResult) -> bytes:
    """Refused if the hardware or the program is no longer the one that was measured."""
    request = _exportable(result)
    replay.check_unchanged(result)
    curve = provenance.curve_file(request.curve) if isinstance(request.curve, CurveParameters) else ""
    with tempfile.TemporaryDirectory(prefix="curvebench-") as folder:
        command = [sys.executable, "-m", "curvebench.cli", *_arguments(request, Path(folder))]
        done = subprocess.run(command, input=curve, capture_output=True, text=True, check=False)
        if done.returncode:
            if refusal := _REFUSAL.search(done.stderr):
                raise CurveBenchError(Code(refusal["code"]), refusal["message"])
            raise CurveBenchError(Code.EXPORT_FAILED, f"the export ended with status {done.returncode}")
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as zipped:
            for path in sorted(Path(folder).rglob("*")):
                zipped.write(path, path.relative_to(folder))
    return packed.getvalue()


def _exportable(result: StoredResult) -> BenchRequest:
    if result.kind == "multiplier":
        raise CurveBenchError(Code.NO_CORE, "a bare multiplier has no bus")
    if result.request.randomise and not result.request.protect:
        raise CurveBenchError(Code.NO_CORE, "an exported program is randomised only if it is protected")
    return replay.simulation(result.request)


def _name(request: BenchRequest) -> str:
    return f"{request.design.replace('*', '-of-')}-axi"


def _arguments(request: BenchRequest, parent: Path) -> list[str]:
    options = {
        request.kind: request.design,
        "bus": "axi",
        "curve": "/dev/stdin" if isinstance(request.curve, CurveParameters) else request.curve,
        "coords": request.coords,
        "method": request.method,
        "out": str(parent / _name(request)),
    }
    if operations.measured(request.op).curve:
        del options["curve"]
    words = [word for name, value in options.items() if value for word in (f"--{name}", value)]
    return ["export", *words]


def _holds(request: BenchRequest) -> str:
    image = _IMAGE_OF.get(request.op)
    operation = operations.measured(request.op)
    if not image:
        program = f"It has no image for {operation.title}s, only for ECDSA, ECDH and X25519."
    elif operation.secret and not request.protect:
        program = (
            f"This run was unprotected. The image {image} is protected, and so slower, "
            "unless its method or curve rules that out: the core's README says."
        )
    else:
        program = f"The program of this run is in the image {image}."
    chosen = rules_out_comb(request.coords, request.method)
    comb = " Signing uses the same method, and not the faster comb." if chosen else ""
    return f"The Verilog, the C driver and a test bench: unzip it, and run “make test”. {program}{comb}"
