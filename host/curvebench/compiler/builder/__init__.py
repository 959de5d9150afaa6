"""What a program is written with: values, numbers, conditions, tables and loops.

Each module adds one job to the class of the one before: recorder, arithmetic, conditions, control, tables,
division and numbers.
"""

from collections.abc import Mapping

from curvebench.compiler.builder.numbers import InputsAndOutputs
from curvebench.compiler.engine import EngineInfo


class Builder(InputsAndOutputs):
    def __init__(
        self,
        engine: EngineInfo,
        modulus: int,
        *,
        compact: bool = False,
        checked: bool = True,
        limits: Mapping[int, int] | None = None,
    ) -> None:
        """`compact` spends cycles to save words.

        `limits` has the `Loop.limit` of each loop that is to be overlapped, by its number.
        """
        super().__init__(engine, modulus)
        self.compact, self.checked = compact, checked
        turnaround = engine.operation("add").latency + 1
        self.additions_per_product = min(8, max(2, engine.mul_interval // turnaround // 2))
        self.reports = []
        self._limits = limits or {}
