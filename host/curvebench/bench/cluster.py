"""The measurement of an engine or a cluster, for which an op is one of the request's operation."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from curvebench import curves, operations, rtl, sim
from curvebench.bench import cases, linked, provenance, running, schedules, workload
from curvebench.bench.facts import Count, Inputs, in_flow
from curvebench.bench.figures import mean
from curvebench.bench.models import BenchRequest, CurveParameters, Timeline
from curvebench.compiler import EngineInfo
from curvebench.device import Device
from curvebench.device.device import HARNESS
from curvebench.errors import Code, CurveBenchError
from curvebench.plugins import moduli
from curvebench.programs import ProgramChoice
from curvebench.progress import Progress, silent

_TRACED_CYCLES = 1000

T = TypeVar("T")


def normalise(request: BenchRequest, *, over_link: bool = False) -> BenchRequest:
    """The request in its one spelling, if it is possible. Over a link, the design may be left empty."""
    if request.bits is not None:
        raise CurveBenchError(
            Code.BAD_REQUEST, "only a bare multiplier takes a width; an engine's is in its name"
        )
    design = None if over_link and not request.design else _design(request)
    request = request.settled()
    (name, bits), choice = _subject(request), _choice(request)
    spelling: dict[str, object] = {"coords": choice.coords, "method": choice.method}
    if not (isinstance(request.curve, CurveParameters) or operations.measured(request.op).curve):
        spelling["curve"] = name
    if choice.formula:
        choice.own_system(_curve(request.curve))  # A slip is found before anything is built.
    if design:
        narrowest = min(design.engines, key=lambda engine: engine.bits)
        if bits > narrowest.bits:
            raise CurveBenchError(
                Code.TOO_WIDE,
                f"{name} needs {bits} bits, too wide for {narrowest}, which has {narrowest.bits}",
            )
        if narrowest.plugin:
            for modulus, subject in _moduli(request):
                moduli.require(design.name, narrowest.plugin.declared.moduli, modulus, subject)
        spelling |= {"design": design.name, "kind": "engine" if len(design.engines) == 1 else "cluster"}
    return request.model_copy(update=spelling)


def formula(request: BenchRequest) -> tuple[str, ...]:
    """The name and hash of its plug-in, if it has one. Two that compile alike are still two."""
    own = _choice(request).formula
    return (own.name, own.digest) if own else ()


def verilog(request: BenchRequest, progress: Progress = silent) -> rtl.Rtl:
    return rtl.design_rtl(_design(request), progress)


def inputs(request: BenchRequest, progress: Progress = silent) -> Inputs:
    source = verilog(request, progress)
    work = _workload(request, _engines(source))
    return Inputs(source.digest, work.program_hash, work.digest)


def schedule(request: BenchRequest) -> list[Timeline]:
    return list(schedules.timelines(_workload(request, _engines(verilog(request))).fits))


class Counted(NamedTuple):
    fact: Count
    source: rtl.Rtl | None
    """The Verilog to synthesise. None behind a link, in the flow `none`."""
    timelines: list[Timeline]


def count(request: BenchRequest, progress: Progress, link_command: str | None) -> Counted:
    design = _design(request) if request.design else None
    with Device.open(design, link_command=link_command, progress=progress) as device:
        source: rtl.Rtl | None
        if link_command is None:
            engines, source = list(device.engines), rtl.design_rtl(design or _design(request))
        else:
            request, engines = linked.identify(request, device.engines)
            source = None if request.flow == "none" else linked.verilog(request.design, engines, progress)
        progress("Compiling", None)
        work = _workload(request, engines)
        curve, _ = _subject(request)
        run = running.run(device, work, curve, progress)

    ops, fits = len(run.ops), work.fits.values()
    compiled = [fit.main for fit in fits]
    registers, table_bytes = max(map(_table, fits))
    counted = Count(
        request=in_flow(request, "none"),
        inputs=Inputs(
            source.digest if source and link_command is None else None, work.program_hash, work.digest
        ),
        multiplier=_shared(engine.multiplier for engine in engines),
        lane_hash=_shared(engine.plugin.hash if engine.plugin else None for engine in engines),
        special_prime=any(engine.plugin and engine.plugin.moduli for engine in engines),
        lanes=_shared(engine.lanes for engine in engines),
        bits=min(engine.bits for engine in engines),
        engines=len(engines),
        curve=curve,
        coords=_shared(program.labels.get("coords") for program in compiled),
        method=_shared(program.labels.get("method") for program in compiled),
        variant=_shared(program.labels.get("variant") for program in compiled),
        formula_hash=_shared(program.labels.get("formula_hash") for program in compiled),
        constant_time=all(program.constant_time for program in compiled),
        cycles=mean(sum(op.cycles for op in run.ops), ops),
        interval=mean(run.counters.cycles, ops),
        verified=ops + len(run.again) + len(work.rejections),
        interleaved=sum(op.engine in run.again for op in run.ops),
        fell_back=any(op.fell_back for op in run.ops),
        table_registers=registers or None,
        table_bytes=table_bytes or None,
        load_cycles=run.load_cycles,
        phases=schedules.phases(run.ops),
        loads=schedules.loads(device.engines, run.counters, list(work.fits)),
        main_loop=schedules.main_loop(compiled[0]) if len(compiled) == 1 else None,
        link="simulated" if device.simulated else "board",
        simulated_ops_per_s=ops / run.seconds if device.simulated else None,
        tools=provenance.tools(simulator=link_command is None),
        commit=provenance.commit(),
        measured_at=datetime.now(UTC),
    )
    return Counted(counted, source, list(schedules.timelines(work.fits)))


def waveform(request: BenchRequest, path: Path) -> None:
    source = verilog(request)
    name, fit = next(iter(_workload(request, _engines(source)[:1]).fits.items()))
    model = sim.build_model(source, HARNESS, trace=True)
    with Device([str(model), "--vcd", str(path), str(_TRACED_CYCLES)]) as device:
        (outcome,) = device.run([fit.tasks[0].on(name)])
    if isinstance(outcome, CurveBenchError):
        raise outcome
    if not path.is_file():
        raise CurveBenchError(Code.CANNOT_WRITE, f"cannot write {path}")


def _engines(source: rtl.Rtl) -> list[EngineInfo]:
    return [EngineInfo.parse(text) for text in source.descriptions]


def _workload(request: BenchRequest, engines: Sequence[EngineInfo]) -> workload.Workload:
    return workload.plan(engines, cases.of(request.op, _curve(request.curve), _choice(request), request.seed))


def _subject(request: BenchRequest) -> tuple[str, int]:
    """The name and the width of the curve that it runs on."""
    if (operation := operations.measured(request.op)).curve:
        return operation.curve, operation.bits
    curve = _curve(request.curve)
    return curve.name, curve.p.bit_length()


def _moduli(request: BenchRequest) -> list[tuple[int, str]]:
    """Each modulus of a request that fits 256 bits, and what needs it."""
    if (operation := operations.measured(request.op)).curve:
        return [(operation.p, operation.curve)]
    curve = _curve(request.curve)
    return [(curve.p, curve.name), *([(curve.n, request.op)] if operation.modulo_n else [])]


def _table(fit: workload.Fit) -> tuple[int, int]:
    """The registers and bytes of the largest fixed-base table that the op loads."""
    registers = max(program.resident for program in fit.programs)
    return registers, -(-registers * fit.engine.element_bits // 8)


def _design(request: BenchRequest) -> rtl.Design:
    return rtl.engine(request.design) if request.kind == "engine" else rtl.cluster(request.design)


@lru_cache(maxsize=64)  # A sweep asks for each of its jobs, and checking a user's curve is slow.
def _curve(curve: str | CurveParameters | None) -> curves.Curve:
    if isinstance(curve, CurveParameters):
        return curves.from_parameters(curve.name, curve.model_dump())
    return curves.named(curves.DEFAULT if curve is None else curve)


def _choice(request: BenchRequest) -> ProgramChoice:
    return ProgramChoice(request.coords, request.method, request.randomise, protect=request.protect)


def _shared(values: Iterable[T]) -> T | None:
    """The value, if all are the same."""
    first, *others = set(values)
    return None if others else first
