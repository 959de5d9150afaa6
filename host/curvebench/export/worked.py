"""The words that load a design and run one job on it, and the words with which its simulation answered."""

import json
import random
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace

from curvebench import image, programs, sim
from curvebench.bench import workload
from curvebench.compiler import EngineInfo, Microprogram
from curvebench.curves import Curve, reference
from curvebench.device import protocol
from curvebench.device.device import HARNESS
from curvebench.device.dispatch import Dispatcher
from curvebench.device.link import Link, tag
from curvebench.device.outcome import read, refusal
from curvebench.device.protocol import Request, Response
from curvebench.programs import ProgramChoice
from curvebench.progress import Progress
from curvebench.rtl import Rtl

_SEED = 1
_PATIENCE_S = 1800


def files(
    verilog: Rtl, curve: Curve, choice: ProgramChoice, progress: Progress
) -> tuple[dict[str, str | bytes], image.Image, int]:
    """The files; and the image and the index of the engine that ran the job."""
    engines = [EngineInfo.parse(description) for description in verilog.descriptions]
    rng = random.Random(_SEED)  # For a protected job's scale and masks too, so that an export repeats.
    choice = choice.settled(curve)
    k, point = workload.operands(curve, rng)
    task = programs.multiply(curve, replace(choice, rng=rng), k, *point)
    progress("Compiling", None)
    dispatcher = Dispatcher(engines, rng)
    loads = dispatcher.prepare(task)
    ((request, job),), _ = dispatcher.plan([task])
    assert job
    # One engine, so that the response does not depend on which is free first.
    request = replace(request, engines=request.engines[:1])
    loaded = {engines[load.engines[0]].name: engines[load.engines[0]] for load in loads}
    compiled = {name: task.kernel.compile(engine) for name, engine in loaded.items()}

    response = _simulate(verilog, [*loads, request], progress)
    outcome = read(job, response)
    workload.verify(outcome, reference.multiply(curve, k, point), curve)

    numbers = dict(zip(("k", "px", "py", "x", "y"), _hex([k, *point, *outcome.values]), strict=True))
    summary = {
        "curve": curve.name,
        "job": {**numbers, "cycles": outcome.cycles, "engine": outcome.engine},
        "programs": {name: _describe(program) for name, program in compiled.items()},
    }
    stored = image.make(verilog.descriptions[response.engine], "mul", curve, choice)
    contents: dict[str, str | bytes] = {
        "mul.cbi": stored,
        "load.hex": _lines(word for i, load in enumerate(loads) for word in load.words(tag(i))),
        "job.hex": _lines(request.words(response.tag)),
        "response.hex": _lines(response.words()),
        "program.json": json.dumps(summary, indent=1) + "\n",
    }
    return contents, image.parse(stored), response.engine


def _simulate(verilog: Rtl, requests: Sequence[Request], progress: Progress) -> Response:
    """The response to the last request. A new link gives request i the tag `tag(i)`."""
    model = sim.build_model(verilog, HARNESS, progress)
    progress("Running the worked job", None)
    with closing(Link([str(model)], _PATIENCE_S)) as link:
        responses = dict(link.exchange(requests, _PATIENCE_S))
    for response in responses.values():
        if response.error != protocol.Error.OK:
            raise refusal(response)
    return responses[len(requests) - 1]


def _describe(program: Microprogram) -> dict[str, object]:
    constants = program.constants
    first = min(constants)
    return {
        **program.labels,
        "hash": program.digest,
        "constant_time": program.constant_time,
        "flags": {name: {"bit": bit, "when": int(when)} for name, bit, when in program.reports},
        "shift": program.shift,
        "instructions": [f"{word:016x}" for word in program.encoded],
        "first_constant": first,
        "constants": _hex(constants.get(at, 0) for at in range(first, program.engine.shape.registers)),
    }


def _hex(numbers: Iterable[int]) -> list[str]:
    return [f"{number:x}" for number in numbers]


def _lines(words: Iterable[int]) -> str:
    return "".join(f"{word:08x}\n" for word in words)
