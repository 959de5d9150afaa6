"""The curves that have a name. Their parameters come from the `ecdsa` package."""

from functools import cache
from typing import TYPE_CHECKING

from curvebench import hextext
from curvebench.curves.curve import Curve
from curvebench.errors import CurveBenchError

if TYPE_CHECKING:
    import ecdsa.curves

DEFAULT = "P-256"

_ALIASES: dict[str, tuple[str, ...]] = {
    "secp160r1": ("ansip160r1",),
    "P-192": ("prime192v1", "secp192r1"),
    "P-224": ("secp224r1",),
    "P-256": ("prime256v1", "secp256r1"),
    "P-384": ("secp384r1",),
    "P-521": ("secp521r1",),
    "secp256k1": ("ansip256k1",),
    "brainpoolP256r1": (),
    "brainpoolP384r1": (),
    "brainpoolP512r1": (),
}


def names() -> list[str]:
    """The main name of every standard curve."""
    return list(_ALIASES)


def aliases(name: str) -> tuple[str, ...]:
    """The other names of a standard curve."""
    return _ALIASES[named(name).name]


def named(name: str) -> Curve:
    """The standard curve with this name or alias, in any letter case."""
    for main, others in _ALIASES.items():
        if _fold(name) in map(_fold, (main, *others)):
            return _load(main)
    raise CurveBenchError(
        "unknown-curve", f"unknown curve {hextext.quoted(name)}; the curves are {', '.join(_ALIASES)}"
    )


def _fold(name: str) -> str:
    return name.strip().lower().replace("-", "").replace("_", "").removeprefix("nist").strip()


@cache
def _load(name: str) -> Curve:
    return from_library(name, library_curve(name))


def library_curve(name: str) -> "ecdsa.curves.Curve":
    """The `ecdsa` package's form of a standard curve, which knows its OID."""
    import ecdsa.curves

    return next(each for each in ecdsa.curves.curves if each.openssl_name in (name, *_ALIASES[name]))


def from_library(name: str, curve: "ecdsa.curves.Curve") -> Curve:
    """One of the `ecdsa` package's curves, unchecked. A missing cofactor is taken as the nearest to p / n."""
    equation, generator = curve.curve, curve.generator
    p, n = int(equation.p()), int(curve.order)
    h = int(equation.cofactor() or (p + 1 + n // 2) // n)
    return Curve(
        name, p, int(equation.a()) % p, int(equation.b()), int(generator.x()), int(generator.y()), n, h
    )
