"""Which of the C driver's files go into an export."""

import re
from pathlib import Path

from curvebench import paths

_CORE = ("curvebench.h", "state.h", "layout.h", "cb_*.[ch]")
AXI = "axi*.[ch]"
BENCHMARK = "benchmark/*.[ch]"


def files(extra: str) -> dict[str, Path]:
    """The core, and `AXI` or `BENCHMARK`, by their paths in the export."""
    found = (file for pattern in (*_CORE, extra) for file in sorted((paths.ROOT / "driver").glob(pattern)))
    return {file.relative_to(paths.ROOT).as_posix(): file for file in found}


def with_room_for(images: int) -> dict[str, str]:
    """The public header, with a default for `CB_MAX_IMAGES` that holds so many."""
    path = "driver/curvebench.h"
    text = (paths.ROOT / path).read_text()
    return {
        path: re.sub(r"(?<=#define CB_MAX_IMAGES )\d+", lambda found: str(max(int(found[0]), images)), text)
    }
