"""Replaces the two uses of a shift-register LUT that nextpnr cannot route."""

import itertools
from collections.abc import Sequence

from curvebench.flows.routed.carries import Json

Net = int | str
"""A number, or a constant."""
_KIND, _CASCADE = "SRLC32E", "Q31"


def uncascade(module: Json) -> None:
    """Chains them through their ordinary outputs: Q at the last address is Q31."""
    cells = module["cells"]
    read = {net for port in module["ports"].values() for net in port["bits"]}
    for cell in cells.values():
        inputs = (port for port in cell["connections"] if cell["port_directions"][port] == "input")
        read.update(net for port in inputs for net in cell["connections"][port])
    for name, cell in [(name, cell) for name, cell in cells.items() if cell["type"] == _KIND]:
        pins = cell["connections"]
        cell["port_directions"].pop(_CASCADE, None)
        if read.intersection(cascade := pins.pop(_CASCADE, ())):
            last = cell | {"connections": pins | {"A": ["1"] * len(pins["A"]), "Q": cascade}}
            cells[f"{name}$last" if read.intersection(pins.get("Q", ())) else name] = last


def unfold_enabled(module: Json) -> None:
    """Makes flip-flops of each that has an enable. A slice has one for all, and nextpnr mixes them."""
    cells = module["cells"]
    nets = (net for cell in cells.values() for pin in cell["connections"].values() for net in pin)
    named = (net for wire in module["netnames"].values() for net in wire["bits"])
    fresh = itertools.count(1 + max(net for net in (*nets, *named) if isinstance(net, int)))

    def add(kind: str, table: str, output: str, net: Net | None, **inputs: Net) -> Net:
        net = next(fresh) if net is None else net
        cells[f"$unfolded${net}"] = {
            "hide_name": 1,
            "type": kind,
            "parameters": {"INIT": table},
            "attributes": {},
            "port_directions": dict.fromkeys(inputs, "input") | {output: "output"},
            "connections": {pin: [each] for pin, each in (inputs | {output: net}).items()},
        }
        return net

    def chosen(stages: Sequence[Net], address: Sequence[Net], net: Net | None = None) -> Net:
        """The stage at that address, whose lowest bit comes first."""
        if not address:
            return stages[0] if net is None else add("LUT1", "10", "O", net, I0=stages[0])
        *low, top = address
        halves = stages[: 1 << len(low)], stages[1 << len(low) :]
        if isinstance(top, str):
            return chosen(halves[top == "1"], low, net)
        return add("LUT3", "11001010", "O", net, I0=chosen(halves[0], low), I1=chosen(halves[1], low), I2=top)

    for name, cell in list(cells.items()):
        pins = cell["connections"]
        if cell["type"] in ("SRL16E", _KIND) and pins["CE"] != ["1"]:
            address = pins.get("A") or [pins[f"A{bit}"][0] for bit in range(4)]
            last = sum((net != "0") << bit for bit, net in enumerate(address))
            stages = list(pins["D"])
            for initial in cell["parameters"]["INIT"][::-1][: last + 1]:
                inputs = {"C": pins["CLK"][0], "CE": pins["CE"][0], "D": stages[-1], "R": "0"}
                stages.append(add("FDRE", initial, "Q", None, **inputs))
            chosen(stages[1:], address, *pins["Q"])
            del cells[name]
