"""The numbers of the format. driver/cb_image.h has the same, and a test compares the two."""

from typing import NamedTuple

from curvebench.operations import IN_IMAGES
from curvebench.programs.blinding import SIGNING_OPERANDS

MAGIC = b"CBIM"
VERSION = 3
MAX_WORDS = 1 << 16
MAX_BITS = 4096
MAX_STEPS = 40
MAX_TAPS = 64
MAX_SEGMENTS = 16
CYCLES_BELOW = 1 << 26
"""So that a job's cycle limit fits its head."""

_KINDS = sorted({operation.image for operation in IN_IMAGES.values() if operation.image})
OPERATIONS = {kind.name: kind.results for kind in _KINDS}
"""With the number of results. The format numbers the names here, and those below, from 0."""
OPERANDS = ("k", "x", "y", "d", "e", "r", "s", "scale", *SIGNING_OPERANDS, "factor", "sign")
STATUSES = ("fault", "out-of-range", "off-curve", "outside-subgroup", "infinity", "zero", "mismatch")
SECTIONS = (
    "description",
    "about",
    "group",
    "instructions",
    "constants",
    "operands",
    "reports",
    "steps",
    "runs",
    "curve",
)


class Header(NamedTuple):
    """A word each."""

    magic: int
    version: int
    words: int
    operation: int
    size: int
    element_bits: int
    shift: int
    last_secret: int
    resident: int
    number_bits: int
    cycles: int
    branch_cycles: int
    case_0_cycles: int
    case_1_cycles: int
    case_2_cycles: int
