"""The images of an AXI export: a suite for each of its curves, on each kind of engine."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from curvebench import image, operations
from curvebench.compiler import EngineInfo
from curvebench.curves import Curve
from curvebench.errors import MisfitError
from curvebench.programs import ProgramChoice

_SIGNATURES = ("sign", "verify")


@dataclass(frozen=True)
class Stored:
    op: str
    path: str
    array: str
    data: bytes

    @property
    def has_own_curve(self) -> bool:
        return operations.in_image(self.op).curve is not None


@dataclass(frozen=True)
class Suite:
    label: str
    curve: Curve
    engines: list[str]
    """The first has every operation."""
    images: list[Stored]

    @property
    def ops(self) -> list[str]:
        return list(dict.fromkeys(each.op for each in self.images))

    @property
    def keygen(self) -> Stored:
        return next(each for each in self.images if each.op == "keygen")

    @property
    def size(self) -> int:
        """The bytes of a number."""
        return image.parse(self.keygen.data).group.size


def of(descriptions: Sequence[str], curves: Mapping[str, Curve], choice: ProgramChoice) -> list[Suite]:
    """Every curve has the same operations, so that a blocking call always takes the curve loaded last.

    Only the first has those with a curve of their own. Its files and arrays go without its label, and those
    for a curve's first engine without that engine's name.
    """
    engines = {description: EngineInfo.parse(description) for description in descriptions}
    found = {label: _kinds(engines, curve, choice) for label, curve in curves.items()}
    leading = {label: next(iter(kinds.values())) for label, kinds in found.items()}
    # Where one curve has signatures, another that cannot says why, and takes none away.
    for op in (op for op in _SIGNATURES if any(op in images for images in leading.values())):
        for label in (label for label, images in leading.items() if op not in images):
            leading[label][op] = image.make(_first(engines, curves[label]), op, curves[label], choice)
    shared = [op for op in operations.IN_IMAGES if all(op in images for images in leading.values())]
    suites: list[Suite] = []
    for label, curve in curves.items():
        stored = [
            _stored(op, [label] * bool(suites) + [engine] * bool(place), data)
            for place, (engine, images) in enumerate(found[label].items())
            for op, data in images.items()
            if (op in leading[label] and not suites if operations.in_image(op).curve else op in shared)
        ]
        suites.append(Suite(label, curve, list(found[label]), stored))
    return suites


def _stored(op: str, folders: Sequence[str], data: bytes) -> Stored:
    array = re.sub(r"\W", "_", "_".join(["images", op, *folders]))
    return Stored(op, "/".join(["images", *folders, f"{op}.cbi"]), array, data)


def _first(engines: Mapping[str, EngineInfo], curve: Curve) -> str:
    """The first that is wide enough, or else the widest, which then says why."""
    bits = max(curve.p, curve.n).bit_length()
    return max(engines, key=lambda description: min(bits, engines[description].bits))


def _kinds(
    engines: Mapping[str, EngineInfo], curve: Curve, choice: ProgramChoice
) -> dict[str, dict[str, bytes]]:
    """The images by operation, for each engine by name that any fits. The first must at least make keys."""
    first = _first(engines, curve)
    images = image.suite(first, curve, choice)
    if "keygen" not in images:
        images["keygen"] = image.make(first, "keygen", curve, choice)
    kinds = {engines[first].name: images}
    for description in (each for each in engines if each != first):
        with contextlib.suppress(MisfitError):
            kinds[engines[description].name] = image.suite(description, curve, choice)
    return kinds
