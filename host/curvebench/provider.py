"""The OpenSSL provider's sources for a design: `provider/`, and the programs that it is built with."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from curvebench import image, operations, paths
from curvebench.curves import Curve, montgomery, standard
from curvebench.errors import MisfitError
from curvebench.programs import ProgramChoice

_ABILITIES = {"g": "CAN_GENERATE", "x": "CAN_EXCHANGE", "s": "CAN_SIGN", "v": "CAN_VERIFY"}
_ON_EC = {"keygen": "g", "ecdh": "x", "sign": "s", "verify": "v"}
_ON_X25519 = {operations.X25519.name: "gx"}
_COMMAND_LINK = "driver/benchmark/command_link.[ch]"
_BYTES_A_LINE = 32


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
    kinds = list(dict.fromkeys(descriptions))
    named = dict.fromkeys(filter(None, map(_served, curves)))
    found = [
        Offer(curve.name, standard.oid(curve.name), "KEY_EC", curve.coordinate_bytes, *made)
        for curve in named
        for made in [_programs(kinds, _ON_EC, curve, choice)]
    ]
    any_curve = standard.named(standard.DEFAULT)
    x25519 = _programs(kinds, _ON_X25519, any_curve, choice)
    found.append(Offer("X25519", "", "KEY_X25519", montgomery.X25519.size, *x25519))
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
    kinds: Sequence[str], wanted: dict[str, str], curve: Curve, choice: ProgramChoice
) -> tuple[dict[str, str], list[bytes]]:
    abilities, images = {}, []
    for op, letters in wanted.items():
        for description in kinds:
            try:
                images.append(image.make(description, op, curve, choice))
            except MisfitError:
                continue
            abilities[op] = letters
            break
    return abilities, images


def _source(offered: Sequence[Offer]) -> str:
    arrays = curves = programs = ""
    for i, offer in enumerate(offered):
        can = " | ".join(_ABILITIES[letter] for letter in offer.letters)
        sizes = f"{image.parse(offer.images[0]).group.size}, {offer.coordinate_bytes}"
        curves += f'    {{"{offer.name}", "{offer.oid}", {offer.key_type}, {sizes}, {can}}},\n'
        for j, data in enumerate(offer.images):
            lines = (data[at : at + _BYTES_A_LINE] for at in range(0, len(data), _BYTES_A_LINE))
            body = "".join(f"    {','.join(map(str, line))},\n" for line in lines)
            arrays += f"static const uint8_t image_{i}_{j}[] = {{\n{body}}};\n"
            programs += f"    {{&curves[{i}], image_{i}_{j}, sizeof image_{i}_{j}}},\n"
    return (
        f'// Written by `curvebench export`.\n#include "programs.h"\n\n{arrays}\n'
        f"const curve curves[] = {{\n{curves}    {{0}},\n}};\n\n"
        f"const program programs[] = {{\n{programs}    {{0}},\n}};\n"
    )
