"""A row of a job file, read as operands."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property, partial

from curvebench import hextext
from curvebench.curves import Curve, Point
from curvebench.errors import Code, CurveBenchError
from curvebench.inputs import Row
from curvebench.inputs.row import Fields
from curvebench.jobs import doubts, operands, row_curve
from curvebench.jobs.lookup import Found, Lookup
from curvebench.jobs.notices import Notices
from curvebench.jobs.numbers import Numbers
from curvebench.jobs.operands import Operand
from curvebench.keys import PrivateKey, PublicKey, Signature, containers, points, signature
from curvebench.ops.points import INVALID_POINT
from curvebench.programs import ProgramChoice

_PAIR = re.compile(r"""\s*[(\[]?\s*["']?(\w+)["']?\s*,\s*["']?(\w+)["']?\s*[)\]]?\s*""")
_COORDINATES = Operand("x,y wx,wy px,py qx,qy uncompressed compressed")

Printed = dict[str, str | bool]
"""The fields of a row's result."""


@dataclass(frozen=True)
class Settings:
    """What holds for every row."""

    curve: Curve | None
    """--curve, if it was given."""
    choice: ProgramChoice
    notices: Notices
    ignored: Set[str] = frozenset()
    """Folded names. A row is read as if it lacked them."""
    check: bool = False


class RowReader:
    def __init__(self, row: Row, settings: Settings, reads: Sequence[Operand]) -> None:
        self.row = row.without(settings.ignored) if settings.ignored else row
        self.choice, self.notices = settings.choice, settings.notices
        self.lookup = Lookup(self.row, settings.notices)
        self.is_jwk = self.row.has("kty")
        self._option, self._keys = settings.curve, [operand for operand in reads if operand.key]
        self._numbers = Numbers(settings.notices)

    @cached_property
    def curve(self) -> Curve:
        return row_curve.choose(self.lookup, self._option, self._curve_of_key)

    def choice_for_secret(self, curve: Curve | None) -> ProgramChoice:
        """Without a curve, for an operation that has its own."""
        if warning := self.choice.warning(curve):
            self.notices.remark(f"warning: {warning}")
        return self.choice.settled(curve)

    def number(self, operand: Operand, modulus: int) -> int:
        return self.number_in(self.lookup.require(operand), modulus)

    def number_in(self, found: Found, modulus: int | None) -> int:
        return self._numbers.read(found.name, found.value, modulus)

    @cached_property
    def modulus(self) -> int:
        """A field operation's."""
        if found := self.lookup.find(operands.MODULUS):
            return self.number_in(found, None)
        modulus = self.curve.p
        self.notices.default("the curve's p as m")
        return modulus

    @property
    def states_form(self) -> bool:
        """Whether the file says how its signatures are encoded, so that no other reading is plausible."""
        kinds = (str(layer.fields.get("type")).lower() for layer in self.lookup.layers)
        return any(re.fullmatch(operands.STATED_FORMS, kind) for kind in kinds)

    def secret(self, operand: Operand) -> int:
        """A number, or the scalar of a private key."""
        found = self.lookup.require(operand)
        value = self.row.fields if self.is_jwk else found.value
        if containers.is_key(value):
            key = PrivateKey.load(value)  # type: ignore[arg-type]
            key.require_curve(self.curve)
            return key.d
        size = (self.curve.n.bit_length() + 7) // 8
        if hextext.is_base64(value):
            data = hextext.to_bytes_or_base64(found.name, value, lambda data: len(data) == size)
            if len(data) != size:
                raise CurveBenchError(Code.BAD_NUMBER, f"{found.name} is not hex, nor {size} bytes in base64")
            return int.from_bytes(data)
        number = self.number_in(found, self.curve.n)
        if number.bit_length() > self.curve.n.bit_length() + 8 and operand is not operands.SIGNING_KEY:
            doubts.wide_scalar(self.curve, found.name, number)
            self.notices.remark(f"{found.name} is far wider than n in some rows, and was reduced modulo n")
        return number

    def point(self, operand: Operand) -> Point:
        """Two coordinates, or one field with a point or a public key in any form."""
        if self.is_jwk and len(self._keys) == 1:
            return self._decoded("the key", self.row.fields)
        if operand.default and not self.lookup.peek(operand):
            self.notices.default(f"{operand.default} as the point")
            return self.curve.generator
        found = self.lookup.require(operand)
        point = self.point_in(found)
        doubts.byte_order(self.curve, found.written, point)
        return point

    def point_in(self, found: Found) -> Point:
        return self._halves(found, self.curve.p) or self._decoded(found.name, found.value)

    def point_to_judge(self, operand: Operand) -> Point | None:
        """As `point`, but None where the encoding already shows it to be invalid."""
        try:
            return self.point(operand)
        except CurveBenchError as error:
            if error.code not in INVALID_POINT:
                raise
            if error.code == Code.BAD_POINT:
                self.notices.remark(f"a malformed point counts as invalid: {error}")
            return None

    def signature(self) -> Signature | None:
        """`r` and `s`, apart or in one field. None if that field's bytes are no signature."""
        is_empty = self.states_form and self.lookup.is_blank(operands.SIGNATURE)
        decoded = None if is_empty else self.signature_in(self.lookup.require(operands.SIGNATURE))
        if decoded is None:
            self.notices.remark("a malformed signature counts as invalid: it is not DER, nor r and s in full")
        return decoded

    def signature_in(self, found: Found) -> Signature | None:
        if len(found.names) == 1 and isinstance(nested := found.value, Fields):
            found = Found(Row(None, nested), ("r", "s"))
        if halves := self._halves(found, self.curve.n):
            return Signature(*halves)
        data = hextext.to_bytes_or_base64(found.name, found.value, partial(signature.decode, self.curve))
        if not (decoded := signature.decode(self.curve, data)) and not self.states_form:
            doubts.wrapped_signature(self.curve, found.name, data)
        return decoded

    def _decoded(self, name: str, value: object) -> Point:
        if containers.is_key(value):
            key = PublicKey.load(value)  # type: ignore[arg-type]
            key.require_curve(self.curve)
            return key.point
        if not isinstance(value, Fields):
            data = hextext.to_bytes_or_base64(name, value, partial(points.fits, self.curve))
            try:
                return points.decode(self.curve, data)
            except CurveBenchError as error:
                if error.code == Code.BAD_POINT and not points.fits(self.curve, data):
                    doubts.wrapped(Code.BAD_KEY, name, data, 1 + 2 * self.curve.coordinate_bytes)
                raise
        nested = Row(None, value)
        if (its := self._curve_in(value)) and not its.same_as(self.curve):
            raise CurveBenchError(Code.WRONG_CURVE, f"{name} is on curve {its.name}, not {self.curve.name}")
        if nested.has("z") and hextext.to_int("z", nested.value("z")) != 1:
            raise CurveBenchError(Code.BAD_ROW, f"{name} has a z that is not 1; give affine coordinates")
        if not (found := Lookup(nested, self.notices).peek(_COORDINATES)):
            raise CurveBenchError(Code.MISSING_FIELD, f"{name} holds no x and y")
        return self.point_in(found)

    def _halves(self, found: Found, modulus: int) -> tuple[int, int] | None:
        """Two numbers, if they are given as two fields, a list, or "(x, y)"."""
        if len(found.names) == 2:
            halves = [(name, found.layer.value(name)) for name in found.names]
        else:
            value = found.value
            if isinstance(value, str) and (pair := _PAIR.fullmatch(value)):
                value = list(pair.groups())
            if not (isinstance(value, list) and len(value) == 2):
                return None
            halves = [(found.name, half) for half in value]
        first, second = (self._numbers.read(name, half, modulus) for name, half in halves)
        return first, second

    def _curve_of_key(self) -> Curve | None:
        for operand in self._keys:
            found = self.lookup.peek(operand)
            value = found.layer.fields.get(found.name) if found else None
            if containers.is_key(value):
                return (containers.private if operand.key == "private" else containers.public)(value).curve
            if isinstance(value, Fields) and (curve := self._curve_in(value)):
                return curve
        return None

    def _curve_in(self, fields: Fields) -> Curve | None:
        name = fields.get("curve")
        return row_curve.named(name, self._option) if isinstance(name, str) else None
