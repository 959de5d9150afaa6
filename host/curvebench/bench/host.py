"""What host software gets from a cluster. docs/command-line.md gives the method."""

import shlex
import warnings
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib import metadata

from curvebench import hextext, operations, rtl
from curvebench.bench import host_openssl, host_python, host_software, linked, provenance
from curvebench.bench.host_work import OPERANDS, Work
from curvebench.bench.models import Host, HostResult, Provenance
from curvebench.curves import Curve
from curvebench.device import Device
from curvebench.errors import Code, CurveBenchError
from curvebench.programs import ProgramChoice
from curvebench.progress import Progress, silent

_MOST_JOBS = 1_000_000
_SIZES = 1, 8, 64
_PROTECT: dict[bool | None, list[str]] = {None: [], True: ["--protect"], False: ["--no-protect"]}
_HOSTS: dict[str, Host] = {"python": "python", "openssl": "openssl"}


def measure(
    design: rtl.Design | None,
    curve: Curve,
    sizes: Sequence[int] | None,
    jobs: int,
    seed: int,
    link_command: str | None = None,
    progress: Progress = silent,
    *,
    ops: Sequence[str] = (),
    host: str = "python",
    protect: bool | None = None,
) -> HostResult:
    """Runs the same `jobs` at each batch size, of `ops` in turn, and in software. Nothing is stored."""
    chosen = _host(host)
    work = Work(
        _ops(ops, chosen, jobs), curve, ProgramChoice(protect=protect), _sizes(sizes, jobs), jobs, seed
    )
    declared = [operations.named(op) for op in work.ops]
    if any(op.secret and not op.curve for op in declared):
        work.choice.check(curve)
        if warning := work.choice.warning(curve):
            warnings.warn(warning, stacklevel=1)
    tools = {"curvebench": metadata.version("curvebench"), "openssl": host_software.version()}
    with Device.open(design, link_command=link_command, progress=progress) as device:
        if chosen == "python":
            batches = host_python.measure(device, work, progress)
    if chosen != "python":
        if device.serving != device.engines:
            raise CurveBenchError(
                Code.BAD_REQUEST, f"--host {chosen} uses every engine of the link: name none"
            )
        batches, own = host_openssl.measure(device.command, device.descriptions, work, progress)
        tools |= own
    progress("Timing OpenSSL in software", None)
    name = design.name if design else linked.name(device.engines)
    option = "--cluster" if len(design.engines if design else device.engines) > 1 else "--engine"
    words = [option, name, "--curve", curve.name, "--op", ",".join(work.ops), "--host", chosen]
    words += ["--batches", ",".join(map(str, work.sizes)), "--jobs", str(jobs), "--seed", str(seed)]
    command = shlex.join(["curvebench", "bench-host", *words, *_PROTECT[protect]])
    return HostResult(
        design=name,
        curve=", ".join(dict.fromkeys(op.curve or curve.name for op in declared)),
        link="simulated" if device.simulated else "board",
        host=chosen,
        ops=list(work.ops),
        protected=work.protected,
        verified=sum(batch.jobs for batch in batches),
        batches=batches,
        openssl_ops_per_s=host_software.ops_per_s(work),
        measured_at=datetime.now(UTC),
        provenance=Provenance(
            commit=provenance.commit(),
            verilog_hash=rtl.design_rtl(design).digest if design and link_command is None else None,
            tools=tools,
            flags={},
            seed=seed,
            command=command + ("" if link_command is None else provenance.LINK_OPTION),
        ),
    )


def _host(name: str) -> Host:
    if host := _HOSTS.get(name.strip().lower()):
        return host
    raise CurveBenchError(
        Code.BAD_REQUEST, f"unknown host {hextext.quoted(name)}; the hosts are {', '.join(_HOSTS)}"
    )


def _ops(names: Sequence[str], host: Host, jobs: int) -> list[str]:
    """OpenSSL has no bare multiplication."""
    known = [op for op in OPERANDS if (op, host) != (operations.MUL.name, "openssl")]
    ops = [name.strip().lower() for name in names] or [
        (operations.ECDH if host == "openssl" else operations.MUL).name
    ]
    if unknown := [op for op in ops if op not in known]:
        raise CurveBenchError(
            Code.UNKNOWN_OP,
            f"--host {host} cannot time the op {hextext.quoted(unknown[0])}; choose from {', '.join(known)}",
        )
    if not len(ops) <= jobs <= _MOST_JOBS:
        raise CurveBenchError(
            Code.BAD_REQUEST, f"the number of jobs must be from {len(ops)} to {_MOST_JOBS:,}"
        )
    return ops


def _sizes(sizes: Sequence[int] | None, jobs: int) -> list[int]:
    sizes = [min(size, jobs) for size in _SIZES] if sizes is None else sizes
    if not sizes or not all(1 <= size <= jobs for size in sizes):
        raise CurveBenchError(
            Code.BAD_REQUEST, f"each batch size must be from 1 to the number of jobs, {jobs}"
        )
    return sorted(set(sizes))
