"""Maps a whole design at once, in the way that suits nextpnr's 7-series packer."""

import gzip
import json
import shutil
from collections import Counter
from pathlib import Path

from curvebench import cache
from curvebench.flows import yosys
from curvebench.flows.mapping import KEEP_COPIES, compress, without_pre_adders
from curvebench.flows.routed import carries, ports, products, shifts
from curvebench.flows.routed.carries import Json
from curvebench.progress import Progress
from curvebench.rtl import Rtl

_SYNTH = f"synth_xilinx -family xc7 -top {ports.TOP} -flatten"
SCRIPT = (
    KEEP_COPIES,
    *without_pre_adders(_SYNTH),
    f"{_SYNTH} -run coarse:map_memory",
    # Yosys's own step, but with the memories of `_write_libraries`.
    "memory_libmap -logic-cost-rom 0.015625 -lib lutrams.txt -lib brams.txt"
    " -D HAS_SIZE_36 -D HAS_CONFLICT_BUG -D HAS_MIXWIDTH_SDP -no-auto-huge",
    "techmap -map +/xilinx/lutrams_xc5v_map.v",
    "techmap -map +/xilinx/brams_xc6v_map.v",
    f"{_SYNTH} -run map_ffram:map_luts",
    # nextpnr breaks a carry chain wherever a LUT reads an inner carry, so ABC must not see those.
    "blackbox =CARRY4",
    "setattr -mod -unset abc9_box =CARRY4",
    # ABC's usual script trades depth for area until each path has as many LUTs as the deepest, though it
    # cannot see the DSPs and carry chains at their ends. With -t it keeps each as shallow as it can be.
    # -W is what a wire costs. The logic is only balanced: rewriting it hides the counters that fill a LUT.
    "scratchpad -set abc9.script +&sweep;&b;&if,-t,-W,900,-C,32",
    f"{_SYNTH} -nowidelut -run map_luts:",
)
_NETLIST = "netlist.json.gz"


def netlist(rtl: Rtl, progress: Progress) -> Json:
    """Yosys's JSON of the design and of the module around it, finished for the router.

    This is what is simulated, so no later step may change what it computes.
    """
    wrapper = ports.on_three_pins(rtl)

    def build(folder: Path) -> None:
        progress(f"Synthesising {rtl.top} as a whole", None)
        (folder / "top.v").write_text(wrapper)
        _write_libraries(folder)
        for file in rtl.files:
            shutil.copy(file, folder)
        reading = yosys.reading(["top.v", *(file.name for file in rtl.files)])
        yosys.run("\n".join([reading, *SCRIPT, "write_json netlist.json\n"]), folder)
        compress(folder / "netlist.json")

    key = cache.digest(yosys.version(), *SCRIPT, wrapper, rtl.digest)
    found: Json = json.loads(gzip.decompress((cache.cached("xc7-flat", key, build) / _NETLIST).read_bytes()))
    carries.give_own_luts(found["modules"][rtl.top])
    shifts.uncascade(found["modules"][rtl.top])
    products.prefer_output_registers(found["modules"][rtl.top])
    return found


def _write_libraries(folder: Path) -> None:
    """Without the 36 Kb block RAM, which nextpnr cannot time, or LUT RAMs of less than a slice."""
    brams, lutrams = (
        yosys.cell_library().with_name(f"{name}.txt") for name in ("brams_xc4v", "lutrams_xc5v")
    )
    (folder / "brams.txt").write_text(brams.read_text().replace("cost 257;", "cost 9999;"))
    (folder / "lutrams.txt").write_text(lutrams.read_text().replace("cost 8;", "cost 9999;", 2))


def cell_counts(core: Json) -> Counter[str]:
    """By type, the cells that a design is sure to need. The LUTs added for carries may share a site."""
    cells = (cell for name, cell in core["cells"].items() if not carries.is_added(name))
    return Counter(cell["type"] for cell in cells if cell["type"] != "$scopeinfo")
