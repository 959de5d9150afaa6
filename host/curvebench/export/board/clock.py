"""The clocks that a board's PLL can give, and at which its serial line keeps time.

nextpnr writes the same lock and filter tables for every PLL, so the factor stays at 8 and only the divider
varies.
"""

from dataclasses import dataclass

from curvebench.device.serial_bridge import BAUD
from curvebench.errors import Code, CurveBenchError
from curvebench.export.board.boards import OSCILLATOR_MHZ

MULTIPLY = 8
"""The one factor for which nextpnr writes the PLL's lock and filter tables."""
MARGIN = 1.05
"""Of a clock's period over the routed one: a PLL has more jitter than the analyser allows for."""
NEXT_ROUTE = 1.1
"""Another top makes another route, which may be this much slower than the last."""
_DIVISORS = range(4, 101)
_BAUD_ERROR = 0.01


@dataclass(frozen=True)
class Clock:
    divide: int

    @property
    def mhz(self) -> float:
        return OSCILLATOR_MHZ * MULTIPLY / self.divide

    @property
    def period_ns(self) -> float:
        return 1000 / self.mhz

    @property
    def bit_cycles(self) -> int:
        return round(self.mhz * 1e6 / BAUD)


CLOCKS = [
    clock
    for clock in map(Clock, _DIVISORS)
    if abs(clock.mhz * 1e6 / clock.bit_cycles / BAUD - 1) <= _BAUD_ERROR
]
"""The fastest first."""


def no_faster_than(period_ns: float) -> Clock:
    for clock in CLOCKS:
        if clock.period_ns >= period_ns:
            return clock
    raise CurveBenchError(
        Code.TOO_SLOW, f"the board's longest period is {CLOCKS[-1].period_ns:g} ns, and not {period_ns:.4g}"
    )
