"""Coordinate systems that keep whole points. Each works with every method."""

from collections.abc import Callable

from curvebench.curves import Curve
from curvebench.programs.coordinates.affine import Affine
from curvebench.programs.coordinates.base import Coordinates
from curvebench.programs.coordinates.complete import Complete
from curvebench.programs.coordinates.jacobian import Jacobian
from curvebench.programs.coordinates.projective import Projective

FULL_POINT: dict[str, Callable[[Curve], Coordinates]] = {
    "affine": Affine,
    "projective": Projective,
    "jacobian": Jacobian,
    "complete": Complete,
}
