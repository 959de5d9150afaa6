"""The Python API. Every result comes out of an engine, and every refusal is a `CurveBenchError`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Self, TypeVar

from curvebench import curves, inputs, rtl
from curvebench.curves import Curve, Point
from curvebench.device import Device
from curvebench.errors import CurveBenchError
from curvebench.keys import PrivateKey, PublicKey, Signature
from curvebench.ops import batch, field, points, signatures
from curvebench.programs import ProgramChoice

T = TypeVar("T")


def load_curve(name_or_path: str | Path) -> Curve:
    """A standard curve by name, or a user's curve from a file, checked."""
    return inputs.read_curve(str(name_or_path))


class Accelerator:
    """An engine or a cluster, running until `close` or the end of its `with` block. Not thread-safe.

    Points and field elements are on `curve`. Keys bring their own curve.
    """

    curve: Curve
    cycles: int
    """The hardware's count for the last operation that succeeded."""

    def __init__(
        self,
        engine: str | None = None,
        *,
        cluster: str | None = None,
        curve: str | Path | Curve = curves.DEFAULT,
        coords: str | None = None,
        method: str | None = None,
        randomise: bool = False,
        link_command: str | None = None,
    ) -> None:
        given = sum(name is not None for name in (engine, cluster))
        if given > 1 or not (given or link_command):
            raise CurveBenchError("usage", "give one of engine and cluster, or a link_command")
        self.curve = curve if isinstance(curve, Curve) else load_curve(curve)
        self.cycles = 0
        self._choice = ProgramChoice(coords, method, randomise)
        design = (
            rtl.engine(engine) if engine is not None else None if cluster is None else rtl.cluster(cluster)
        )
        self._resources = ExitStack()
        self._device: Device | None = self._resources.enter_context(
            Device.open(design, link_command=link_command)
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._device = None
        self._resources.close()

    def multiply(self, k: int, point: Point) -> Point | None:
        """k * point, or None for infinity."""
        return self._run(points.multiply(self.curve, self._choice, k, point), self.curve.p)

    def add(self, first: Point, second: Point) -> Point | None:
        """first + second, or None for infinity."""
        return self._run(points.add(self.curve, first, second), self.curve.p)

    def validate(self, point: Point | None) -> bool:
        """Whether the point is in range, on the curve, and of order n."""
        return self._run(points.validate(self.curve, point), self.curve.p)

    def public_key(self, key: PrivateKey) -> PublicKey:
        """d * G."""
        point = self._run(points.multiply(key.curve, self._choice, key.d, key.curve.generator), key.curve.p)
        assert point is not None  # 0 < d < n
        return PublicKey(key.curve, point)

    def ecdh(self, key: PrivateKey, peer: PublicKey) -> bytes:
        """The shared x coordinate, padded to the length of p as OpenSSL pads it."""
        peer.require_curve(key.curve)
        x = self._run(points.ecdh(key.curve, self._choice, key.d, peer.point), key.curve.p)
        return x.to_bytes(key.curve.coordinate_bytes)

    def sign(self, key: PrivateKey, message: bytes, hash: str = "SHA-256") -> Signature:
        """The ECDSA signature, with the nonce of RFC 6979."""
        return self._run(signatures.sign(self._choice, key, hash, message), key.curve.p)

    def verify(self, key: PublicKey, message: bytes, signature: Signature, hash: str = "SHA-256") -> bool:
        """False for a bad point as well as for a bad signature."""
        steps = signatures.verify(key.curve, self._choice, key.point, hash, message, signature)
        return self._run(steps, key.curve.p)

    def field_mul(self, a: int, b: int, m: int | None = None) -> int:
        """a * b modulo m, which is the curve's p unless given."""
        return self._field("mul", a, b, m)

    def field_add(self, a: int, b: int, m: int | None = None) -> int:
        """a + b modulo m."""
        return self._field("add", a, b, m)

    def field_sub(self, a: int, b: int, m: int | None = None) -> int:
        """a - b modulo m."""
        return self._field("sub", a, b, m)

    def field_div(self, a: int, b: int, m: int | None = None) -> int:
        """a divided by b, modulo m."""
        return self._field("div", a, b, m)

    def _field(self, op: str, a: int, b: int, m: int | None) -> int:
        modulus = self.curve.p if m is None else m
        return self._run(field.compute(op, modulus, a, b), modulus)

    def _run(self, steps: batch.Steps[T], modulus: int) -> T:
        if self._device is None:
            raise CurveBenchError("usage", "the accelerator is closed")
        (result,) = batch.run(self._device, [batch.Request(steps, modulus)])
        if isinstance(result, CurveBenchError):
            raise result
        self.cycles = result.cycles
        return result.value
