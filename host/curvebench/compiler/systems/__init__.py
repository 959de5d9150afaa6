"""The host's models of the field units, by the name in their self-description."""

from collections.abc import Callable
from functools import lru_cache

from curvebench.compiler.engine import EngineInfo
from curvebench.compiler.systems.base import NumberSystem
from curvebench.compiler.systems.binary import Binary
from curvebench.compiler.systems.declared import Declared
from curvebench.compiler.systems.rns import Rns
from curvebench.compiler.systems.words import Words
from curvebench.errors import Code, CurveBenchError

_SYSTEMS: dict[str, Callable[[EngineInfo, int], NumberSystem]] = {
    "binary": Binary,
    "rns": Rns,
    "words": Words,
}


@lru_cache(maxsize=64)
def number_system(engine: EngineInfo, modulus: int) -> NumberSystem:
    if engine.system not in _SYSTEMS:
        raise CurveBenchError(Code.PROTOCOL, f"{engine.name} has an unknown number system, {engine.system!r}")
    engine.require_modulus(modulus)
    if engine.plugin and engine.plugin.product_bound:
        return Declared(engine, modulus, engine.plugin.product_bound)
    return _SYSTEMS[engine.system](engine, modulus)
