"""Everything that an engine can be asked to compute, as tasks."""

from curvebench.curves import Curve
from curvebench.programs import blinding, ecdsa, fixed_base, modular, points, scalar
from curvebench.programs.choice import COORDS, METHODS, ProgramChoice
from curvebench.programs.kernel import Kernel
from curvebench.programs.task import Task

__all__ = [
    "COORDS",
    "METHODS",
    "ProgramChoice",
    "Task",
    "add",
    "congruent",
    "ecdh",
    "field",
    "keygen",
    "multiply",
    "sign",
    "signature",
    "validate",
    "verifier_scalars",
    "verify",
]


def multiply(curve: Curve, choice: ProgramChoice, k: int, x: int, y: int) -> Task:
    """k * (x, y), for a point of order n. Status: "off-curve", "infinity", "fault"."""
    kernel = Kernel(curve.p, curve.name, scalar.candidates, (curve, choice, False))
    return Task.placing(kernel, "x y", choice.scale(curve.p), x=x, y=y, scalar=k % curve.n)


def ecdh(curve: Curve, choice: ProgramChoice, k: int, x: int, y: int) -> Task:
    """`multiply` for any two numbers. Further status: "out-of-range", "outside-subgroup"."""
    kernel = Kernel(curve.p, curve.name, scalar.candidates, (curve, choice, True))
    return Task.placing(kernel, "x y", choice.scale(curve.p), x=x, y=y, scalar=k % curve.n)


def keygen(curve: Curve, choice: ProgramChoice, d: int, *, ranged: bool = True) -> Task:
    """d * G. Status: "infinity" for d = 0; if `ranged`, "out-of-range" for n or more, which gives zeros.

    A protected d never enters the engine as it is, so its range is the host's to check.
    """
    ranged = ranged and not choice.protect
    kernel = Kernel(curve.p, curve.name, fixed_base.candidates, (curve, choice, ranged))
    return Task.placing(kernel, "k" * ranged, choice.scale(curve.p), k=d, scalar=d % curve.n)


def sign(curve: Curve, choice: ProgramChoice, e: int, d: int, k: int) -> Task:
    """ECDSA's r and s. Status: "out-of-range" for d or k, which gives zeros; "zero" if r or s is 0."""
    kernel = Kernel(curve.p, curve.name, ecdsa.signers, (curve, choice))
    scale, numbers = choice.scale(curve.p), {"e": e, "d": d, "k": k}
    if choice.protect:
        masked = blinding.signing_operands(curve.n, e, d, k, choice.rng)
        numbers = dict(zip(blinding.SIGNING_OPERANDS, masked, strict=True))
    return Task.placing(kernel, " ".join([*numbers] * 2), scale, **numbers, scalar=k % curve.n)


def verify(curve: Curve, e: int, r: int, s: int, qx: int, qy: int) -> Task:
    """Status, none if valid: "out-of-range", "off-curve", "outside-subgroup", "infinity", "mismatch".

    It returns its five numbers, for `verdicts.agree`.
    """
    kernel = Kernel(curve.n, "the group order", ecdsa.verifiers, (curve,))
    return Task.placing(kernel, "e r s x y", (), e=e, r=r, s=s, x=qx, y=qy)


def add(curve: Curve, px: int, py: int, qx: int, qy: int) -> Task:
    """The sum of any two points of the curve, with the status of `multiply`."""
    return Task(Kernel.of(curve.p, curve.name, points.add, curve), (px, py, qx, qy))


def validate(curve: Curve, x: int, y: int) -> Task:
    """Status: "off-curve", "outside-subgroup". It returns x and y, for `verdicts.agree`."""
    return Task.placing(Kernel.of(curve.p, curve.name, points.validate, curve), "x y", (), x=x, y=y)


def field(op: str, m: int, a: int, b: int) -> Task:
    """a * b, a + b, a - b or a / b modulo an odd m. Status: "no-inverse"."""
    return Task(Kernel.of(m, "the modulus", modular.field, op), (a, b))


def signature(n: int, x: int, k: int, e: int, d: int) -> Task:
    """ECDSA's r = x and s = (e + r * d) / k, modulo n. Status: "zero"."""
    return Task(Kernel.of(n, "the group order", modular.signature), (x, e, d, k, (x + e + d + k) % n))


def verifier_scalars(n: int, e: int, r: int, s: int) -> Task:
    """ECDSA's e / s and r / s, modulo n."""
    return Task(Kernel.of(n, "the group order", modular.verifier_scalars), (e, r, s))


def congruent(n: int, x: int, r: int) -> Task:
    """Status: "equal", if x = r modulo n."""
    return Task(Kernel.of(n, "the group order", modular.congruent), (x, r))
