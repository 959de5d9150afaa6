"""The operations, each declared once: its names, its results, and which settings bear on it.

The layers above attach behaviour to these: `jobs.table` reads a row, and `bench.cases` draws operands.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from curvebench import hextext
from curvebench.curves import edwards, montgomery
from curvebench.errors import Code, CurveBenchError


class ImageKind(NamedTuple):
    """How an image names the operation that it holds: see docs/image.md."""

    number: int
    name: str
    results: int


@dataclass(frozen=True)
class Operation:
    name: str
    """As `--op` takes it, and as results store it."""
    title: str
    """What one of them is called in full, as in "protected ECDSA signature"."""
    unit: str
    """And in a rate, where it takes an s: "signatures/s"."""
    prints: tuple[str, ...]
    noun: str | None = None
    """Its name in the table that `bench` prints, where that is not `unit`."""
    secret: bool = False
    """Whether it handles a secret, and so can be randomised and protected."""
    programmable: bool = False
    """Whether its coordinates and method can be chosen."""
    fixed_base: bool = False
    """Whether it multiplies the generator, by a comb unless its program is chosen."""
    modulo_n: bool = False
    """Whether it needs arithmetic modulo its curve's n as well as p."""
    curve: str | None = None
    p: int = 0
    """Its own curve and that curve's prime, if it takes no other."""
    measured: bool = True
    """Whether `bench` takes it."""
    image: ImageKind | None = None

    @property
    def bits(self) -> int:
        """The width of its own curve, or 0."""
        return self.p.bit_length()


_POINT, _VALID = ("x", "y", "infinity"), ("valid",)
_XDH = ImageKind(6, "xdh", 1)

MUL = Operation(
    "mul",
    "scalar multiplication",
    unit="op",
    noun="k*P",
    prints=_POINT,
    secret=True,
    programmable=True,
    image=ImageKind(0, "mul", 2),
)
ADD = Operation("add", "point addition", unit="addition", prints=_POINT)
VALIDATE = Operation(
    "validate", "point validation", unit="validation", prints=_VALID, image=ImageKind(5, "validate", 2)
)
KEYGEN = Operation(
    "keygen",
    "key generation",
    unit="key",
    noun="key pair",
    prints=("x", "y"),
    secret=True,
    programmable=True,
    fixed_base=True,
    image=ImageKind(1, "keygen", 2),
)
ECDH = Operation(
    "ecdh",
    "ECDH exchange",
    unit="exchange",
    prints=("x", "secret"),
    secret=True,
    programmable=True,
    image=ImageKind(2, "ecdh", 2),
)
SIGN = Operation(
    "sign",
    "ECDSA signature",
    unit="signature",
    prints=("r", "s"),
    secret=True,
    programmable=True,
    fixed_base=True,
    modulo_n=True,
    image=ImageKind(3, "sign", 2),
)
VERIFY = Operation(
    "verify",
    "ECDSA verification",
    unit="verification",
    prints=_VALID,
    modulo_n=True,
    image=ImageKind(4, "verify", 5),
)
X25519 = Operation(
    "x25519",
    "X25519 exchange",
    unit="exchange",
    prints=("secret",),
    secret=True,
    curve="Curve25519",
    p=montgomery.X25519.p,
    image=_XDH,
)
X448 = Operation(
    "x448",
    "X448 exchange",
    unit="exchange",
    prints=("secret",),
    secret=True,
    curve="Curve448",
    p=montgomery.X448.p,
    image=_XDH,
)
ED25519_SIGN = Operation(
    "ed25519-sign",
    "Ed25519 signature",
    unit="signature",
    prints=("public", "signature"),
    secret=True,
    curve="Edwards25519",
    p=edwards.P,
    image=ImageKind(8, "ed25519-sign", 1),
)
ED25519_VERIFY = Operation(
    "ed25519-verify",
    "Ed25519 verification",
    unit="verification",
    prints=_VALID,
    curve="Edwards25519",
    p=edwards.P,
    image=ImageKind(9, "ed25519-verify", 4),
)
ED25519_KEYGEN = replace(
    ED25519_SIGN,
    name="ed25519-keygen",
    title="Ed25519 key generation",
    unit="key",
    prints=("public",),
    image=ImageKind(7, "ed25519-keygen", 2),
)
"""Only an image holds it: k times the base point, of which a signature takes two."""
FIELD = {
    op: Operation(f"field-{op}", f"field {noun}", unit=noun, prints=("value",), measured=False)
    for op, noun in {
        "mul": "multiplication",
        "add": "addition",
        "sub": "subtraction",
        "div": "division",
    }.items()
}
"""By the name of their arithmetic."""

_ON_POINTS = (MUL, ADD, VALIDATE, KEYGEN, ECDH, SIGN, VERIFY, X25519, X448, ED25519_SIGN, ED25519_VERIFY)
ALL = {operation.name: operation for operation in (*_ON_POINTS, *FIELD.values())}
MEASURED = {name: operation for name, operation in ALL.items() if operation.measured}
IN_IMAGES = {each.name: each for each in (*_ON_POINTS, ED25519_KEYGEN) if each.image}


def named(name: str) -> Operation:
    return _among(ALL, name, "unknown op {}; the ops are")


def measured(name: str) -> Operation:
    return _among(MEASURED, name, "cannot measure the op {}; choose from")


def in_image(name: str) -> Operation:
    return _among(IN_IMAGES, name, "no image holds {}: choose from")


def listed(names: Iterable[str]) -> str:
    """As in "mul, add or sign"."""
    *others, last = names
    return f"{', '.join(others)} or {last}"


def _among(known: Mapping[str, Operation], name: str, refusal: str) -> Operation:
    if operation := known.get(name.strip().lower()):
        return operation
    raise CurveBenchError(Code.UNKNOWN_OP, f"{refusal.format(hextext.quoted(name))} {', '.join(known)}")
