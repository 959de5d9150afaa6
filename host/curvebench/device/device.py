"""Runs tasks on a cluster, and turns its responses into outcomes."""

import contextlib
import random
import shlex
import struct
from collections.abc import Callable, Generator, Iterator, Sequence
from pathlib import Path
from types import TracebackType
from typing import Self

from curvebench import rtl, settings, sim
from curvebench.compiler import EngineInfo, Executable
from curvebench.device import protocol
from curvebench.device.dispatch import Dispatcher, EngineJob
from curvebench.device.far_end import Streams
from curvebench.device.link import ATTEMPTS, DamageError, Link
from curvebench.device.outcome import Outcome, read, refusal
from curvebench.device.protocol import Counters, Error, Kind, Request, Response
from curvebench.errors import Code, CurveBenchError
from curvebench.programs import Task
from curvebench.progress import Progress, silent

HARNESS = Path(__file__).with_name("harness.cpp")

_PATIENCE_S = 30.0
_SLOWEST_CYCLES_PER_S = 20_000
"""Per engine. A simulated link is given this long for its longest job, on top of `_PATIENCE_S`."""
_SLOWEST_FREE_RUNNING = 1_000
"""The same for a simulator whose clock never pauses, such as Connectal's, which simulates its portals too."""


class Device:
    """One link process, which serves any number of batches.

    `checked` and `rng` are for fault campaigns only. Unchecked, the host believes whatever it is sent.
    `rng` replaces the system's randomness in blinding and masks.
    """

    def __init__(
        self, command: Sequence[str] | Streams, *, checked: bool = True, rng: random.Random | None = None
    ) -> None:
        self._patience = settings.duration("CURVEBENCH_LINK_TIMEOUT", "seconds")
        self._checked = checked
        self._only: str | None = None
        self.load_words = 0
        """The words sent so far to load programs and constants."""
        self.command = command if isinstance(command, Sequence) else ()
        self.link = Link(command, self._patience or _PATIENCE_S, checked=checked)
        try:
            self.descriptions = self._describe()
            self.engines = tuple(map(EngineInfo.parse, self.descriptions))
        except BaseException:
            self.link.close()
            raise
        self._dispatcher = Dispatcher(self.engines, rng)

    @classmethod
    def open(
        cls,
        design: rtl.Design | None,
        *,
        link_command: str | None = None,
        progress: Progress = silent,
    ) -> Self:
        """Simulates `design`, or starts `link_command`. Its hardware must then hold the design's engines."""
        if link_command is None:
            if design is None:
                raise CurveBenchError(Code.NO_ENGINE, "name an engine or a cluster, or give a link command")
            model = sim.build_model(
                sim.checked(rtl.design_rtl(design, progress), progress), HARNESS, progress
            )
            return cls([str(model)])
        progress("Starting the link", None)
        device = cls(_words(link_command))
        wanted = [str(name) for name in design.engines] if design else []
        present = [engine.name for engine in device.engines]
        if design and not (wanted[0] in present if len(wanted) == 1 else sorted(wanted) == sorted(present)):
            device.close()
            raise CurveBenchError(
                Code.UNKNOWN_ENGINE, f"the link holds {', '.join(present)}, not {design.name}"
            )
        device._only = wanted[0] if len(wanted) == 1 else None
        return device

    @property
    def protocol(self) -> int:
        """The version that the cluster speaks. One of any other does not open."""
        return protocol.VERSION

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
        interleave: bool = True,
        *,
        progress: Progress = silent,
        on_finish: Callable[[int], None] | None = None,
    ) -> list[Outcome | CurveBenchError]:
        """Each task's outcome or error, in order. `on_finish` hears of each position as it arrives.

        Without `interleave`, an engine with several contexts runs one job at a time.
        """
        progress("Compiling", None)
        results: dict[int, Outcome | CurveBenchError] = {}
        waiting, window = list(range(len(tasks))), len(tasks)
        try:
            while waiting:
                sent = waiting[:window]
                messages, refused = self._dispatcher.plan([self._pinned(tasks[i]) for i in sent], interleave)
                results |= {sent[place]: error for place, error in refused.items()}
                progress("Running jobs", len(results) / len(tasks))
                with contextlib.closing(self._round(messages)) as settled:
                    for place, result in settled:
                        results[sent[place]] = result
                        progress("Running jobs", len(results) / len(tasks))
                        if on_finish:
                            on_finish(sent[place])
                left = [position for position in sent if position not in results]
                # An engine that fails again and again must not cost the whole batch each time.
                waiting, window = left + waiting[window:], 2 * (len(sent) - len(left) + len(self.engines))
        except CurveBenchError as error:
            return [results.get(i, error) for i in range(len(tasks))]
        return [results[i] for i in range(len(tasks))]

    def execute(
        self,
        program: Executable,
        inputs: Sequence[int],
        scalar: int | tuple[int, ...],
        *,
        reload: bool = False,
    ) -> Outcome:
        """One job of a program that is compiled already, such as an image's. `reload` is as in a task."""
        ((_, result),) = self._round(self._dispatcher.single(program, inputs, scalar, reload=reload))
        if isinstance(result, CurveBenchError):
            raise result
        return result

    def prepare(self, task: Task) -> None:
        """Loads the task's program into every engine that can take it, ahead of a timed batch."""
        for attempts_left in reversed(range(ATTEMPTS)):
            loads = self._dispatcher.prepare(self._pinned(task))
            try:
                self._ask(loads, attempts=1)
                return
            except CurveBenchError:
                if self.link.closed:
                    raise
                self.reset()
                if not attempts_left:
                    raise

    def counters(self) -> Counters:
        """Reads and clears the hardware's counters. If their response is damaged, the counts are lost."""
        try:
            payload = self._ask([Request(Kind.COUNTERS)], repeatable=False)[0].payload
            if len(payload) != Counters.length(len(self.engines)):
                raise CurveBenchError(Code.PROTOCOL, "the cluster sent counters of the wrong length")
            return Counters.parse([*self.link.swept, payload])
        finally:
            self.link.swept.clear()

    def reset(self) -> None:
        """Unloads every engine, and clears its registers and digits."""
        self._dispatcher.forget()
        self._ask([Request(Kind.RESET, (i,)) for i in range(len(self.engines))])

    def close(self) -> None:
        """Leaves no secret in the hardware, if the link still answers, and no process behind."""
        with contextlib.closing(self.link), contextlib.suppress(CurveBenchError):
            self.reset()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def _pinned(self, task: Task) -> Task:
        return task.on(self._only) if self._only else task

    def _round(
        self, messages: Sequence[tuple[Request, EngineJob | None]]
    ) -> Generator[tuple[int, Outcome | CurveBenchError], None, None]:
        """Settles every task. If anything goes wrong it settles one at least, and resets the engines."""
        unanswered = {position: job for position, (_, job) in enumerate(messages) if job}
        longest = max((job.cycles * job.program.contexts for job in unanswered.values()), default=0)
        trouble, blamed = None, False
        try:
            for position, response in self._exchange([request for request, _ in messages], longest):
                if position in unanswered and response.error != Error.NOT_LOADED:
                    job = unanswered.pop(position)
                    result: Outcome | CurveBenchError
                    try:
                        result = read(job, response, checked=self._checked)
                    except CurveBenchError as error:
                        trouble, blamed, result = error, True, error
                    yield job.position, result
                elif response.error != Error.OK:
                    trouble = trouble or refusal(response)
        except DamageError as damage:
            trouble, blamed = damage.plain(), False
        if trouble:
            if unanswered and not blamed:
                yield unanswered[min(unanswered)].position, trouble
            self.reset()

    def _exchange(self, requests: Sequence[Request], cycles: int = 0) -> Iterator[tuple[int, Response]]:
        self.load_words += sum(r.size for r in requests if r.kind in protocol.LOADS)
        rate = _SLOWEST_CYCLES_PER_S if self.link.clock_pauses else _SLOWEST_FREE_RUNNING
        simulating = cycles * len(self.engines) / rate if cycles and self.simulated else 0
        return self.link.exchange(requests, self._patience or _PATIENCE_S + simulating)

    def _ask(
        self, requests: Sequence[Request], *, attempts: int = ATTEMPTS, repeatable: bool = True
    ) -> list[Response]:
        """After damage it asks again: unless `repeatable`, only if the cluster refused the request."""
        try:
            responses = dict(self._exchange(requests))
        except DamageError as damage:
            if attempts == 1 or not (repeatable or damage.refused):
                raise damage.plain() from None
            return self._ask(requests, attempts=attempts - 1, repeatable=repeatable)
        for response in responses.values():
            if response.error != Error.OK:
                raise refusal(response)
        return [responses[position] for position in range(len(requests))]

    def _describe(self) -> tuple[str, ...]:
        responses = self._ask([Request(Kind.DESCRIBE, (i,)) for i in range(self.link.engines)])
        texts = [struct.pack(f"<{len(r.payload)}I", *r.payload).rstrip(b"\0") for r in responses]
        return tuple(text.decode(errors="replace") for text in texts)


def _words(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise CurveBenchError(Code.LINK_FAILED, f"the link command is unreadable: {error}") from None
    if not words:
        raise CurveBenchError(Code.LINK_FAILED, "the link command is empty")
    return words
