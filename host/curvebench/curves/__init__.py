"""Short Weierstrass curves over prime fields: the standard ones by name, and users' own."""

from curvebench.curves.checks import from_parameters
from curvebench.curves.curve import Curve, Point
from curvebench.curves.standard import DEFAULT, aliases, named, names

__all__ = ["DEFAULT", "Curve", "Point", "aliases", "from_parameters", "named", "names"]
