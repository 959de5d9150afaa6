"""The curves that have a name: every prime curve that OpenSSL names, and two for pairings."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from curvebench import hextext
from curvebench.curves.checks import PARAMETERS
from curvebench.curves.curve import Curve
from curvebench.errors import Code, CurveBenchError

DEFAULT = "P-256"
OID = re.compile(r"[012](\.\d+){2,}")

_LONGEST_NAME = 40
_COMMON = (
    *("secp160r1", "P-192", "P-224", "P-256", "P-384", "P-521", "secp256k1"),
    *("brainpoolP256r1", "brainpoolP384r1", "brainpoolP512r1"),
)
# Folded names as `ecdsa`, PKCS #11, JOSE and NIST's tools spell them.
_SPELLINGS = {
    r"(\d{3})p": r"p\1",
    r"ansix9p(\w+)": r"secp\1",
    r"p256k|k256": "secp256k1",
    r"bp(\d{3})": r"brainpoolp\1r1",
}
_RFC_7748 = "a Montgomery or Edwards curve"
_OTHER_KINDS = {
    _RFC_7748: re.compile(r"(x|ed|curve|edwards)(25519|448)|1\.3\.101\.11[0-3]"),
    "a curve over a binary field": re.compile(
        r"[bk](163|233|283|409|571)|sect\d{3}[kr]\d|c2[pto]nb\d{3}[vwr]\d"
        r"|wapwsgidmecidwtls(1|3|4|5|10|11)|oakleyec2n[34]"
    ),
}


def names() -> list[str]:
    """The main names of the curves in common use. `named` knows more."""
    return list(_COMMON)


@cache
def every() -> tuple[Curve, ...]:
    """Every curve that has an OID."""
    return tuple(named(name) for name, entry in _table().items() if "oid" in entry)


def for_pairings() -> list[Curve]:
    """The others that `named` knows."""
    return [named(name) for name, entry in _table().items() if "oid" not in entry]


def aliases(name: str) -> tuple[str, ...]:
    """The other names of a standard curve."""
    return tuple(_table()[named(name).name].get("aliases", ()))


def oid(name: str) -> str:
    """The dotted object identifier of one of `every`."""
    return str(_table()[named(name).name]["oid"])


def named(name: str) -> Curve:
    """The standard curve with this name, alias or OID, in any letter case."""
    if curve := _by_folded_name().get(_fold(name)):
        return curve
    kind = _other_kind(name)
    if kind == _RFC_7748:
        raise CurveBenchError(
            Code.UNKNOWN_CURVE,
            f"{name.strip()} is {kind}, and this takes a short Weierstrass curve, such as {DEFAULT}; "
            "use the operations x25519, x448, ed25519-sign and ed25519-verify (--op), which need no curve",
        )
    if kind:
        raise CurveBenchError(
            Code.UNKNOWN_CURVE,
            f"{name.strip()} is {kind}, and the engines take short Weierstrass curves over prime fields, "
            f"such as {DEFAULT}",
        )
    raise CurveBenchError(
        Code.UNKNOWN_CURVE,
        f"unknown curve {hextext.quoted(name)}; the curves are {', '.join(_COMMON)}, "
        f"{', '.join(curve.name for curve in for_pairings())}, "
        "and the other prime curves of `openssl ecparam -list_curves`",
    )


def is_name(text: str) -> bool:
    """Whether the text names a well-known curve, be it one that `named` refuses."""
    if len(text) > _LONGEST_NAME:
        return False
    return _fold(text) in _by_folded_name() or _other_kind(text) is not None


def standard_form(curve: Curve) -> Curve | None:
    """The standard curve with the same parameters."""
    return curve if curve in every() else next(filter(curve.same_as, every()), None)


def _other_kind(name: str) -> str | None:
    return next((kind for kind, pattern in _OTHER_KINDS.items() if pattern.fullmatch(_fold(name))), None)


@lru_cache(maxsize=256)
def _fold(name: str) -> str:
    folded = re.sub(r"^(nist|(urn:)?oid[:.]?)", "", re.sub(r"[\s_\u2010-\u2015\u2212-]", "", name.lower()))
    for pattern, spelling in _SPELLINGS.items():
        if match := re.fullmatch(pattern, folded):
            return match.expand(spelling)
    return folded


@cache
def _by_folded_name() -> dict[str, Curve]:
    return {
        _fold(spelling): Curve(name, *(int(entry[key], 16) for key in PARAMETERS))
        for name, entry in _table().items()
        for spelling in (name, entry.get("oid", name), *entry.get("aliases", ()))
    }


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
