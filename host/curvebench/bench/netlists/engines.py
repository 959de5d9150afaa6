"""The jobs on which the netlist of an engine or a cluster is tried."""

import contextlib
import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import psutil
from ecdsa.numbertheory import is_prime

from curvebench import curves
from curvebench.bench import cases, running, workload
from curvebench.bench.netlists.netlist import Netlist
from curvebench.bench.workload import Case, Workload
from curvebench.compiler import EngineInfo
from curvebench.device import Device
from curvebench.device.device import HARNESS
from curvebench.device.far_end import FarEnd
from curvebench.errors import Code, CurveBenchError
from curvebench.ops import field
from curvebench.plugins import moduli
from curvebench.programs import ProgramChoice
from curvebench.progress import Progress
from curvebench.rtl import Rtl
from curvebench.sim import mapped
from curvebench.sim.checking.operands import runs

_FIELD: dict[str, Callable[[int, int, int], int]] = {
    "add": lambda m, a, b: (a + b) % m,
    "sub": lambda m, a, b: (a - b) % m,
    "mul": lambda m, a, b: a * b % m,
    "div": lambda m, a, b: a * pow(b, -1, m) % m,
}
_DRAWN = 8
"""Of each kind of operand, for each operation in the field."""
_DIVISIONS = 4
_SPARE_CYCLES = 20_000
_LOOK_S = 2.0
_NOR, _AND = 0b0001, 0b1000


def run(source: Rtl, netlist: Netlist, folder: Path, progress: Progress) -> int:
    """How many results were right."""
    engines = [EngineInfo.parse(text) for text in source.descriptions]
    batches = _batches(engines)
    circuit = mapped.Circuit(netlist.module)
    if netlist.registered:
        _slow_the_link(circuit)
    longest = max(fit.cycles * fit.contexts for batch in batches.values() for fit in batch.fits.values())
    model = mapped.build(circuit, netlist.library, HARNESS, folder, 2 * longest + _SPARE_CYCLES)

    def report(_: str, fraction: float | None) -> None:
        progress(f"Simulating the netlist of {source.top}", fraction)

    count = 0
    try:
        # Closing the device would ask for one more answer, which a wrong netlist may never give.
        with contextlib.closing(_Simulator([str(model)])) as simulator:
            device = Device(simulator, rng=random.Random(0))
            if list(device.engines) != engines:
                raise CurveBenchError(Code.MISMATCH, "it describes other engines than its source does")
            for name, batch in batches.items():
                ran = running.run(device, batch, f"the op {name}", report)
                for index, (engine, load) in enumerate(zip(engines, ran.counters.engines, strict=True)):
                    if engine.name in batch.fits and not load.jobs:
                        raise CurveBenchError(Code.MISMATCH, f"engine {index} ran no job")
                count += len(ran.ops) + len(ran.again)
    except CurveBenchError as error:
        raise CurveBenchError(Code.MISMATCH, error.message) from error
    return count


def _batches(engines: Sequence[EngineInfo]) -> dict[str, Workload]:
    """One for each program, the short ones first. Every engine gets each job of its kind."""
    own = {engine: _programs(engine) for engine in dict.fromkeys(engines)}
    batches = {}
    for name in dict.fromkeys(name for programs in own.values() for name in programs):
        fits = {each.name: workload.fitted(own[each][name][0], each) for each in own if name in own[each]}
        ops = [
            (engine.name, case)
            for engine in engines
            if engine.name in fits
            for case in _enough(own[engine][name], fits[engine.name].contexts)
        ]
        batches[name] = Workload(fits, ops)
    return batches


def _enough(jobs: list[Case], contexts: int) -> list[Case]:
    """Enough for an engine with several contexts to run two at once."""
    return jobs if len(jobs) > 2 else jobs[:contexts]


def _programs(engine: EngineInfo) -> dict[str, list[Case]]:
    """Operations in the widest field that the engine takes, and on the widest curve."""
    accepted = list(map(moduli.value, engine.plugin.moduli)) if engine.plugin and engine.plugin.moduli else []
    modulus = max(accepted) if accepted else _prime(engine.bits)
    programs = {f"field-{op}": list(_in_field(op, modulus)) for op in _FIELD}
    if not is_prime(modulus):
        del programs["field-div"]
    fitting = [
        curve
        for curve in map(curves.named, (curves.DEFAULT, *curves.names()))
        if curve.p.bit_length() <= engine.bits and (curve.p in accepted or not accepted)
    ]
    if fitting:
        curve = max(fitting, key=lambda each: each.p.bit_length())
        for op in ("validate", "mul"):
            count = 4 if op == "validate" else 2
            programs[op] = list(itertools.islice(cases.of(op, curve, ProgramChoice(None, None), 0), count))
    return programs


def _prime(bits: int) -> int:
    """Its top bits are ones, so that nearly any number of that width is an operand."""
    start = (1 << bits) - 1 - 2 * random.Random(0).getrandbits(bits - 8)
    return next(odd for odd in itertools.count(start, -2) if is_prime(odd))


def _in_field(op: str, modulus: int) -> Iterator[Case]:
    """A scalar multiplication sees only random numbers. These make carries travel, and reach the ends."""
    rng, bits = random.Random(op), modulus.bit_length()
    pairs = [
        (draw(rng, bits) % modulus, draw(rng, bits) % modulus)
        for _ in range(_DRAWN)
        for draw in (random.Random.getrandbits, runs)
    ]
    ends = 0, 1, modulus - 1
    pairs += itertools.product(ends, ends)
    if op == "div":
        pairs = [(a, b or 1) for a, b in pairs[:_DIVISIONS]]
    for a, b in pairs:
        given = modulus, a, b
        yield Case(modulus, given, partial(field.compute, op, *given), partial(_FIELD[op], *given))


def _slow_the_link(circuit: mapped.Circuit) -> None:
    """Behind registered ports, what the cluster says of its streams is stale for two cycles after a word."""
    fabric = circuit.fabric
    enables = [bus[0] for name, bus in circuit.inputs.items() if name.startswith("EN_")]
    still = fabric.lut(enables, _NOR)
    earlier = fabric.delayed(still)
    fresh = fabric.lut([earlier, fabric.delayed(earlier)], _AND)
    for name, bus in circuit.outputs.items():
        if name == "idle" or name.startswith("RDY_"):
            bus[0] = fabric.lut([bus[0], fresh], _AND)


class _Simulator(FarEnd):
    """It may take any time while it computes, since it gives up by itself after so many cycles."""

    def await_bytes(self, count: int, patience: float) -> None:
        process, used = psutil.Process(self._process.pid), None
        while True:
            try:
                return super().await_bytes(count, _LOOK_S)
            except CurveBenchError as error:
                if error.code != Code.LINK_STALLED:
                    raise
            before, used = used, process.cpu_times()
            if used == before and process.status() == psutil.STATUS_SLEEPING:
                raise CurveBenchError(Code.LINK_STALLED, "it went idle without an answer")
