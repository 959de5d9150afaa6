"""Runs tasks on a cluster, and turns its responses into outcomes."""

import shlex
import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import TracebackType
from typing import Self

from curvebench import rtl, settings, sim
from curvebench.compiler import EngineInfo
from curvebench.device import protocol
from curvebench.device.dispatch import Dispatcher, Job
from curvebench.device.link import Link
from curvebench.device.protocol import Counters, Error, Kind, Request, Response
from curvebench.errors import CurveBenchError
from curvebench.programs import Task
from curvebench.progress import Progress, silent

HARNESS = Path(__file__).with_name("harness.cpp")

_PATIENCE_S = 30.0
_SLOWEST_CYCLES_PER_S = 20_000
"""Per engine. A simulated link is given this long for its longest job, on top of `_PATIENCE_S`."""

_FAILURES: dict[int, tuple[str, str]] = {
    Error.TIMEOUT: ("engine-hung", "did not finish in twice the predicted cycles"),
    Error.SLIPPED: ("engine-fault", "did not deliver a result in the cycle that it declares"),
}


@dataclass(frozen=True)
class Outcome:
    values: tuple[int, ...] = field(repr=False)
    status: frozenset[str]
    cycles: int
    engine: str


class Device:
    """One link process, which serves any number of batches."""

    def __init__(self, command: Sequence[str]) -> None:
        self._patience = settings.duration("CURVEBENCH_LINK_TIMEOUT", "seconds")
        self.link = Link(command)
        try:
            self.engines = self._describe()
        except BaseException:
            self.link.close()
            raise
        self._dispatcher = Dispatcher(self.engines)
        self._only: str | None = None

    @classmethod
    def open(
        cls, design: rtl.Design | None, *, link_command: str | None = None, progress: Progress = silent
    ) -> Self:
        """Simulates `design`, or starts `link_command`. Its hardware must then hold the design's engines."""
        if link_command is None:
            if design is None:
                raise CurveBenchError("no-engine", "name an engine or a cluster, or give a link command")
            return cls([str(sim.build_model(rtl.design_rtl(design, progress), HARNESS, progress))])
        progress("Starting the link", None)
        device = cls(_words(link_command))
        wanted = [str(name) for name in design.engines] if design else []
        present = [engine.name for engine in device.engines]
        if design and not (wanted[0] in present if len(wanted) == 1 else sorted(wanted) == sorted(present)):
            device.close()
            raise CurveBenchError("unknown-engine", f"the link holds {', '.join(present)}, not {design.name}")
        device._only = wanted[0] if len(wanted) == 1 else None
        return device

    @property
    def simulated(self) -> bool:
        """False only if the far end says that it is a board."""
        return self.link.simulated

    @property
    def serving(self) -> tuple[EngineInfo, ...]:
        """The engines that get jobs: over a link command, only those of the name that was asked for."""
        return tuple(engine for engine in self.engines if self._only in (None, engine.name))

    def run(
        self,
        tasks: Sequence[Task],
        *,
        progress: Progress = silent,
        on_finish: Callable[[int], None] | None = None,
    ) -> list[Outcome | CurveBenchError]:
        """Each task's outcome or error, in order. `on_finish` hears of each position as it arrives."""
        progress("Compiling", None)
        messages, refused = self._dispatcher.plan([self._pinned(task) for task in tasks])
        results: dict[int, Outcome | CurveBenchError] = dict(refused)
        longest = max((job.cycles for _, job in messages if job), default=0)
        progress("Running jobs", 0.0)
        try:
            for position, response in self._exchange([request for request, _ in messages], longest):
                if job := messages[position][1]:
                    results[job.position] = self._outcome(job, response)
                    progress("Running jobs", len(results) / len(tasks))
                    if on_finish:
                        on_finish(job.position)
        except CurveBenchError as error:
            return [results.get(i, error) for i in range(len(tasks))]
        return [results[i] for i in range(len(tasks))]

    def prepare(self, task: Task) -> None:
        """Loads the task's program into every engine that can take it, ahead of a timed batch."""
        self._ask(self._dispatcher.prepare(self._pinned(task)))

    def counters(self) -> Counters:
        """Reads and clears the hardware's counters."""
        payload = self._ask([Request(Kind.COUNTERS)])[0].payload
        if len(payload) != 6 * (1 + len(self.engines)):
            raise CurveBenchError("protocol", "the cluster sent counters of the wrong length")
        return Counters.parse(payload)

    def reset(self) -> None:
        """Clears the operands, digits and results in every engine."""
        self._dispatcher.forget()
        self._ask([Request(Kind.RESET, (i,)) for i in range(len(self.engines))])

    def close(self) -> None:
        """Leaves no secret in the hardware, if the link still answers, and no process behind."""
        try:
            self.reset()
        except CurveBenchError:
            pass
        finally:
            self.link.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def _pinned(self, task: Task) -> Task:
        return task.on(self._only) if self._only else task

    def _exchange(self, requests: Sequence[Request], cycles: int = 0) -> Iterator[tuple[int, Response]]:
        """Any error from the hardware ends the link: a failed engine has lost its program."""
        simulating = cycles * len(self.engines) / _SLOWEST_CYCLES_PER_S if cycles and self.simulated else 0
        patience = self._patience or _PATIENCE_S + simulating
        for position, response in self.link.exchange(requests, patience):
            if response.error != Error.OK:
                self.link.close()
                code, what = _FAILURES.get(
                    response.error, ("protocol", f"answered with error {response.error}")
                )
                raise CurveBenchError(code, f"engine {response.engine} of the cluster {what}")
            yield position, response

    def _ask(self, requests: Sequence[Request]) -> list[Response]:
        return [response for _, response in sorted(self._exchange(requests), key=lambda pair: pair[0])]

    def _describe(self) -> tuple[EngineInfo, ...]:
        version, count, *_ = (*self._ask([Request(Kind.HELLO)])[0].payload, 0, 0)
        if version != protocol.VERSION:
            raise CurveBenchError(
                "protocol-version",
                f"the hardware speaks protocol version {version}, and this host version {protocol.VERSION}",
            )
        if not 1 <= count <= protocol.MAX_ENGINES:
            raise CurveBenchError("protocol", f"the hardware claims {count} engines")
        payloads = [r.payload for r in self._ask([Request(Kind.DESCRIBE, (i,)) for i in range(count)])]
        texts = [struct.pack(f"<{len(words)}I", *words).rstrip(b"\0") for words in payloads]
        return tuple(EngineInfo.parse(text.decode(errors="replace")) for text in texts)

    def _outcome(self, job: Job, response: Response) -> Outcome | CurveBenchError:
        program = job.program
        engine = self.engines[response.engine % len(self.engines)]
        elements = protocol.join(response.payload[2:], engine.element_bits)
        if len(response.payload) < 2 or len(elements) != program.outputs:
            return CurveBenchError("protocol", f"{engine.name} sent a result of the wrong length")
        flags, cycles = response.payload[:2]
        if cycles != job.cycles:
            return CurveBenchError(
                "engine-fault", f"{engine.name} took {cycles} cycles where the compiler predicts {job.cycles}"
            )
        return Outcome(
            tuple(map(program.system.unpack, elements)), program.status(flags), cycles, engine.name
        )


def _words(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise CurveBenchError("link-failed", f"the link command is unreadable: {error}") from None
    if not words:
        raise CurveBenchError("link-failed", "the link command is empty")
    return words
