"""What a lane is given in each cycle, and what it does with that."""

import random
import signal
import struct
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

from curvebench import processes
from curvebench.errors import Code, CurveBenchError
from curvebench.lanes import LaneSpec, Product
from curvebench.plugins.declaration import Declaration

HARNESS = Path(__file__).with_name("harness.cpp")
_RESET_CYCLES = 4
STEP_SECONDS = 60
"""Of CPU time, for one step of a script. The longest has 10,000 cycles."""


class Model(NamedTuple):
    """An executable that was built around `HARNESS`."""

    path: Path
    delay: int = 0
    """The cycles that registers around the lane add between its inputs and its outputs."""


class Trace(NamedTuple):
    results: dict[int, int]
    """The product in each cycle in which `done` held."""
    changes: list[int]
    ready: list[bool]
    """From each of those cycles on."""

    def is_ready(self, cycle: int) -> bool:
        return self.ready[bisect_right(self.changes, cycle) - 1]


class Script:
    """It starts with a reset. In between, the operands are noise, as an engine's other work makes them."""

    def __init__(self, declared: Declaration, spec: LaneSpec) -> None:
        self.cycle = 0
        self.loads: list[int] = []
        self.starts: dict[int, Product] = {}
        self._declared, self._spec = declared, spec
        self._bytes = 4 * -(-declared.width // 32)
        self._steps: list[bytes] = []
        self._noise = random.Random(0)
        self._step(_RESET_CYCLES, (True, False, False), 0, 0)

    def idle_until(self, cycle: int) -> None:
        if cycle > self.cycle:
            a, b = (self._noise.getrandbits(self._declared.width) for _ in range(2))
            self._step(cycle - self.cycle, (False, False, False), a, b)

    def load(self, modulus: int) -> None:
        """Ends in the first cycle in which a product may start."""
        self.loads.append(self.cycle)
        self._step(1, (False, True, False), self._spec.constants(modulus)[0], 0)
        self.idle_until(self.loads[-1] + self._declared.load_latency)

    def start(self, product: Product) -> None:
        self.starts[self.cycle] = product
        self._step(1, (False, False, True), product.a, product.b)

    def play(self, model: Model) -> Trace:
        self.idle_until(self.cycle + model.delay)
        ran = processes.run([model.path, str(STEP_SECONDS)], input=b"".join(self._steps), capture_output=True)
        if ran.returncode == -signal.SIGVTALRM:
            raise CurveBenchError(
                Code.LANE_LOOPS,
                f"the multiplier {self._spec.multiplier} made no progress in {STEP_SECONDS} s of simulation: "
                "look for a loop in its Verilog that never ends",
            )
        if ran.returncode != 0:
            said = (ran.stderr.strip() or ran.stdout[ran.stdout.rfind(b"%Error") :].strip())[-300:]
            raise CurveBenchError(
                Code.SIMULATION_FAILED,
                f"the simulator {processes.ending(ran.returncode)}. {said.decode(errors='replace')}".strip(),
            )
        events = [
            (cycle - model.delay, *rest)
            for cycle, *rest in struct.iter_unpack(f"<3I{self._bytes}s", ran.stdout)
        ]
        return Trace(
            {
                cycle: int.from_bytes(product, "little")
                for cycle, _, done, product in events
                if done and cycle >= _RESET_CYCLES
            },
            [cycle for cycle, *_ in events],
            [bool(ready) for _, ready, *_ in events],
        )

    def _step(self, cycles: int, levels: tuple[bool, bool, bool], a: int, b: int) -> None:
        operands = (number.to_bytes(self._bytes, "little") for number in (a, b))
        self._steps.append(b"".join([struct.pack("<4I", cycles, *levels), *operands]))
        self.cycle += cycles
