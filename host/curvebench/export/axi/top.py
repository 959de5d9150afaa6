"""The module that joins the wrapper to a cluster. It has only wires, and the same name for every design."""

from curvebench import cache
from curvebench.export import ports
from curvebench.progress import Progress, silent
from curvebench.rtl import Rtl, binding
from curvebench.rtl.verilog import axi_rtl

TOP = "curvebench_axi"
_INNER = "core_"
"""The wrapper has each port of a cluster but the clock, under this prefix."""


def wrapped(cluster: Rtl, progress: Progress = silent) -> Rtl:
    wrapper = axi_rtl(progress)
    text = _text(wrapper, cluster)
    # Both may use the same memory.
    files = tuple(dict.fromkeys((*cluster.files, *wrapper.files, binding.stored(f"{TOP}.v", text))))
    return Rtl(TOP, files, cache.digest(cluster.digest, wrapper.digest, text), cluster.descriptions)


def instance(module: str, name: str, wires: dict[str, str]) -> str:
    """`wires` gives each port's."""
    return f"{module} {name}(\n" + ",\n".join(f"  .{port}({wire})" for port, wire in wires.items()) + ");"


def _text(wrapper: Rtl, cluster: Rtl) -> str:
    declared = ports.declared(wrapper)
    outer = ",\n  ".join(name for name in declared if not name.startswith(_INNER))
    inner = {name: name if name == "CLK" else _INNER + name for name in ports.declared(cluster)}
    lines = [
        f"// Written by `curvebench export`.\nmodule {TOP}(\n  {outer});\n",
        *(
            f"{'wire' if name.startswith(_INNER) else direction} {f'[{bits - 1}:0] ' * (bits > 1)}{name};"
            for name, (direction, bits) in declared.items()
        ),
        "",
        instance(wrapper.top, "wrapper", {name: name for name in declared}),
        "",
        instance(cluster.top, "cluster", inner),
        "endmodule\n",
    ]
    return "\n".join(lines)
