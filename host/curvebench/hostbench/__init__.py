"""What host software gets from a cluster. docs/bench-host.md gives the method.

The clock period is measured for each batch, as wall-clock time over the cluster's cycle counter. Work that
overlaps is charged once: to the host first, then to the engine. The simulator's clock pauses while the
cluster is idle. So there the wait stands for the time that the clock ran, and the latency of the pipes
counts partly as the engine's.
"""

import shlex
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib import metadata

from curvebench import hextext, operations, rtl, sim
from curvebench.bench import linked, provenance
from curvebench.bench.host_work import OPERANDS, Work
from curvebench.bench.models import Host, HostBatch, HostResult, Provenance
from curvebench.compiler import EngineInfo
from curvebench.curves import Curve
from curvebench.device import Device
from curvebench.errors import Code, CurveBenchError
from curvebench.hostbench import c, openssl, python, software
from curvebench.programs import ProgramChoice
from curvebench.progress import Progress, silent

_MOST_JOBS = 1_000_000
_SIZES = 1, 8, 64
_PROTECT: dict[bool | None, list[str]] = {None: [], True: ["--protect"], False: ["--no-protect"]}
_HOSTS: dict[str, Host] = {"python": "python", "c": "c", "openssl": "openssl"}


@dataclass(frozen=True)
class _Run:
    engines: Sequence[EngineInfo]
    simulated: bool
    batches: list[HostBatch]
    tools: dict[str, str] = field(default_factory=dict)
    flags: dict[str, str] = field(default_factory=dict)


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
    run = _run(chosen, design, link_command, work, progress)
    progress("Timing OpenSSL in software", None)
    name = design.name if design else linked.name(run.engines)
    option = "--cluster" if len(design.engines if design else run.engines) > 1 else "--engine"
    words = [option, name, "--curve", curve.name, "--op", ",".join(work.ops), "--host", chosen]
    words += ["--batches", ",".join(map(str, work.sizes)), "--jobs", str(jobs), "--seed", str(seed)]
    command = shlex.join(["curvebench", "bench-host", *words, *_PROTECT[protect]])
    return HostResult(
        design=name,
        curve=", ".join(dict.fromkeys(op.curve or curve.name for op in declared)),
        link="simulated" if run.simulated else "board",
        host=chosen,
        ops=list(work.ops),
        protected=work.protected,
        verified=sum(batch.jobs for batch in run.batches),
        batches=run.batches,
        openssl_ops_per_s=software.ops_per_s(work),
        measured_at=datetime.now(UTC),
        provenance=Provenance(
            commit=provenance.commit(),
            verilog_hash=rtl.design_rtl(design).digest if design and link_command is None else None,
            tools={"curvebench": metadata.version("curvebench"), "openssl": software.version(), **run.tools},
            flags=run.flags,
            seed=seed,
            command=command + ("" if link_command is None else provenance.LINK_OPTION),
        ),
    )


def _run(
    host: Host, design: rtl.Design | None, link_command: str | None, work: Work, progress: Progress
) -> _Run:
    if host == "c" and design and link_command is None:
        verilog = sim.checked(rtl.design_rtl(design, progress), progress)
        return _of_c([*map(EngineInfo.parse, verilog.descriptions)], c.over_bus(verilog, work, progress))
    with Device.open(design, link_command=link_command, progress=progress) as device:
        if host == "python":
            return _Run(device.engines, device.simulated, python.measure(device, work, progress))
    if device.serving != device.engines:
        raise CurveBenchError(Code.BAD_REQUEST, f"--host {host} uses every engine of the link: name none")
    given = device.command, device.descriptions, work, progress
    if host == "c":
        return _of_c(device.engines, c.over_link(*given))
    return _Run(device.engines, device.simulated, *openssl.measure(*given))


def _of_c(engines: Sequence[EngineInfo], result: HostResult) -> _Run:
    own = result.provenance
    return _Run(engines, result.link == "simulated", result.batches, own.tools, own.flags)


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
