"""A plug-in's lane as Yosys writes it out again: one module, whose every `reg` is a register."""

import re
from dataclasses import replace
from pathlib import Path

from curvebench import cache
from curvebench.flows import yosys
from curvebench.progress import Progress
from curvebench.rtl import Rtl, binding, plugged
from curvebench.rtl.wrappers import ANY_LANE

REGISTER = re.compile(r"^ *reg (?:signed )?(?:\[.*?\] )?(\w+)", re.MULTILINE)

# No step may merge or drop a register that has a use. A memory becomes a register for each word.
_SCRIPT = (
    f"hierarchy -top {ANY_LANE}; proc; flatten; memory_collect; memory_map; opt_clean\n"
    "write_verilog -noattr plain.v"
)
_ESCAPED = re.compile(r"\\(\S+) ")


def within(design: Rtl, progress: Progress) -> Rtl:
    """The design with that module in place of the plug-in's files, if it has any."""
    if not (lane := design.plugin):
        return design
    sources = plugged.copies(lane) | {plugged.ADAPTER: plugged.adapter(lane)}

    def write(folder: Path) -> None:
        progress(f"Finding the registers of {lane.name}", None)
        for name, text in sources.items():
            (folder / name).write_text(text, encoding="utf-8")
        yosys.run(f"{yosys.reading(sources)}\n{_SCRIPT}\n", folder)

    folder = cache.cached("plain-lane", cache.digest(yosys.version(), _SCRIPT, *sources.values()), write)
    text = (folder / "plain.v").read_text()
    # Names such as lane.cells[3] become plain ones, which a number keeps apart.
    numbers = {name: number for number, name in enumerate(dict.fromkeys(_ESCAPED.findall(text)))}
    text = _ESCAPED.sub(
        lambda name: "_".join([*re.findall(r"[^\W_]+", name[1]), f"n{numbers[name[1]]} "]), text
    )
    others = (file for file in design.files if file.name not in sources)
    return replace(design, files=(binding.stored(plugged.ADAPTER, text), *others))
