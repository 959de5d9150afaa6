"""Scalar multiplication methods, and the ladders that bring their own coordinates."""

from collections.abc import Callable

from curvebench.curves import Curve
from curvebench.programs.methods import coz, hamburg
from curvebench.programs.methods.ladder import Steps

LADDERS: dict[str, dict[str, Callable[[Curve], Steps]]] = {
    "coz": {
        "Algorithm 3": coz.Algorithm3,
        "Algorithm 3, rewritten": coz.Rewritten,
        "Algorithm 4": coz.Algorithm4,
        "Table 2": coz.Table2,
    },
    "hamburg": {"11 products": hamburg.Hamburg, "11 products, short chain": hamburg.ShortChain},
}
