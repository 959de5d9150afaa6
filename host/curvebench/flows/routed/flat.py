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
    # Yosys's own step, but with a library that never picks the 36 Kb block RAM, which nextpnr cannot time.
    "memory_libmap -logic-cost-rom 0.015625 -lib +/xilinx/lutrams_xc5v.txt -lib brams_18k.txt"
    " -D HAS_SIZE_36 -D HAS_CONFLICT_BUG -D HAS_MIXWIDTH_SDP -no-auto-huge",
    "techmap -map +/xilinx/lutrams_xc5v_map.v",
    "techmap -map +/xilinx/brams_xc6v_map.v",
    f"{_SYNTH} -run map_ffram:map_luts",
    # nextpnr breaks a carry chain wherever a LUT reads an inner carry, so ABC must not see those.
    "blackbox =CARRY4",
    "setattr -mod -unset abc9_box =CARRY4",
    # ABC trades depth for area until a path is as slow as the slowest. It must know what a wire costs here.
    "scratchpad -set synth_xilinx.abc9.W 900",
    f"{_SYNTH} -run map_luts:",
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
        brams = yosys.cell_library().with_name("brams_xc4v.txt").read_text()
        (folder / "brams_18k.txt").write_text(brams.replace("cost 257;", "cost 9999;"))
        for file in rtl.files:
            shutil.copy(file, folder)
        names = " ".join(file.name for file in rtl.files)
        yosys.run("\n".join([f"read_verilog top.v {names}", *SCRIPT, "write_json netlist.json\n"]), folder)
        compress(folder / "netlist.json")

    key = cache.digest(yosys.version(), *SCRIPT, wrapper, rtl.digest)
    found: Json = json.loads(gzip.decompress((cache.cached("xc7-flat", key, build) / _NETLIST).read_bytes()))
    carries.give_own_luts(found["modules"][rtl.top])
    shifts.uncascade(found["modules"][rtl.top])
    shifts.unfold_enabled(found["modules"][rtl.top])
    products.prefer_output_registers(found["modules"][rtl.top])
    return found


def cell_counts(core: Json) -> Counter[str]:
    """By type, the cells that a design is sure to need. The LUTs added for carries may share a site."""
    cells = (cell for name, cell in core["cells"].items() if not carries.is_added(name))
    return Counter(cell["type"] for cell in cells if cell["type"] != "$scopeinfo")
