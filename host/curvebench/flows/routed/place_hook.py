"""nextpnr runs this in its own Python, after it packs. Its placer then finds nothing left to place."""

import json
from typing import Any

ctx: Any

BELS = "bels.json"

if "ctx" in globals():
    with open(BELS) as file:
        for name, bel in json.load(file).items():
            ctx.bindBel(bel, ctx.cells[name], globals()["STRENGTH_USER"])  # noqa: F821
