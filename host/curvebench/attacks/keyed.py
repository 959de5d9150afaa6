"""The jobs of each secret operation, on a fixed key or on a random one."""

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from curvebench import operations, programs
from curvebench.bench.cases import xdh_oracle
from curvebench.bench.workload import operands
from curvebench.curves import Curve, edwards, montgomery, reference
from curvebench.errors import Code, CurveBenchError
from curvebench.ops import eddsa
from curvebench.programs import ProgramChoice, Task, xdh
from curvebench.programs import eddsa as eddsa_jobs


class Job(NamedTuple):
    name: str
    """Empty if the operation has no other."""
    task: Task
    expected: Callable[[tuple[int, ...]], bool]
    """Whether these are its outputs."""


Maker = Callable[[random.Random, random.Random], list[Job]]
"""From the sources of a key and of a nonce."""


def maker(op: str, curve: Curve, choice: ProgramChoice, rng: random.Random) -> Maker:
    """Every operand that is no secret is drawn here, once, so both classes have the same."""
    operation = operations.measured(op)
    if not operation.secret:
        secret = operations.listed(name for name, each in operations.MEASURED.items() if each.secret)
        raise CurveBenchError(Code.USAGE, f"{operation.name} has no secret to leak: choose from {secret}")
    return _MAKERS[operation](curve, choice, rng)


def _on_a_point(task: Callable[..., Task], curve: Curve, choice: ProgramChoice, rng: random.Random) -> Maker:
    point = operands(curve, rng)[1]

    def jobs(keys: random.Random, _nonces: random.Random) -> list[Job]:
        k = keys.randrange(1, curve.n)
        return [Job("", task(curve, choice, k, *point), lambda xy: xy == reference.multiply(curve, k, point))]

    return jobs


def _keygen(curve: Curve, choice: ProgramChoice, _rng: random.Random) -> Maker:
    def jobs(keys: random.Random, _nonces: random.Random) -> list[Job]:
        d = keys.randrange(1, curve.n)
        task = programs.keygen(curve, choice, d)
        return [Job("", task, lambda xy: xy == reference.multiply(curve, d, curve.generator))]

    return jobs


def _sign(curve: Curve, choice: ProgramChoice, rng: random.Random) -> Maker:
    n = curve.n
    e = rng.randrange(n)

    def jobs(keys: random.Random, nonces: random.Random) -> list[Job]:
        d, k = keys.randrange(1, n), nonces.randrange(1, n)

        def expected(signature: tuple[int, ...]) -> bool:
            x, _ = reference.multiply(curve, k, curve.generator) or (0, 0)
            return signature == (x % n, (e + x * d) * pow(k, -1, n) % n)

        return [Job("", programs.sign(curve, choice, e, d, k), expected)]

    return jobs


def _xdh(own: montgomery.Montgomery, _curve: Curve, choice: ProgramChoice, rng: random.Random) -> Maker:
    u = rng.randbytes(own.size)

    def jobs(keys: random.Random, _nonces: random.Random) -> list[Job]:
        k = keys.randbytes(own.size)
        task = xdh.exchange(own, choice, own.clamp(k), own.decode(u))
        return [Job("", task, lambda secret: secret == (int.from_bytes(xdh_oracle(own, k, u), "little"),))]

    return jobs


def _ed25519_sign(_curve: Curve, choice: ProgramChoice, rng: random.Random) -> Maker:
    """The nonce follows from the key and the message."""
    message = rng.randbytes(edwards.SIZE)

    def jobs(keys: random.Random, _nonces: random.Random) -> list[Job]:
        seed = keys.randbytes(edwards.SIZE)
        key = Ed25519PrivateKey.from_private_bytes(seed)
        public, signature = key.public_key().public_bytes_raw(), key.sign(message)
        commitment, s = signature[: edwards.SIZE], int.from_bytes(signature[edwards.SIZE :], "little")
        a, r = eddsa.scalars(seed, message)
        response = eddsa_jobs.response(choice, r, eddsa.hashed(commitment, public, message), a)
        return [
            Job("A", eddsa_jobs.multiply_base(choice, a), partial(_encodes_as, public)),
            Job("R", eddsa_jobs.multiply_base(choice, r), partial(_encodes_as, commitment)),
            Job("S", response, lambda given: given == (s,)),
        ]

    return jobs


def _encodes_as(encoded: bytes, point: tuple[int, ...]) -> bool:
    x, y = point
    return edwards.encode((x, y)) == encoded


_MAKERS: dict[operations.Operation, Callable[[Curve, ProgramChoice, random.Random], Maker]] = {
    operations.MUL: partial(_on_a_point, programs.multiply),
    operations.KEYGEN: _keygen,
    operations.ECDH: partial(_on_a_point, programs.ecdh),
    operations.SIGN: _sign,
    operations.X25519: partial(_xdh, montgomery.X25519),
    operations.X448: partial(_xdh, montgomery.X448),
    operations.ED25519_SIGN: _ed25519_sign,
}
