"""A program as a file, from which this package and the C driver both run it: see docs/image.md."""

from curvebench.image.making import for_each, make, suite
from curvebench.image.model import Image
from curvebench.image.reading import parse, read

__all__ = ["Image", "for_each", "make", "parse", "read", "suite"]
