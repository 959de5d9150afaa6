"""The delays of a DSP48E1 in any register configuration, in picoseconds.

The figures are those of Yosys's library, which gives `sta` one set-up for each input and one
clock-to-output. That hides every path between two registers of one DSP. It also lets a C register
mask the far slower multiplier behind an A register. So each input is followed here through the
registers on its own way to P.
"""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from curvebench.flows.delays import Delays

DSP_PERIOD = 2154
"""464 MHz, the limit of an Artix-7's fully pipelined DSP at the slowest speed grade."""

_P_REGISTER = {"P": 329, "PCOUT": 435}
_TO_PCOUT = 149
"""How much later than P the cascade output settles, at worst."""
_INPUT_REGISTER = 129
"""The clock-to-output of an input register: its time to P, less that of the bare input."""

# The library has no figure for these, so they borrow one from a longer path.
_ENABLE_SETUP = 404  # a flip-flop's reset
_OPERAND_CASCADE = 1107  # PCIN through the 48-bit adder to P


class _Route(NamedTuple):
    """An input's way to P."""

    through: int
    """To P, with no register in use."""
    registers: dict[str, tuple[int, int]]
    """In order, the set-up if this is the first register in use, and its time to P if the last."""


def _route(through: int, to_p_register: int, **registers: tuple[int, int]) -> _Route:
    return _Route(through, {**registers, "PREG": (to_p_register, _P_REGISTER["P"])})


_A = _route(2823, 2739, AREG=(254, 2952), MREG=(1416, 1671))
_B = _route(2690, 2608, BREG=(324, 2813), MREG=(1285, 1671))
_C = _route(1325, 1244, CREG=(168, 1687))
_A_PRE_ADDED = _route(3806, 3723, AREG=(254, 3935), ADREG=(1283, 2958), MREG=(2400, 1671))
_D = _route(3717, 3635, DREG=(248, 3908), ADREG=(1195, 2958), MREG=(2310, 1671))
_A_UNMULTIPLIED = _route(1523, 1441, AREG=(254, 1632))
_B_UNMULTIPLIED = _route(1509, 1428, BREG=(324, 1616))
_PCIN = _route(1107, 1025)
# The adder's controls are timed like an operand that skips the multiplier.
_CONTROLS = {
    port: _route(1523, 1441, **{f"{port}REG": (_ENABLE_SETUP, 1687)})
    for port in ("OPMODE", "ALUMODE", "CARRYIN", "CARRYINSEL")
}
_ENABLES = "CEA1 CEA2 CEAD CEB1 CEB2 CEC CED CEM CEP RSTA RSTB RSTC RSTD RSTM RSTP"


def dsp(parameters: Mapping[str, str]) -> Delays:
    """The delays of a DSP with these Yosys parameters. A register is in use unless set to 0."""
    unused = frozenset(name for name, value in parameters.items() if not value.strip("0"))
    return _delays(unused, parameters.get("USE_MULT") != "NONE", parameters.get("USE_DPORT") == "TRUE")


@cache
def _delays(unused: frozenset[str], multiplies: bool, pre_adds: bool) -> Delays:
    a, b = (_A_PRE_ADDED if pre_adds else _A, _B) if multiplies else (_A_UNMULTIPLIED, _B_UNMULTIPLIED)
    routes = {"A": a, "ACIN": a, "B": b, "BCIN": b, "C": _C, "PCIN": _PCIN, **_CONTROLS}
    if pre_adds:
        routes["D"] = _D
    delays = Delays(clocks={"CLK"}, setup={(port, None): _ENABLE_SETUP for port in _ENABLES.split()})
    launches = []
    for port, route in routes.items():
        used = [(name, *times) for name, times in route.registers.items() if name not in unused]
        if not used:
            delays.through.append(((port, None), ("P", None), route.through))
            delays.through.append(((port, None), ("PCOUT", None), route.through + _TO_PCOUT))
            continue
        delays.setup[port, None] = used[0][1]
        launches.append(used[-1][2])
        delays.floor = max(delays.floor, DSP_PERIOD)
        for (_, _, to_p), (register, setup, _) in pairwise(used):
            delays.floor = max(delays.floor, to_p if register == "PREG" else _INPUT_REGISTER + setup)
    if "PREG" not in unused:
        delays.launch = {(port, None): time for port, time in _P_REGISTER.items()}
    elif launches:
        delays.launch = {("P", None): max(launches), ("PCOUT", None): max(launches) + _TO_PCOUT}
    for operand in "AB":
        cascade = (f"{operand}COUT", None)
        if f"{operand}REG" in unused:
            delays.through += [
                ((port, None), cascade, _OPERAND_CASCADE) for port in (operand, f"{operand}CIN")
            ]
        else:
            delays.launch[cascade] = _OPERAND_CASCADE
    return delays
