"""Puts a register on every port, since a router out of context times no path that touches a port."""

import re

from curvebench.rtl import Rtl

TOP = "registered"
CLOCK = "CLK"
_PORT = re.compile(r"^\s*(input|output)\s+(\[\d+ *: *0\] *)?(\w+);", re.MULTILINE)


def registered(rtl: Rtl) -> str:
    """The Verilog of module `TOP`: the design between two ranks of flip-flops. It is timed, never run."""
    (source,) = (file for file in rtl.files if file.stem == rtl.top)
    ports = [port for port in _PORT.findall(source.read_text()) if port[2] != CLOCK]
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
