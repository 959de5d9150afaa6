"""The numbers of the format. driver/cb_image.h has the same, and a test compares the two.

An image is at most 65,536 words of 32 bits, little-endian: a `Header`, the ten `SECTIONS`, and the link's
CRC of all that. A longer number is several words, low word first. The first three words and the CRC will be
the same in every version. Each section is its number of words, and then those words. Text is UTF-8, padded
with zero bytes.

- Description: the engine's JSON self-description. The image runs only on an engine that gives the same, and
  readers take the shape from it.
- About: JSON for people, with `protection` (`on` or `off`), the coordinates, the method and the variant.
- Group: p, n and 0, each in ceil(size / 4) words. For xdh: p, the cofactor, and the base point's u. For
  Ed25519: p, the order L, and 2^512 modulo L.
- Instructions: two words each, from address 0.
- Constants: up to 16 segments, each its count of elements, its alignment, and the elements in the engine's
  own number system. The instructions name them as if each stood as high as its alignment allows, below the
  one before. A host may move them.
- Operands: a word for each input of a job, which is its place in `OPERANDS`. 7 is a random scale from 1 to
  p - 1. 8, 9 and 10 are e, d and k modulo n, all times one random factor from 1 to n - 1. A protected
  ed25519-sign has two random factors, one for d and one for e: k is times both, and `factor` is their
  product. Unprotected, `factor` is 0.
- Reports: three words each, which are a place in `STATUSES`, a flag, and the flag's value at which that
  status holds.
- Steps and Runs: the recoding, below.
- Curve: its name, by which a job of the C driver asks for it.

The recoding's scalar is k modulo n, or in xdh the clamped k. ed25519-verify has two: s and e. Steps derive
a few numbers from it. There are at most 40. Each is a code, its operands a, b and c as far as it has them,
and a value. An operand is the index of an earlier step. A constant's value has `number_bits` bits. Any
other is one word, and 0 where it is not used. Every result is unsigned, modulo 2^number_bits.

    0 Constant   the value                      7 Shift         a >> value
    1 Scalar     the job's; value 1: its second 8 Less, 9 Equal 1 if a < b, or if a = b; else 0
    2 Random     `value` random bits            10 Select       b if a is odd, else c
    3 Add, 4 Subtract, 5 Multiply, 6 And        of a and b

Runs then make each digit from a constant and some bits of those numbers. A run gives `rounds` times `size`
digits, and all the runs together at most the engine's `digits`. Its words are:

- `rounds`.
- 0; or in a variable run, 1 more than a step's index: there are then no more rounds than that number has
  bits. Only double-add has one.
- 1 if it is masked.
- `size`, the digits of a round.
- The number of taps, up to 64.
- For each digit of a round, the value from which it starts.
- For each tap, five words: a step's index, `mask`, `bit`, a signed `stride`, and `place`.

In round i, a tap XORs digit `place` with `mask` if bit `bit + i * stride` of its number is set. In a masked
run, each digit then gets a new random byte, which is XORed into both of its bytes.

A ladder on 256 bits, for example, swaps where two neighbouring bits differ. That is one run of 256 rounds,
with two taps of mask 0x20 and stride -1, at bits 256 and 255 of the padded scalar. A program writes it as
`changes(k, 256, 0x20)`: see compiler/terms.py and compiler/recoding.py.
"""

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
    """The image's, with the CRC."""
    operation: int
    size: int
    """The bytes of the larger of p and n."""
    element_bits: int
    shift: int
    """How many bits left an input or an output is shifted in its element."""
    last_secret: int
    """The highest register that a job writes."""
    resident: int
    """How many of the constants are entries of tables."""
    number_bits: int
    """Of the recoding's numbers: a multiple of 32, up to 4,096."""
    cycles: int
    """A job's. Its limit is twice this and `branch_cycles`, rounded up to a power of two."""
    branch_cycles: int
    """To add if the job ends with its highest flag set."""
    case_0_cycles: int
    """These three are to add for each digit of a variable run whose bits 7 and 6 are 0, 1 or 2."""
    case_1_cycles: int
    case_2_cycles: int
