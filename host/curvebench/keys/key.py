"""Private keys (PKCS #8, or SEC 1's ECPrivateKey) and public keys (SubjectPublicKeyInfo)."""

import secrets
from dataclasses import dataclass, field
from typing import Self

from ecdsa import der

from curvebench.curves import Curve, Point, sec1
from curvebench.errors import CurveBenchError
from curvebench.keys import encoding


@dataclass(frozen=True)
class _Key:
    curve: Curve

    def require_curve(self, curve: Curve) -> None:
        """Refuse to use the key on any curve but its own."""
        if not curve.same_as(self.curve):
            raise CurveBenchError("wrong-curve", f"the key is on curve {self.curve.name}, not {curve.name}")


@dataclass(frozen=True)
class PrivateKey(_Key):
    """A scalar d in 1..n-1. Its repr leaves d out."""

    d: int = field(repr=False)

    def __post_init__(self) -> None:
        if not 0 < self.d < self.curve.n:
            raise CurveBenchError("out-of-range", "the private key d is out of range: not in 1..n-1")

    @classmethod
    def generate(cls, curve: Curve) -> Self:
        """A new key, from the operating system's random source."""
        return cls(curve, 1 + secrets.randbelow(curve.n - 1))

    @classmethod
    def load(cls, data: bytes | str) -> Self:
        """An unencrypted key in PEM or DER."""
        with encoding.malformed_as("bad-key", "the key is damaged, or is not an unencrypted EC private key"):
            rest = _after_version(encoding.unarmour(data, "PRIVATE KEY"))
            curve = None
            if der.is_sequence(rest):  # PKCS #8 wraps the ECPrivateKey.
                curve, rest = encoding.remove_algorithm(rest)
                rest = _after_version(der.remove_octet_string(rest)[0])
            scalar, rest = der.remove_octet_string(rest)
            if rest.startswith(b"\xa0"):  # The ECPrivateKey's own parameters.
                inner = encoding.decode_curve(der.remove_constructed(rest)[1])
                if curve and not curve.same_as(inner):
                    raise CurveBenchError("bad-key", "the key names two different curves")
                curve = inner
        if curve is None:
            raise CurveBenchError("bad-key", "the key does not name its curve")
        return cls(curve, int.from_bytes(scalar))

    def to_der(self) -> bytes:
        """Unencrypted PKCS #8."""
        scalar = self.d.to_bytes((self.curve.n.bit_length() + 7) // 8)
        inner = der.encode_sequence(der.encode_integer(1), der.encode_octet_string(scalar))
        algorithm = encoding.encode_algorithm(self.curve)
        return bytes(der.encode_sequence(der.encode_integer(0), algorithm, der.encode_octet_string(inner)))

    def to_pem(self) -> str:
        return encoding.armour(self.to_der(), "PRIVATE KEY")


@dataclass(frozen=True)
class PublicKey(_Key):
    """A point, which the engine checks whenever it is used."""

    point: Point

    @classmethod
    def load(cls, data: bytes | str) -> Self:
        """A key in PEM or DER. Its point may be compressed."""
        with encoding.malformed_as("bad-key", "the key is damaged, or is not an EC public key"):
            curve, rest = encoding.remove_algorithm(
                der.remove_sequence(encoding.unarmour(data, "PUBLIC KEY"))[0]
            )
            point, _ = der.remove_bitstring(rest, 0)
        return cls.from_sec1(curve, point)

    @classmethod
    def from_sec1(cls, curve: Curve, data: bytes) -> Self:
        return cls(curve, sec1.decode_point(curve, data))

    def to_sec1(self, *, compressed: bool = False) -> bytes:
        return sec1.encode_point(self.curve, self.point, compressed=compressed)

    def to_der(self) -> bytes:
        point = der.encode_bitstring(self.to_sec1(), 0)
        return bytes(der.encode_sequence(encoding.encode_algorithm(self.curve), point))

    def to_pem(self) -> str:
        return encoding.armour(self.to_der(), "PUBLIC KEY")


def _after_version(data: bytes) -> bytes:
    """The contents of a sequence that starts with a version number."""
    return bytes(der.remove_integer(der.remove_sequence(data)[0])[1])
