"""A row of a job file, read as operands."""

from dataclasses import dataclass
from functools import cached_property

from curvebench import curves
from curvebench.curves import Curve, Point, sec1
from curvebench.errors import CurveBenchError
from curvebench.inputs import Row
from curvebench.keys import PrivateKey, PublicKey, Signature
from curvebench.ops.points import INVALID_POINT
from curvebench.programs import ProgramChoice


@dataclass(frozen=True)
class Job:
    row: Row
    default_curve: Curve
    choice: ProgramChoice

    @cached_property
    def curve(self) -> Curve:
        """A row names its curve. It cannot give a path: a job file must not make us read other files."""
        if not self.row.has("curve"):
            return self.default_curve
        name = self.row.text("curve")
        try:
            return curves.named(name)
        except CurveBenchError:
            if name.casefold() == self.default_curve.name.casefold():
                return self.default_curve
            raise

    def secret(self, name: str) -> int:
        """The named scalar, or else that of the PEM private key in `key`."""
        if self.row.has(name) or not self._is_pem("key"):
            return self.row.number(name)
        key = PrivateKey.load(self.row.text("key"))
        key.require_curve(self.curve)
        return key.d

    def point(self, x: str, y: str) -> Point:
        """The named coordinates, or else `point`: SEC 1 in hex, or a PEM public key."""
        if self.row.has(x) or self.row.has(y) or not self.row.has("point"):
            return self.row.number(x), self.row.number(y)
        if not self._is_pem("point"):
            return sec1.decode_point(self.curve, self.row.octets("point"))
        key = PublicKey.load(self.row.text("point"))
        key.require_curve(self.curve)
        return key.point

    def point_to_judge(self, x: str, y: str) -> Point | None:
        """As `point`, but None where the encoding already shows it to be invalid."""
        try:
            return self.point(x, y)
        except CurveBenchError as error:
            if error.code not in INVALID_POINT:
                raise
            return None

    def signature(self) -> Signature | None:
        """`r` and `s`, or else the DER in `signature`; None if that is not DER."""
        if self.row.has("r") or self.row.has("s") or not self.row.has("signature"):
            return Signature(self.row.number("r"), self.row.number("s"))
        der = self.row.octets("signature")
        try:
            return Signature.from_der(der)
        except CurveBenchError:
            return None

    def _is_pem(self, name: str) -> bool:
        value = self.row.fields.get(name)
        return isinstance(value, str) and "-----BEGIN" in value
