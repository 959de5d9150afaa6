"""The names by which a lane lists the moduli that it accepts."""

import re
from collections.abc import Sequence
from functools import cache

from curvebench import curves
from curvebench.curves import montgomery, standard
from curvebench.errors import Code, CurveBenchError, MisfitError

_ORDER = ":n"
_HEX = re.compile(r"0x[0-9a-f]{1,200}")
_CURVE25519 = "Curve25519"


def canonical(text: str) -> str:
    """The one spelling of a curve's p, of its n (`P-256:n`), or of a number in hex."""
    folded = text.strip().lower()
    if _HEX.fullmatch(folded):
        return _names().get(int(folded, 16), hex(int(folded, 16)))
    if folded == _CURVE25519.lower():
        return _CURVE25519
    name = folded.removesuffix(_ORDER)
    if not standard.is_name(name):
        raise CurveBenchError(Code.UNKNOWN_CURVE, f"{text[:70]!r} is not a curve, <curve>{_ORDER} or 0x<hex>")
    return curves.named(name).name + folded.removeprefix(name)


def value(name: str) -> int:
    """Of a canonical name."""
    if _HEX.fullmatch(name):
        return int(name, 16)
    if name == _CURVE25519:
        return montgomery.X25519.p
    curve = curves.named(name.removesuffix(_ORDER))
    return curve.n if name.endswith(_ORDER) else curve.p


def describe(modulus: int) -> str:
    name = _names().get(modulus)
    if name is None:
        return hex(modulus)
    return f"the n of {name.removesuffix(_ORDER)}" if name.endswith(_ORDER) else f"the p of {name}"


def require(design: str, accepted: Sequence[str] | None, modulus: int, subject: str = "this") -> None:
    """Refuses a modulus that is not listed. A lane without a list accepts all."""
    if accepted is not None and modulus not in map(value, accepted):
        own = " and ".join(describe(value(name)) for name in accepted)
        raise MisfitError(
            Code.UNSUPPORTED_MODULUS,
            f"{design} multiplies only modulo {own}, and {subject} needs {describe(modulus)}",
        )


@cache
def _names() -> dict[int, str]:
    """Curves may share a prime, and then the commonest names it."""
    known = [*standard.for_pairings(), *standard.every(), *map(curves.named, curves.names())]
    orders = {curve.n: curve.name + _ORDER for curve in known}
    return orders | {curve.p: curve.name for curve in known} | {montgomery.X25519.p: _CURVE25519}
