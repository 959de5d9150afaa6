"""Everything that an engine can be asked to compute, as tasks."""

import secrets

from curvebench.compiler import EngineInfo, Microprogram
from curvebench.curves import Curve
from curvebench.programs import modular, points, scalar
from curvebench.programs.choice import COORDS, METHODS, ProgramChoice
from curvebench.programs.task import Kernel, Task

__all__ = [
    "COORDS",
    "METHODS",
    "ProgramChoice",
    "Task",
    "add",
    "congruent",
    "field",
    "multiplication",
    "multiply",
    "signature",
    "validate",
    "verifier_scalars",
]


def multiplication(curve: Curve, choice: ProgramChoice, engine: EngineInfo) -> Microprogram:
    """The program that `multiply` runs on an engine."""
    return multiply(curve, choice, 1, curve.gx, curve.gy).kernel.compile(engine)


def multiply(curve: Curve, choice: ProgramChoice, k: int, x: int, y: int) -> Task:
    """k * (x, y), for a point of order n. Status: "off-curve", "infinity", "fault"."""
    blinding = (1 + secrets.randbelow(curve.p - 1),) if choice.randomise else ()
    kernel = Kernel(curve.p, curve.name, scalar.candidates, (curve, choice))
    return Task(kernel, (x, y, *blinding), k % curve.n)


def add(curve: Curve, px: int, py: int, qx: int, qy: int) -> Task:
    """The sum of any two points of the curve, with the status of `multiply`."""
    return Task(Kernel.of(curve.p, curve.name, points.add, curve), (px, py, qx, qy))


def validate(curve: Curve, x: int, y: int) -> Task:
    """Status: "off-curve", "outside-subgroup"."""
    return Task(Kernel.of(curve.p, curve.name, points.validate, curve), (x, y))


def field(op: str, m: int, a: int, b: int) -> Task:
    """a * b, a + b, a - b or a / b modulo an odd m. Status: "no-inverse"."""
    return Task(Kernel.of(m, "the modulus", modular.field, op), (a, b))


def signature(n: int, x: int, k: int, e: int, d: int) -> Task:
    """ECDSA's r = x and s = (e + r * d) / k, modulo n."""
    return Task(Kernel.of(n, "the group order", modular.signature), (x, k, e, d))


def verifier_scalars(n: int, e: int, r: int, s: int) -> Task:
    """ECDSA's e / s and r / s, modulo n."""
    return Task(Kernel.of(n, "the group order", modular.verifier_scalars), (e, r, s))


def congruent(n: int, x: int, r: int) -> Task:
    """Status: "equal", if x = r modulo n."""
    return Task(Kernel.of(n, "the group order", modular.congruent), (x, r))
