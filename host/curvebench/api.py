"""The Python API. Every result comes out of an engine, and every refusal is a `CurveBenchError`."""

import os
import warnings
from contextlib import ExitStack
from functools import partial
from types import EllipsisType
from typing import Self, TypeVar

from curvebench import curves, hextext, rtl
from curvebench.curves import Curve, Point, edwards
from curvebench.curves.montgomery import X448, X25519, Montgomery
from curvebench.device import Device
from curvebench.errors import Code, CurveBenchError
from curvebench.keys import (
    OkpPrivateKey,
    OkpPublicKey,
    PrivateKey,
    PublicKey,
    Signature,
    arguments,
    containers,
    okp,
)
from curvebench.keys import points as point_forms
from curvebench.keys import signature as signature_forms
from curvebench.keys.arguments import CurveLike, Octets
from curvebench.keys.key import KeyData
from curvebench.ops import batch, eddsa, field, hashes, points, signatures, xdh
from curvebench.programs import ProgramChoice

T = TypeVar("T")
Data = Octets | os.PathLike[str]
PointLike = Point | PublicKey | KeyData


def load_curve(name_or_path: CurveLike) -> Curve:
    """A standard curve by name or OID, or a user's curve from a file, checked."""
    return arguments.curve(name_or_path)


class Accelerator:
    """An engine or a cluster, running until `close` or the end of its `with` block. Not thread-safe.

    Points and field elements are on `curve`. Keys bring their own curve. Secrets are protected unless
    `protect` is False. Where the method or the curve rules that out, None warns, and True refuses.
    """

    curve: Curve
    cycles: int
    """The hardware's count for the last operation that succeeded."""
    fallback: bool
    """Whether that operation's single program did not fit, so that it ran as several jobs."""

    def __init__(
        self,
        engine: str | None = None,
        *,
        cluster: str | None = None,
        curve: CurveLike = curves.DEFAULT,
        coords: str | None = None,
        method: str | None = None,
        randomise: bool = False,
        protect: bool | None = None,
        link_command: str | None = None,
    ) -> None:
        options = {"engine": engine, "cluster": cluster, "coords": coords, "method": method}
        for name, option in (options | {"link_command": link_command}).items():
            if option is not None:
                arguments.text(name, option)
        given = sum(name is not None for name in (engine, cluster))
        if given > 1 or not (given or link_command):
            raise CurveBenchError(Code.USAGE, "give one of engine and cluster, or a link_command")
        self.curve = load_curve(curve)
        self.cycles, self.fallback = 0, False
        self._choice = ProgramChoice(coords, method, randomise, protect=protect)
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

    def multiply(self, k: int | PrivateKey, point: PointLike) -> Point | None:
        """k * point, or None for infinity."""
        if isinstance(k, PrivateKey):
            k.require_curve(self.curve)
            k = k.d
        steps = points.multiply(
            self.curve, self._for_secret(self.curve), arguments.integer("k", k), self._point(point)
        )
        return self._run(steps, self.curve.p)

    def add(self, first: PointLike, second: PointLike) -> Point | None:
        """first + second, or None for infinity."""
        return self._run(points.add(self.curve, self._point(first), self._point(second)), self.curve.p)

    def validate(self, point: PointLike | None) -> bool:
        """Whether the point is in range, on the curve, and of order n."""
        key = _public_to_judge(point, self.curve)
        return self._run(points.validate(key.curve, key.point), key.curve.p)

    def public_key(self, key: PrivateKey | KeyData) -> PublicKey:
        """d * G."""
        key = _private(key)
        return PublicKey(key.curve, self._run(points.keygen(self._for_secret(key.curve), key), key.curve.p))

    def ecdh(self, key: PrivateKey | KeyData, peer: PointLike) -> bytes:
        """The shared x coordinate, padded to the length of p as OpenSSL pads it."""
        key = _private(key)
        peer = _public(peer, key.curve)
        peer.require_curve(key.curve)
        x = self._run(points.ecdh(key.curve, self._for_secret(key.curve), key.d, peer.point), key.curve.p)
        return x.to_bytes(key.curve.coordinate_bytes)

    def sign(
        self,
        key: PrivateKey | KeyData,
        message: Data | None = None,
        hash: str | EllipsisType = ...,
        *,
        digest: Octets | None = None,
    ) -> Signature:
        """The ECDSA signature of a message or its digest, with the nonce of RFC 6979.

        The hash is SHA-256 for a message, and goes by the length for a digest, unless given.
        """
        key = _private(key)
        name, digest = _hashed(message, hash, digest)
        name = name or hashes.of_length(len(digest))
        if not self._choice.constant_time:
            warnings.warn(signatures.VARIABLE_TIME, stacklevel=2)
        return self._run(signatures.sign(self._for_secret(key.curve), key, name, digest), key.curve.p)

    def verify(
        self,
        key: PointLike,
        message: Data | None = None,
        signature: tuple[int, int] | Data | EllipsisType = ...,
        hash: str | EllipsisType = ...,
        *,
        digest: Octets | None = None,
    ) -> bool:
        """False for a bad point as well as for a bad signature."""
        if signature is ...:
            raise CurveBenchError(Code.USAGE, "give the signature; beside a digest, as signature=")
        _, digest = _hashed(message, hash, digest)
        public = _public_to_judge(key, self.curve)
        curve = public.curve
        steps = signatures.verify(curve, self._choice, public.point, digest, _signature(signature, curve))
        return self._run(steps, curve.p)

    def okp_public_key(self, key: OkpPrivateKey | KeyData) -> OkpPublicKey:
        """The public half of an X25519, X448 or Ed25519 key."""
        key = key if isinstance(key, OkpPrivateKey) else OkpPrivateKey.load(key)
        for curve in (X25519, X448):
            if key.curve == curve.name:
                return OkpPublicKey(key.curve, self._exchange(curve, key, curve.base))
        return OkpPublicKey(
            key.curve, self._run(eddsa.public_key(self._for_secret(None), key.raw), edwards.P)
        )

    def x25519(self, key: OkpPrivateKey | KeyData, peer: OkpPublicKey | KeyData) -> bytes:
        """The shared secret of RFC 7748. Either key may be its 32 raw bytes."""
        return self._exchange(X25519, key, peer)

    def x448(self, key: OkpPrivateKey | KeyData, peer: OkpPublicKey | KeyData) -> bytes:
        """As `x25519`, with 56 bytes."""
        return self._exchange(X448, key, peer)

    def ed25519_sign(self, key: OkpPrivateKey | KeyData, message: Data) -> bytes:
        """The signature of RFC 8032. The key may be its seed of 32 bytes."""
        seed = okp.private_bytes(edwards.NAME, "key", key)
        return self._run(
            eddsa.sign(self._for_secret(None), seed, arguments.octets("message", message)), edwards.P
        )[1]

    def ed25519_verify(self, key: OkpPublicKey | KeyData, message: Data, signature: Data | str) -> bool:
        """False for a bad key as well as for a bad signature."""
        if isinstance(signature, str):
            signature = okp.spelled("signature", signature, 2 * edwards.SIZE)
        signed = arguments.octets("message", message), arguments.octets("signature", signature)
        try:
            public = okp.public_bytes(edwards.NAME, "key", key)
        except CurveBenchError as error:
            if error.code != Code.WRONG_LENGTH:
                raise
            public = b""
        return self._run(eddsa.verify(public, *signed), edwards.P)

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

    def _for_secret(self, curve: Curve | None) -> ProgramChoice:
        if warning := self._choice.warning(curve):
            warnings.warn(warning, stacklevel=3)
        return self._choice.settled(curve)

    def _exchange(self, curve: Montgomery, key: object, peer: object) -> bytes:
        k, u = okp.private_bytes(curve.name, "key", key), okp.public_bytes(curve.name, "peer", peer)
        return self._run(xdh.exchange(curve, self._for_secret(None), k, u), curve.p)

    def _field(self, op: str, a: int, b: int, m: int | None) -> int:
        modulus = self.curve.p if m is None else arguments.integer("m", m)
        a, b = arguments.integer("a", a), arguments.integer("b", b)
        return self._run(field.compute(op, modulus, a, b), modulus)

    def _point(self, value: object) -> Point:
        key = _public(value, self.curve)
        key.require_curve(self.curve)
        return key.point

    def _run(self, steps: batch.Steps[T], modulus: int) -> T:
        if self._device is None:
            raise CurveBenchError(Code.USAGE, "the accelerator is closed")
        (result,) = batch.run(self._device, [batch.Request(steps, modulus)])
        if isinstance(result, CurveBenchError):
            raise result
        self.cycles, self.fallback = result.cycles, result.fallback
        return result.value


def _private(value: PrivateKey | KeyData) -> PrivateKey:
    if isinstance(value, int | PublicKey):
        raise arguments.wrong_type("key", "a PrivateKey", value)
    return value if isinstance(value, PrivateKey) else PrivateKey.load(value)


def _public(value: object, curve: Curve) -> PublicKey:
    """A key as it is, or a point that does not name its curve on `curve`."""
    if isinstance(value, PublicKey):
        return value
    if value is None:
        raise CurveBenchError(Code.BAD_POINT, "the point is the point at infinity")
    if isinstance(value, tuple | list):
        return PublicKey(curve, arguments.pair("a point", value))
    if isinstance(value, int | PrivateKey):
        raise arguments.wrong_type("a point", "a pair of ints or a PublicKey", value)
    data = arguments.file_or_value(value)
    if isinstance(data, str) and not containers.is_key(data):
        data = hextext.hex_or_base64(data, partial(point_forms.fits, curve)) or data
    if isinstance(data, bytes) and not containers.is_key(data):
        return PublicKey.from_sec1(curve, data)
    return PublicKey.load(data)  # type: ignore[arg-type]


def _public_to_judge(value: object, curve: Curve) -> PublicKey:
    """A point whose encoding already shows it to be invalid becomes (p, p), which is out of range."""
    try:
        return _public(value, curve)
    except CurveBenchError as error:
        if error.code not in points.INVALID_POINT:
            raise
        return PublicKey(curve, (curve.p, curve.p))


def _signature(value: object, curve: Curve) -> Signature | None:
    if isinstance(value, tuple | list):
        return Signature(*arguments.pair("signature", value))
    if isinstance(value, str):
        value = hextext.to_bytes_or_base64("signature", value, partial(signature_forms.decode, curve))
    return None if value is None else signature_forms.decode(curve, arguments.octets("signature", value))


def _hashed(message: object, hash: object, digest: object) -> tuple[str | None, bytes]:
    """The hash's name, if it is known, and the digest."""
    name = None if hash is ... else _hash_name(hash)
    if digest is None:
        name = "SHA-256" if name is None else name
        return name, hashes.digest(name, arguments.octets("message", message))
    if message is not None:
        raise CurveBenchError(Code.USAGE, "give a message or a digest, not both")
    octets = arguments.octets("digest", digest)
    if not octets:
        raise CurveBenchError(Code.USAGE, "the digest is empty")
    if name is not None and len(octets) != (size := len(hashes.digest(name, b""))):
        raise CurveBenchError(Code.USAGE, f"the digest has {len(octets)} bytes, and one of {name} has {size}")
    return name, octets


def _hash_name(value: object) -> str:
    """A name, or a hash of `hashlib` or `cryptography`."""
    name = getattr(value, "name", None) or getattr(value, "__name__", value)
    return arguments.text("hash", name).removeprefix("openssl_")
