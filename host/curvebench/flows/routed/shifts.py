"""Replaces the cascade of shift-register LUTs, which nextpnr cannot route."""

from curvebench.flows.routed.carries import Json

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
