"""Tables in the register file, which a digit indexes."""

from collections.abc import Sequence
from dataclasses import dataclass

from curvebench.compiler import isa
from curvebench.compiler.builder.control import Body, ControlFlow
from curvebench.compiler.graph import Variable
from curvebench.compiler.isa import Source
from curvebench.compiler.recoding import fixed
from curvebench.compiler.values import Values


@dataclass(frozen=True)
class Table:
    """Rows of values, of which the low bits of the current digit choose one."""

    columns: tuple[Variable, ...]


class Tables(ControlFlow):
    def constant_table(self, rows: Sequence[Sequence[int]]) -> Table:
        """It is loaded with the program, and stays from job to job."""
        self._check_rows(len(rows))
        return Table(
            tuple(
                self.registers.column([self._magnitude(self.constant(entry)).element for entry in column])
                for column in zip(*rows, strict=True)
            )
        )

    def tabulate(self, rows: int, first: Values, step: Body, entry: Body) -> Table:
        """A table of `entry(first)`, `entry(step(first))` and so on."""
        self._check_rows(rows)
        top = entry(first)
        table = Table(tuple(self.registers.variable(1 << (rows - 1).bit_length()) for _ in top))
        self._assign(table.columns, top)

        def fill(state: Values) -> Values:
            state = step(state)
            for column, value in zip(table.columns, entry(state), strict=True):
                store = self._block.copy(self._settled(value))
                store.stores = column
                self._block.append(store)
            return state

        self.loop(rows - 1, fixed(range(1, rows)), first, fill)
        # A look-up is never forwarded to, so the last store gets a cycle to reach the file.
        self._end_block()
        if rows == 1:
            self._end_block()
        return table

    def look_up(self, table: Table, byte: int = 0) -> Values:
        if self.masked:
            raise ValueError("a masked program cannot index a table by its digits")
        return self._look_up(table, byte)

    def _check_rows(self, rows: int) -> None:
        if rows > isa.TABLE_ROWS:
            raise isa.too_large("a longer table than a digit can index")

    def _look_up(self, table: Table, byte: int) -> Values:
        self._require_digit()
        loads = [self._block.copy(self._magnitude(self._wrap(column))) for column in table.columns]
        for load in loads:
            load.source = Source.HIGH_ENTRY if byte else Source.LOW_ENTRY
        return tuple(self._value(self._block.append(load)) for load in loads)
