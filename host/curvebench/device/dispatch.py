"""Turns a batch of tasks into messages: which engines run what, in what order, and what to load.

The cluster takes requests in order, so jobs are sent in the order in which they are predicted to
start. Each names every engine that is like the predicted one and holds its program, and the
hardware picks whichever of them is free first.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from curvebench.compiler import EngineInfo, Microprogram
from curvebench.device import protocol
from curvebench.device.placement import Option, Options, place
from curvebench.device.protocol import Request
from curvebench.errors import CurveBenchError
from curvebench.programs import Task


@dataclass(frozen=True)
class Job:
    """The task at `position`, as compiled for the engines that may take it."""

    position: int
    program: Microprogram
    cycles: int


class Dispatcher:
    """Remembers what each engine holds, so that nothing is loaded twice."""

    def __init__(self, engines: Sequence[EngineInfo]) -> None:
        self._engines = engines
        self._held: dict[int, Microprogram] = {}

    def forget(self) -> None:
        self._held.clear()

    def plan(
        self, tasks: Sequence[Task]
    ) -> tuple[list[tuple[Request, Job | None]], dict[int, CurveBenchError]]:
        """The messages, each with its job unless it is a load; and the tasks that no engine takes."""
        by_kernel: dict[object, dict[int, Options]] = {}
        refused = {}
        for position, task in enumerate(tasks):
            try:
                by_kernel.setdefault(task.kernel, {})[position] = self._options(task)
            except CurveBenchError as error:
                refused[position] = error
        jobs = {position: options for group in by_kernel.values() for position, options in group.items()}

        messages: list[tuple[Request, Job | None]] = []
        for _, index, position in place(jobs, {i: program.digest for i, program in self._held.items()}):
            option = jobs[position][index]
            job = Job(position, option.program, option.cycles)
            messages += [(load, None) for load in self._load(index, job.program)]
            engine = self._engines[index]
            alike = tuple(
                i for i, e in enumerate(self._engines) if e == engine and self._holds(i, job.program)
            )
            inputs = [job.program.system.pack(value) for value in tasks[job.position].inputs]
            request = protocol.job(
                alike, 2 * job.cycles, job.program.outputs, inputs, engine.element_bits, option.digits
            )
            messages.append((request, job))
        return messages, refused

    def prepare(self, task: Task) -> list[Request]:
        """Loads the task's program into every engine that can take it."""
        return [load for i, option in self._options(task).items() for load in self._load(i, option.program)]

    def _options(self, task: Task) -> Options:
        names = dict.fromkeys(engine.name for engine in self._engines)
        failure = CurveBenchError(
            "unknown-engine", f"no engine {task.engine!r} here, only {', '.join(names)}"
        )
        compiled = {}
        for engine in sorted(dict.fromkeys(self._engines), key=lambda e: e.bits):
            if task.engine is None or task.engine.strip().lower() == engine.name:
                try:
                    program = task.kernel.compile(engine)
                    if any(value >> engine.bits for value in task.inputs):
                        raise CurveBenchError("too-wide", f"an operand is too wide for {engine.name}")
                except CurveBenchError as error:
                    failure = error
                    continue
                digits = program.digits(task.scalar)
                compiled[engine.name] = Option(program, digits, program.cycles(digits))
        if not compiled:
            raise failure
        return {i: compiled[engine.name] for i, engine in enumerate(self._engines) if engine.name in compiled}

    def _holds(self, index: int, program: Microprogram) -> bool:
        return index in self._held and self._held[index].digest == program.digest

    def _load(self, index: int, program: Microprogram) -> list[Request]:
        if self._holds(index, program):
            return []
        engine, held = self._engines[index], self._held.get(index)
        self._held[index] = program
        loads = protocol.load_program(index, engine, program)
        if held is None or held.system.tables != program.system.tables:
            loads += protocol.load_tables(index, engine, program)
        return loads
