"""Turns a batch of tasks into messages: which engines run what, in what order, and what to load.

The cluster takes requests in order, so jobs are sent in the order in which they are predicted to
start. Each names every engine that is like the predicted one and holds its program at the same
address, and the hardware picks whichever of them is free first.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from curvebench.compiler import EngineInfo, Executable, Microprogram
from curvebench.device import protocol
from curvebench.device.memory import Memory
from curvebench.device.placement import Option, Options, place
from curvebench.device.protocol import Request
from curvebench.errors import Code, CurveBenchError, MisfitError
from curvebench.programs import Task

_Programs = Mapping[int, Microprogram]
"""By the index of each engine that can take a task."""


@dataclass(frozen=True)
class EngineJob:
    """The task at `position`, as compiled for the engines that may take it."""

    position: int
    engine: EngineInfo
    program: Executable
    digits: Sequence[int] = field(repr=False)
    cycles: int


class Dispatcher:
    """Remembers what each engine holds, so that nothing is loaded twice."""

    def __init__(self, engines: Sequence[EngineInfo], rng: random.Random | None = None) -> None:
        self._rng = rng
        self._engines = engines
        self._narrowest_first = sorted(dict.fromkeys(engines), key=lambda engine: engine.bits)
        self.forget()

    def forget(self) -> None:
        self._memories = [Memory(index, engine) for index, engine in enumerate(self._engines)]

    def plan(
        self, tasks: Sequence[Task], interleave: bool = True
    ) -> tuple[list[tuple[Request, EngineJob | None]], dict[int, CurveBenchError]]:
        """The messages, each with its job unless it is a load; and the tasks that no engine takes."""
        groups: dict[object, tuple[_Programs, list[int]]] = {}
        refused = {}
        for position, task in enumerate(tasks):
            try:
                programs = self._programs(task)
                groups.setdefault((task.kernel, *programs), (programs, []))[1].append(position)
            except CurveBenchError as error:
                refused[position] = error
        jobs: dict[int, Options] = {}
        for programs, group in groups.values():
            jobs |= {position: self._options(tasks[position], programs) for position in group}
            for index in programs if any(tasks[position].reload for position in group) else ():
                self._memories[index].doubt(programs[index])

        messages: list[tuple[Request, EngineJob | None]] = []
        for start, index, position in place(jobs, [memory.digests for memory in self._memories], interleave):
            engine, (program, digits, cycles) = self._engines[index], jobs[position][index]
            messages += [(load, None) for load in self._memories[index].load(program)]
            entry = self._memories[index].entry(program)
            assert entry is not None
            takers = tuple(
                i
                for i, e in enumerate(self._engines)
                if e == engine and self._memories[i].entry(program) == entry
            )
            # The router would fill one engine's contexts while others are idle.
            if engine.shape.shared and not (start and interleave):
                takers = (index,)
                messages += [(protocol.barrier(index), None)] if start else []
            request = protocol.job(takers, program, entry, tasks[position].inputs, digits)
            messages.append((request, EngineJob(position, engine, program, digits, cycles)))
        return messages, refused

    def single(
        self,
        program: Executable,
        inputs: Sequence[int],
        scalar: int | tuple[int, ...],
        *,
        reload: bool = False,
    ) -> list[tuple[Request, EngineJob | None]]:
        """The messages for one job of a program that is compiled already."""
        engine = program.engine
        if engine not in self._engines:
            names = ", ".join(dict.fromkeys(each.name for each in self._engines))
            raise CurveBenchError(
                Code.WRONG_ENGINE,
                f"the program is for one build of {engine.name}, which is not among {names}",
            )
        index, digits = self._engines.index(engine), program.digits(scalar, self._rng)
        memory = self._memories[index]
        if reload:
            memory.doubt(program)
        loads = memory.load(program)
        request = protocol.job((index,), program, memory.entry(program) or 0, inputs, digits)
        job = EngineJob(0, engine, program, digits, program.cycles(digits))
        return [*((load, None) for load in loads), (request, job)]

    def prepare(self, task: Task) -> list[Request]:
        """Loads the task's program into every engine that can take it."""
        return [
            load for i, program in self._programs(task).items() for load in self._memories[i].load(program)
        ]

    def _programs(self, task: Task) -> _Programs:
        failure = None
        compiled = {}
        for engine in self._narrowest_first:
            if task.engine is None or task.engine.strip().lower() == engine.name:
                try:
                    program = task.kernel.compile(engine)
                    if any(value >> engine.bits for value in task.inputs):
                        raise MisfitError(Code.TOO_WIDE, f"an operand is too wide for {engine.name}")
                    compiled[engine.name] = program
                except CurveBenchError as error:
                    failure = error
        if not compiled:
            names = ", ".join(dict.fromkeys(engine.name for engine in self._engines))
            raise failure or CurveBenchError(
                Code.UNKNOWN_ENGINE, f"no engine {task.engine!r} here, only {names}"
            )
        return {i: compiled[engine.name] for i, engine in enumerate(self._engines) if engine.name in compiled}

    def _options(self, task: Task, programs: _Programs) -> dict[int, Option]:
        by_name = {}
        for name, program in {self._engines[i].name: program for i, program in programs.items()}.items():
            digits = program.digits(task.scalar, self._rng)
            by_name[name] = Option(program, digits, program.cycles(digits))
        return {i: by_name[self._engines[i].name] for i in programs}
