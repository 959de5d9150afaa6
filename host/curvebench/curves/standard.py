"""The curves that have a name. Their parameters come from the `ecdsa` package."""

from functools import cache

from curvebench import hextext
from curvebench.curves.curve import Curve
from curvebench.errors import CurveBenchError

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
    import ecdsa.curves

    known = next(each for each in ecdsa.curves.curves if each.openssl_name in (name, *_ALIASES[name]))
    equation, generator = known.curve, known.generator
    numbers = equation.p(), equation.a() % equation.p(), equation.b(), generator.x(), generator.y()
    p, a, b, gx, gy = map(int, numbers)
    return Curve(name, p, a, b, gx, gy, int(known.order), int(equation.cofactor()))
