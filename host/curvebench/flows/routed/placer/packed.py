"""A design as nextpnr has packed it, without its pads, its clock and its constants."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from curvebench.flows.routed.carries import Json

LUT, FLIP_FLOP, MUX, CARRY = "SLICE_LUTX", "SLICE_FFX", "SELMUX2_1", "CARRY4"
DSP, RAM = "DSP48E1_DSP48E1", "RAMB18E1_RAMB18E1"


class Pin(NamedTuple):
    cell: str
    port: str


class Cell(NamedTuple):
    kind: str
    origin: str
    """Its kind as Yosys names it."""
    parameters: Mapping[str, str]
    inputs: Mapping[str, int]
    """The net at each port."""

    @property
    def remembers(self) -> bool:
        """Whether it is a LUT that serves as a memory or a shift register."""
        return self.kind == LUT and not self.origin.startswith("LUT")


class Packed:
    def __init__(self, written: Json) -> None:
        (module,) = written["modules"].values()
        self.cells: dict[str, Cell] = {}
        self.drivers: dict[int, Pin] = {}
        self.sinks: defaultdict[int, list[Pin]] = defaultdict(list)
        for name, cell in sorted(module["cells"].items()):
            if cell["type"] not in (LUT, FLIP_FLOP, MUX, CARRY, DSP, RAM):
                continue
            inputs = {}
            for port, nets in sorted(cell["connections"].items()):
                for net in nets:
                    if cell["port_directions"][port] == "output":
                        self.drivers[net] = Pin(name, port)
                    else:
                        inputs[port] = net
                        self.sinks[net].append(Pin(name, port))
            origin = cell["attributes"].get("X_ORIG_TYPE", cell["type"])
            self.cells[name] = Cell(cell["type"], origin, cell["parameters"], inputs)

    def driver(self, cell: str, port: str) -> Pin | None:
        return self.drivers.get(self.cells[cell].inputs.get(port, -1))
