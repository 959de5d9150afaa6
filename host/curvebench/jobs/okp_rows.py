"""Rows for X25519, X448 and Ed25519. Their operands are byte strings, and never numbers."""

import re
from collections.abc import Callable

from curvebench import hextext
from curvebench.curves import edwards
from curvebench.curves.montgomery import Montgomery
from curvebench.errors import Code, CurveBenchError
from curvebench.inputs import Row
from curvebench.inputs.row import Fields
from curvebench.jobs import doubts, operands
from curvebench.jobs.job import Printed, RowReader
from curvebench.jobs.lookup import Lookup
from curvebench.jobs.operands import Operand
from curvebench.keys import containers, okp, okp_forms
from curvebench.ops import eddsa, xdh
from curvebench.ops.batch import Steps

_CURVE_NAMES = {
    "X25519": re.compile(r"(x|curve)?25519|13101110"),
    "X448": re.compile(r"(x|curve)?448|13101111"),
    "Ed25519": re.compile(r"(ed|edwards|curve)?25519|13101112"),
}


def exchange(curve: Montgomery, job: RowReader) -> Steps[Printed]:
    _require_curve(job, curve.name)
    k = _key(job, operands.X_SCALAR, okp.private_bytes, curve.name)
    u = _key(job, operands.X_PEER, okp.public_bytes, curve.name)
    doubts.own_key(job.lookup, operands.X_PEER, lambda: okp_forms.named(curve.name).public_half(k) == u)
    peer = job.lookup.require(operands.X_PEER)
    doubts.reversed_string(peer.name, peer.value, u)
    return {"secret": (yield from xdh.exchange(curve, job.choice_for_secret(None), k, u)).hex()}


def sign(job: RowReader) -> Steps[Printed]:
    _require_plain_ed25519(job)
    seed = _key(job, operands.SEED, okp.private_bytes, edwards.NAME)
    # Under any other name than `seed`, the 32 bytes may be the scalar that a seed expands to.
    if not job.lookup.peek(Operand("seed")) and job.lookup.peek(operands.ED_PUBLIC_HALF):
        half = _key(job, operands.ED_PUBLIC_HALF, okp.public_bytes, edwards.NAME)
        if okp_forms.named(edwards.NAME).public_half(seed) != half:
            advice = "it does not give the row's public key, and only a seed is read"
            raise doubts.either(Code.BAD_KEY, "the private key", "another seed", "an expanded scalar", advice)
    public, signature = yield from eddsa.sign(
        job.choice_for_secret(None), seed, job.lookup.octets(operands.MESSAGE)
    )
    return {"public": public.hex(), "signature": signature.hex()}


def verify(job: RowReader) -> Steps[Printed]:
    _require_plain_ed25519(job)
    message = job.lookup.octets(operands.MESSAGE)
    signature = job.lookup.octets(operands.ED_SIGNATURE, lambda name, text: okp.spelled(name, text, 64))
    public = _key(job, operands.ED_PUBLIC, _public, edwards.NAME)
    for noun, data, size in (("signature", signature, 2 * edwards.SIZE), ("key", public, edwards.SIZE)):
        if not job.states_form:
            doubts.wrapped(Code(f"bad-{noun}"), f"the {noun}", data, size)
        if len(data) != size:
            job.notices.remark(f"a malformed {noun} counts as invalid: it has {len(data)} bytes, not {size}")
    return {"valid": (yield from eddsa.verify(public, message, signature))}


def _public(curve: str, name: str, value: object) -> bytes:
    """Of any length."""
    return value if isinstance(value, bytes) else okp.public_bytes(curve, name, value)


def _key(job: RowReader, operand: Operand, read: Callable[[str, str, object], bytes], curve: str) -> bytes:
    if job.is_jwk and operand is not operands.X_PEER:
        return read(curve, "the key", job.row.fields)
    found = job.lookup.require(operand)
    if isinstance(nested := found.value, Fields) and not containers.is_key(nested):
        found = Lookup(Row(None, nested), job.notices).require(operand)
    value, size = found.value, okp_forms.named(curve).size
    if not containers.is_key(value):
        value = okp.spelled(found.name, value, size, 2 * size)
    return read(curve, found.name, value)


def _require_curve(job: RowReader, curve: str) -> None:
    found = job.lookup.find(operands.CURVE)
    name = found.layer.text(found.name) if found else curve
    if not _CURVE_NAMES[curve].fullmatch(re.sub(r"[\W_]", "", name.lower())):
        raise CurveBenchError(
            Code.WRONG_CURVE, f"the row is on curve {hextext.quoted(name)}, and not on {curve}"
        )


def _require_plain_ed25519(job: RowReader) -> None:
    """Ed25519ctx and Ed25519ph sign other bytes, so to ignore their fields would give wrong answers."""
    _require_curve(job, edwards.NAME)
    prehash = job.lookup.find(operands.PREHASHED)
    titled = any(name.lower().endswith(("ph", "ctx")) for row in job.row.layers() for name, _ in row.mentions)
    if job.lookup.find(operands.CONTEXT) or (prehash and prehash.flag) or titled:
        raise CurveBenchError(
            Code.BAD_ROW, "a context (Ed25519ctx) and a prehash (Ed25519ph) are not supported"
        )
