"""Puts a register on every port, since a router out of context times no path that touches a port."""

import re

from curvebench.rtl import Rtl

TOP = "registered"
CLOCK = "CLK"
_PORT = re.compile(r"^\s*(input|output)\s+(\[\d+ *: *0\] *)?(\w+);", re.MULTILINE)


def declared(rtl: Rtl) -> list[tuple[str, str, str]]:
    """The direction, range (empty for one bit) and name of each port of the top module."""
    (source,) = (file for file in rtl.files if file.stem == rtl.top)
    return _PORT.findall(source.read_text())


def registered(rtl: Rtl) -> str:
    """The Verilog of module `TOP`: the design between two ranks of flip-flops. It is timed, never run."""
    ports = [port for port in declared(rtl) if port[2] != CLOCK]
    lines = [f"module {TOP}({', '.join([CLOCK, *(name for _, _, name in ports)])});", f"input {CLOCK};"]
    for direction, width, name in ports:
        if direction == "input":
            lines += [f"input {width}{name};", f"reg {width}{name}_inner;"]
            lines.append(f"always @(posedge {CLOCK}) {name}_inner <= {name};")
        else:
            lines += [f"output reg {width}{name};", f"wire {width}{name}_inner;"]
            lines.append(f"always @(posedge {CLOCK}) {name} <= {name}_inner;")
    connections = [f".{CLOCK}({CLOCK})", *(f".{name}({name}_inner)" for _, _, name in ports)]
    return "\n".join([*lines, f"{rtl.top} core({', '.join(connections)});", "endmodule\n"])
