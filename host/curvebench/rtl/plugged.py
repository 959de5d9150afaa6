"""What makes a socket's generated lane and engine those of a plug-in: names, wires and a ROM's contents.

`bsv/plugin` imports a lane and a ROM by fixed module names. With those, the sockets `any0` and `any23` give
engines of one and four lanes at each width, which are checked in. Here they are copied under the plug-in's
name, with a module that renames its ports and the ROM of the engine's self-description. Python writes no
logic.
"""

import json
import re
import struct
from collections.abc import Collection
from pathlib import Path
from typing import Any

from curvebench.errors import Code, CurveBenchError
from curvebench.plugins.declaration import LAZY
from curvebench.plugins.multiplier import Lane
from curvebench.rtl import binding
from curvebench.rtl.catalogue import SOCKETS
from curvebench.rtl.wrappers import ANY_DESCRIPTION, ANY_LANE

PREFIX = "plugin."
"""Of the copies of a plug-in's files, which then cannot have the name of any other."""
ADAPTER = f"{ANY_LANE}.v"

_PORTS = {
    "clock": "input CLK",
    "reset_n": "input RST_N",
    "load": "input LOAD",
    "constant": "input [{top}:0] CONSTANT",
    "ready": "output READY",
    "start": "input START",
    "a": "input [{top}:0] A",
    "b": "input [{top}:0] B",
    "done": "output DONE",
    "product": "output [{top}:0] PRODUCT",
}
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)


def socket(lane: Lane) -> str:
    return next(name for name, entry in SOCKETS.items() if entry.headroom == lane.declared.headroom)


def adapter(lane: Lane) -> str:
    """The module that gives the lane's ports the names that the socket uses."""
    declared = lane.declared
    ports = ",\n".join(f"    {port.format(top=declared.width - 1)}" for port in _PORTS.values())
    signals = {role: port.split()[-1] for role, port in _PORTS.items()} | {"reset": "!RST_N"}
    wires = ",\n".join(f"      .{own}({signals[role]})" for role, own in declared.ports if own)
    values = ", ".join(f".{name}({json.dumps(value)})" for name, value in declared.parameters.items())
    module = f"{declared.module} #({values})" if values else declared.module
    return (
        f"// The plug-in {lane.name}, {lane.digest}.\n"
        f"module {ANY_LANE} (\n{ports}\n);\n  {module} lane (\n{wires}\n  );\nendmodule\n"
    )


def copies(lane: Lane) -> dict[str, str]:
    """Its files' texts, by their copies' names. Those of SystemVerilog sort as declared, for packages."""
    return {
        f"{PREFIX}{place:02}.{name}" if name.endswith(".sv") else PREFIX + name: text
        for place, (name, text) in enumerate(lane.sources)
    }


def own_names(message: str) -> str:
    """A tool's message, with the user's name for each copy."""
    return re.sub(rf"{re.escape(PREFIX)}(\d\d\.(?=[\w.-]+\.sv))?", "", message)


def files(lane: Lane, taken: Collection[str]) -> list[Path]:
    """The lane and its adapter. No module of the lane may have a name that is `taken`."""
    for name, text in lane.sources:
        for module in re.findall(r"\bmodule\s+(\w+)", _COMMENT.sub("", text)):
            if module in taken:
                raise CurveBenchError(
                    Code.BAD_PLUGIN,
                    f"{lane.name}: CurveBench has a module {module} too: rename that of {name}",
                )
    return [binding.stored(name, text) for name, text in (copies(lane) | {ADAPTER: adapter(lane)}).items()]


def describe_lane(lane: Lane, of_socket: str) -> str:
    declared = lane.declared
    timing = {"latency": declared.latency, "busy": declared.interval, "stride": declared.stride}
    return _json(
        json.loads(of_socket) | {"multiplier": lane.name} | timing | _arithmetic(lane) | _bound(lane)
    )


def describe_engine(lane: Lane, name: str, of_socket: str) -> str:
    """A socket describes its engine as if the lane took no time."""
    declared, engine = lane.declared, json.loads(of_socket)
    ops = engine["ops"]
    ops["mul"] = [ops["mul"][0] + declared.latency, ["lane", 0, declared.interval, declared.stride]]
    ops["load"] = [max(*ops["load"], declared.load_latency)]
    engine["parameters"] |= _arithmetic(lane)
    plugin = {"hash": lane.digest, **_bound(lane), **({"moduli": declared.moduli} if declared.moduli else {})}
    return _json(engine | {"name": name, "multiplier": lane.name, "plugin": plugin})


def rom(description: str) -> Path:
    """Four characters a word, as `textWords` in bsv/lib/Json.bsv has them."""
    text = description.encode()
    words = [word for (word,) in struct.iter_unpack("<I", text + bytes(-len(text) % 4))]
    rows = "".join(f"      9'd{at}: WORD = 32'h{word:08x};\n" for at, word in enumerate(words))
    return binding.stored(
        f"{ANY_DESCRIPTION}.v",
        f"// {description}\n"
        f"module {ANY_DESCRIPTION} (input [8:0] PART, output reg [31:0] WORD, output [8:0] LAST);\n"
        f"  assign LAST = 9'd{len(words) - 1};\n"
        f"  always @*\n    case (PART)\n{rows}      default: WORD = 32'h0;\n    endcase\nendmodule\n",
    )


def _arithmetic(lane: Lane) -> dict[str, int]:
    return {key: getattr(lane.declared, key) for key in ("radix_bits", "scale_bits", "constant_shift")}


def _bound(lane: Lane) -> dict[str, object]:
    return {} if lane.declared.product_bound == LAZY else {"product_bound": lane.declared.product_bound}


def _json(members: dict[str, Any]) -> str:
    return json.dumps(members, separators=(",", ":"))
