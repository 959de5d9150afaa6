"""The files that say what an export is."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from importlib import metadata

from curvebench import paths, revision
from curvebench.export import ports
from curvebench.rtl import Rtl


def files(name: str, verilog: Rtl, protected: Mapping[str, bool] | None = None) -> dict[str, str]:
    """`protected` is by the path of each image that handles a secret."""
    summary = {
        "design": name,
        "top": verilog.top,
        "files": [f"verilog/{file.name}" for file in verilog.files],
        "verilog_hash": verilog.digest,
        "curvebench": metadata.version("curvebench"),
        "commit": revision.commit(paths.ROOT),
        "ports": [asdict(port) for port in ports.of(verilog)],
        "descriptions": [json.loads(description) for description in verilog.descriptions],
        **({"protected": protected} if protected else {}),
    }
    return {
        "design.json": json.dumps(summary, indent=1) + "\n",
        "LICENSE": (paths.ROOT / "LICENSE").read_text(),
    }
