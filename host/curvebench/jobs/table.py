"""How `curvebench run` reads each operation's operands from a row, and writes its results."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from curvebench import operations
from curvebench.curves import Point
from curvebench.curves.montgomery import X448, X25519
from curvebench.errors import Code, CurveBenchError
from curvebench.inputs import Columns
from curvebench.jobs import doubts, messages, okp_rows, operands
from curvebench.jobs.job import Printed, RowReader
from curvebench.jobs.operands import Operand
from curvebench.keys import PrivateKey
from curvebench.keys.key import public_half
from curvebench.ops import field, hashes, points, signatures
from curvebench.ops.batch import Steps


@dataclass(frozen=True)
class RowOperation:
    declared: operations.Operation
    steps: Callable[[RowReader], Steps[Printed]]
    reads: tuple[Operand, ...]
    options: tuple[Operand, ...] = ()
    """Fields that are read too, and that most rows lack."""

    def modulus(self, job: RowReader) -> int:
        return job.modulus if operands.MODULUS in self.reads else self.declared.p or job.curve.p

    @property
    def columns(self) -> Columns:
        return operands.columns(*self.reads)

    @cached_property
    def names(self) -> frozenset[str]:
        """Of every field that it reads, or compares with."""
        known = (operands.CURVE, *self.reads, *self.options, *operands.results(self.declared.name))
        return frozenset(name for operand in known for name in operand.names)

    def __str__(self) -> str:
        each = (", ".join(o.spellings[0]) + (f" (or {o.default})" if o.default else "") for o in self.reads)
        return f"{self.declared.name} reads {'; '.join(each)}"


def _mul(job: RowReader) -> Steps[Printed]:
    point, k = job.point(operands.BASE), job.secret(operands.SCALAR)
    product = yield from points.multiply(job.curve, job.choice_for_secret(job.curve), k, point)
    q = job.row.has("k") and not job.lookup.peek(operands.BASE) and job.lookup.peek(Operand("qx,qy"))
    if q and job.point_in(q) != (product or (0, 0)):
        raise doubts.either(Code.BAD_ROW, q.written, "a wrong result", "the point", "call the point px, py")
    return _printed(product)


def _add(job: RowReader) -> Steps[Printed]:
    first, second = job.point(operands.FIRST), job.point(operands.SECOND)
    return _printed((yield from points.add(job.curve, first, second)))


def _validate(job: RowReader) -> Steps[Printed]:
    return {"valid": (yield from points.validate(job.curve, job.point_to_judge(operands.CANDIDATE)))}


def _keygen(job: RowReader) -> Steps[Printed]:
    key = PrivateKey(job.curve, job.secret(operands.SIGNING_KEY))
    x, y = yield from points.keygen(job.choice_for_secret(job.curve), key)
    return {"x": f"{x:x}", "y": f"{y:x}"}


def _ecdh(job: RowReader) -> Steps[Printed]:
    k, point = job.secret(operands.OWN_KEY), job.point(operands.PEER)
    doubts.own_key(
        job.lookup, operands.PEER, lambda: 0 < k < job.curve.n and public_half(job.curve, k) == point
    )
    x = yield from points.ecdh(job.curve, job.choice_for_secret(job.curve), k, point)
    return {"x": f"{x:x}", "secret": x.to_bytes(job.curve.coordinate_bytes).hex()}


def _sign(job: RowReader) -> Steps[Printed]:
    key = PrivateKey(job.curve, job.secret(operands.SIGNING_KEY))
    hash_name, digest = messages.hashed(job.lookup)
    choice = job.choice_for_secret(job.curve)
    if nonce := job.lookup.peek(operands.NONCE):
        if nonce.layer is not job.row:
            raise CurveBenchError(
                Code.BAD_ROW, "one nonce is given for many rows, which would reveal the key"
            )
        job.notices.remark("signed with the row's own nonce where it has one, and not with RFC 6979's")
        steps = signatures.sign_with(choice, key, digest, job.number(operands.NONCE, job.curve.n))
    else:
        if hash_name is None:
            hash_name = hashes.of_length(len(digest))
            job.notices.default(f"hash {hash_name} for the nonce, by the digest's length")
        steps = signatures.sign(choice, key, hash_name, digest)
    r, s = yield from steps
    return {"r": f"{r:x}", "s": f"{s:x}"}


def _verify(job: RowReader) -> Steps[Printed]:
    point, signature = job.point_to_judge(operands.VERIFYING_KEY), job.signature()
    digest = messages.hashed(job.lookup).digest
    if job.choice.coords or job.choice.method:
        job.notices.remark("verify has its own method: --coords and --method apply only to its fallback")
    return {"valid": (yield from signatures.verify(job.curve, job.choice, point, digest, signature))}


def _field(op: str, job: RowReader) -> Steps[Printed]:
    a, b = job.number(operands.A, job.modulus), job.number(operands.B, job.modulus)
    value = yield from field.compute(op, job.modulus, a, b)
    return {"value": f"{value:x}"}


def _printed(point: Point | None) -> Printed:
    x, y = point or (0, 0)
    return {"x": f"{x:x}", "y": f"{y:x}", "infinity": point is None}


_EXCHANGED = (operands.X_SCALAR, operands.X_PEER)
_SIGNED = (operands.HASH, operands.MESSAGE, operands.DIGEST)
_ED_SIGNED = (operands.ED_PUBLIC, operands.MESSAGE, operands.ED_SIGNATURE)
_OF_FIELD = (operands.A, operands.B, operands.MODULUS)
_ECDSA = (operands.PREHASHED, operands.RANDOMISED)
_EDDSA = (operands.PREHASHED, operands.CONTEXT)

_ALL = (
    RowOperation(operations.MUL, _mul, (operands.SCALAR, operands.BASE)),
    RowOperation(operations.ADD, _add, (operands.FIRST, operands.SECOND)),
    RowOperation(operations.VALIDATE, _validate, (operands.CANDIDATE,)),
    RowOperation(operations.KEYGEN, _keygen, (operands.SIGNING_KEY,)),
    RowOperation(operations.ECDH, _ecdh, (operands.OWN_KEY, operands.PEER)),
    RowOperation(operations.SIGN, _sign, (operands.SIGNING_KEY, *_SIGNED), (*_ECDSA, operands.NONCE)),
    RowOperation(operations.VERIFY, _verify, (operands.VERIFYING_KEY, *_SIGNED, operands.SIGNATURE), _ECDSA),
    RowOperation(operations.X25519, partial(okp_rows.exchange, X25519), _EXCHANGED),
    RowOperation(operations.X448, partial(okp_rows.exchange, X448), _EXCHANGED),
    RowOperation(operations.ED25519_SIGN, okp_rows.sign, (operands.SEED, operands.MESSAGE), _EDDSA),
    RowOperation(operations.ED25519_VERIFY, okp_rows.verify, _ED_SIGNED, _EDDSA),
    *(RowOperation(declared, partial(_field, op), _OF_FIELD) for op, declared in operations.FIELD.items()),
)
OPERATIONS = {each.declared: each for each in _ALL}


def named(name: str) -> RowOperation:
    """The operation that --op names."""
    return OPERATIONS[operations.named(name)]
