"""A curve is its parameters, whatever a result calls it."""

from functools import cache

from curvebench import curves, hextext
from curvebench.bench.models import BenchRequest, CurveParameters
from curvebench.cache import digest
from curvebench.curves.checks import PARAMETERS
from curvebench.errors import CurveBenchError
from curvebench.operations import MEASURED

_OWN_CURVES = {op.curve: digest("own", op.curve)[:12] for op in MEASURED.values() if op.curve}


def curve_hash(request: BenchRequest) -> str | None:
    """What the database keeps. Unlike a name, it stays right when a curve becomes a standard one."""
    if request.kind == "multiplier":
        return None
    if request.op in MEASURED and (own := MEASURED[request.op].curve):
        return _OWN_CURVES[own]
    curve = curves.DEFAULT if request.curve is None else request.curve
    try:
        return _hash(_parameters(curve))
    except CurveBenchError:
        # A curve that this version cannot read equals only its own spelling.
        return digest("unread", curve if isinstance(curve, str) else curve.model_dump_json())[:12]


def hash_of(curve: curves.Curve, op: str = "mul") -> str:
    """Of the operation's own curve, if it has one."""
    if own := MEASURED[op].curve:
        return _OWN_CURVES[own]
    return _hash(tuple(getattr(curve, key) for key in PARAMETERS))


@cache
def curve_id(hashed: str | None) -> str | None:
    """The name of the standard curve with this hash, or else "custom-" and the hash."""
    if hashed is None:
        return None
    standard = (name for name in curves.names() if _hash(_parameters(name)) == hashed)
    own = (name for name, its in _OWN_CURVES.items() if its == hashed)
    return next(own, None) or next(standard, f"custom-{hashed}")


def _parameters(curve: str | CurveParameters) -> tuple[int, ...]:
    if isinstance(curve, str):
        return tuple(getattr(curves.named(curve), key) for key in PARAMETERS)
    numbers = [hextext.to_int(key, getattr(curve, key), signed=key in ("a", "b")) for key in PARAMETERS]
    return tuple(number + numbers[0] if number < 0 else number for number in numbers)


def _hash(parameters: tuple[int, ...]) -> str:
    return digest(*(f"{number:x}" for number in parameters))[:12]
