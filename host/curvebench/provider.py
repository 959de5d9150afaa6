"""The OpenSSL provider's sources for a design: `provider/`, and the programs that it is built with."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from curvebench import image, paths
from curvebench.curves import Curve, standard
from curvebench.errors import MisfitError
from curvebench.image import c_source
from curvebench.programs import ProgramChoice

_ABILITIES = {"g": "CAN_GENERATE", "x": "CAN_EXCHANGE", "s": "CAN_SIGN", "v": "CAN_VERIFY"}
_ON_EC = {"keygen": "g", "ecdh": "x", "sign": "s", "verify": "v"}
_ON_OWN_CURVE = {
    "X25519": {"x25519": "gx"},
    "ED25519": {"ed25519-keygen": "g", "ed25519-sign": "s", "ed25519-verify": "v"},
}
_OWN_BYTES = 32
_COMMAND_LINK = "driver/benchmark/command_link.[ch]"


@dataclass(frozen=True)
class Offer:
    """What the cluster does on one curve."""

    name: str
    oid: str
    key_type: str
    coordinate_bytes: int
    abilities: dict[str, str]
    """By operation, their letters in `_ABILITIES`."""
    images: list[bytes]

    @property
    def letters(self) -> str:
        return "".join(self.abilities.values())


def offers(descriptions: Sequence[str], curves: Iterable[Curve], choice: ProgramChoice) -> list[Offer]:
    """For the engines that describe themselves so. A curve that the provider cannot serve is left out."""
    named = dict.fromkeys(filter(None, map(_served, curves)))
    found = [
        Offer(curve.name, standard.oid(curve.name), "KEY_EC", curve.coordinate_bytes, *made)
        for curve in named
        for made in [_programs(descriptions, _ON_EC, curve, choice)]
    ]
    unused = standard.named(standard.DEFAULT)
    for name, wanted in _ON_OWN_CURVE.items():
        found.append(
            Offer(name, "", f"KEY_{name}", _OWN_BYTES, *_programs(descriptions, wanted, unused, choice))
        )
    return [offer for offer in found if offer.images]


def files(offered: Sequence[Offer]) -> dict[str, str]:
    """By their paths in an export, which must also have the driver's core."""
    own = (file for file in sorted((paths.ROOT / "provider").rglob("*")) if file.is_file())
    copied = [*own, *sorted(paths.ROOT.glob(_COMMAND_LINK))]
    return {
        **{file.relative_to(paths.ROOT).as_posix(): file.read_text() for file in copied},
        "provider/programs.c": _source(offered),
        "provider/curves.txt": "".join(f"{offer.name}:{offer.letters}\n" for offer in offered),
    }


def _served(curve: Curve) -> Curve | None:
    """OpenSSL knows a curve by its name, and has rules of its own for a cofactor."""
    known = standard.standard_form(curve)
    return known if known and not known.may_have_cofactor else None


def _programs(
    descriptions: Sequence[str], wanted: dict[str, str], curve: Curve, choice: ProgramChoice
) -> tuple[dict[str, str], list[bytes]]:
    abilities: dict[str, str] = {}
    images: list[bytes] = []
    for op, letters in wanted.items():
        # An Ed25519 signature takes the program for keys too.
        if op != "ed25519-sign" or abilities:
            with contextlib.suppress(MisfitError):
                images += image.for_each(descriptions, op, curve, choice).values()
                abilities[op] = letters
    return abilities, images


def _source(offered: Sequence[Offer]) -> str:
    arrays = curves = programs = ""
    for i, offer in enumerate(offered):
        can = " | ".join(_ABILITIES[letter] for letter in offer.letters)
        sizes = f"{image.parse(offer.images[0]).group.size}, {offer.coordinate_bytes}"
        curves += f'    {{"{offer.name}", "{offer.oid}", {offer.key_type}, {sizes}, {can}}},\n'
        for j, data in enumerate(offer.images):
            arrays += f"static {c_source.array(f'image_{i}_{j}', data)}"
            programs += f"    {{image_{i}_{j}, sizeof image_{i}_{j}}},\n"
    return (
        f'// Written by `curvebench export`.\n#include "programs.h"\n\n{arrays}\n'
        f"const curve curves[] = {{\n{curves}    {{0}},\n}};\n\n"
        f"const program programs[] = {{\n{programs}    {{0}},\n}};\n"
    )
