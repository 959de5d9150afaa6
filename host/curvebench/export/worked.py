"""The words that load a design and run one job on it, and the words with which its simulation answered."""

import json
import random
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace

from curvebench import programs, sim
from curvebench.bench import workload
from curvebench.compiler import EngineInfo, Microprogram
from curvebench.curves import Curve, reference
from curvebench.device import Outcome, protocol
from curvebench.device.device import HARNESS
from curvebench.device.dispatch import Dispatcher
from curvebench.device.link import Link
from curvebench.device.protocol import Request, Response
from curvebench.errors import CurveBenchError
from curvebench.programs import ProgramChoice
from curvebench.progress import Progress
from curvebench.rtl import Rtl

_SEED = 1
_PATIENCE_S = 1800


def files(verilog: Rtl, curve: Curve, choice: ProgramChoice, progress: Progress) -> dict[str, str]:
    engines = [EngineInfo.parse(description) for description in verilog.descriptions]
    k, point = workload.operands(curve, random.Random(_SEED))
    task = programs.multiply(curve, choice, k, *point)
    progress("Compiling", None)
    dispatcher = Dispatcher(engines)
    loads = dispatcher.prepare(task)
    ((job, _),), _ = dispatcher.plan([task])
    # One engine, so that the response does not depend on which is free first.
    job = replace(job, engines=job.engines[:1])
    loaded = {engines[load.engines[0]].name: engines[load.engines[0]] for load in loads}
    compiled = {name: task.kernel.compile(engine) for name, engine in loaded.items()}

    response = _simulate(verilog, [*loads, job], progress)
    engine = engines[response.engine]
    program = compiled[engine.name]
    flags, cycles, *words = response.payload
    values = tuple(map(program.system.unpack, protocol.join(words, engine.element_bits)))
    outcome = Outcome(values, program.status(flags), cycles, engine.name)
    workload.verify(outcome, reference.multiply(curve, k, point), curve)

    numbers = dict(zip(("k", "px", "py", "x", "y"), _hex([k, *point, *values]), strict=True))
    summary = {
        "curve": curve.name,
        "job": {**numbers, "cycles": cycles, "engine": engine.name},
        "programs": {name: _describe(program) for name, program in compiled.items()},
    }
    header = response.kind << 28 | len(response.payload) << 16 | response.engine
    return {
        "load.hex": _lines(word for tag, load in enumerate(loads) for word in load.words(tag)),
        "job.hex": _lines(job.words(len(loads))),
        "response.hex": _lines([header, response.tag, *response.payload]),
        "program.json": json.dumps(summary, indent=1) + "\n",
    }


def _simulate(verilog: Rtl, requests: Sequence[Request], progress: Progress) -> Response:
    """The response to the last request. A new link tags each request with its position."""
    model = sim.build_model(verilog, HARNESS, progress)
    progress("Running the worked job", None)
    with closing(Link([str(model)])) as link:
        responses = dict(link.exchange(requests, _PATIENCE_S))
    for response in responses.values():
        if response.error != protocol.Error.OK:
            raise CurveBenchError(
                "protocol", f"engine {response.engine} answered with error {response.error}"
            )
    return responses[len(requests) - 1]


def _describe(program: Microprogram) -> dict[str, object]:
    return {
        **program.labels,
        "hash": program.digest,
        "constant_time": program.constant_time,
        "flags": {name: {"bit": bit, "when": int(when)} for name, (bit, when) in program.flags.items()},
        "instructions": [f"{word:016x}" for word in program.encoded],
        "constants": _hex(program.constants),
        "tables": _hex(program.system.tables),
    }


def _hex(numbers: Iterable[int]) -> list[str]:
    return [f"{number:x}" for number in numbers]


def _lines(words: Iterable[int]) -> str:
    return "".join(f"{word:08x}\n" for word in words)
