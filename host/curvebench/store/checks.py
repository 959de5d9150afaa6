"""What no measurement can yield. An import that holds it is refused."""

import math
from typing import Any

from curvebench.bench.figures import rates
from curvebench.bench.models import Result
from curvebench.flows import FLOWS
from curvebench.operations import MEASURED
from curvebench.store.hardware_checks import impossible

_POSITIVE = ("cycles", "interval", "fmax_mhz", "logic_fmax_mhz", "engines", "lanes", "bits")
_SYNTHESISED = ("luts", "ffs", "dsps", "brams", "fmax_mhz")
_RESTS_ON = {
    "latency_us": "cycles and fmax_mhz",
    "ops_per_s": "interval and fmax_mhz",
    "ops_per_s_per_klut": "interval, fmax_mhz and luts",
    "ops_per_s_per_dsp": "interval, fmax_mhz and dsps",
}
# A step of a path may gain time from the clock's skew, and a share of wall-clock time is a difference.
_MAY_BE_NEGATIVE = ("seed", "hold_slack_ns", "critical_path", "host_share", "link_share")
_MOST_CONTEXTS = 4
_LARGEST = 2**63
_TOLERANCE = 1e-6
_LONGEST_ECHO = 60


def out_of_range(fields: Any) -> tuple[str | int, ...]:
    """The steps to the first negative or huge number in a JSON object or list, if it has one."""
    for step, value in fields.items() if type(fields) is dict else enumerate(fields):
        kind = type(value)
        if kind is dict or kind is list:
            if step not in _MAY_BE_NEGATIVE and (steps := out_of_range(value)):
                return (step, *steps)
        elif (kind is int or kind is float) and not 0 <= value < _LARGEST and step not in _MAY_BE_NEGATIVE:
            return (step,)
    return ()


def contradiction(result: Result) -> str | None:
    """The first field that cannot be true beside the others, and why."""
    return _flow(result) or _operation(result) or _counts(result) or _derived(result) or impossible(result)


def _flow(result: Result) -> str | None:
    flow, label = result.flow, result.flow_label
    if flow not in FLOWS:
        return f"flow is {flow[:_LONGEST_ECHO]!r}, an unknown flow; the flows are {', '.join(FLOWS)}"
    if flow != result.request.flow:
        return f"flow is {flow}, but its request names {result.request.flow[:_LONGEST_ECHO]!r}"
    if label != FLOWS[flow].label and any(label == other.label for other in FLOWS.values()):
        return f"flow_label is {label!r}, but the flow {flow} is {FLOWS[flow].label!r}"
    given = [name for name in _SYNTHESISED if getattr(result, name) is not None]
    if flow == "none" and given:
        return f"{given[0]} is given, but the flow none measures only cycles"
    if result.unrouted is not None and result.fmax_mhz is not None:
        return "fmax_mhz is given, but the design is unrouted"
    return None


def _operation(result: Result) -> str | None:
    op, request = result.op, result.request
    if op not in MEASURED:
        return f"op is {op[:_LONGEST_ECHO]!r}, an unknown operation; they are {', '.join(MEASURED)}"
    if op != request.op:
        return f"op is {op}, but its request names {request.op[:_LONGEST_ECHO]!r}"
    if result.protect != request.protect:
        return "protect differs from that of its request"
    if result.kind == "multiplier" and (op != "mul" or result.protect or result.interleaved):
        return "op, protect or interleaved is set, but a bare multiplier runs no program"
    if result.protect and not MEASURED[op].secret:
        return f"protect is set, but {op} has no secret to protect"
    if result.interleaved > result.verified:
        return f"interleaved is {result.interleaved}, but only {result.verified} results were verified"
    return None


def _counts(result: Result) -> str | None:
    for name in _POSITIVE:
        if getattr(result, name) == 0:
            return f"{name} is 0, which no measurement gives"
    for name in ("verified", "netlist_verified"):
        if getattr(result, name) == 0:
            return f"{name} is 0, but no figure is stored until a result has matched the oracle"
    # A bare multiplier may overlap its products. An engine runs one job at a time, or one in each context.
    least = result.cycles / result.engines / (_MOST_CONTEXTS if result.interleaved else 1)
    if result.kind != "multiplier" and result.interval and result.interval < least * (1 - _TOLERANCE):
        return f"interval is {result.interval:.7g}, but its cycles and engines allow no less than {least:.7g}"
    return None


def _derived(result: Result) -> str | None:
    derived = rates(result.cycles, result.interval, result.fmax_mhz, result.luts, result.dsps)
    for name, expected in derived.items():
        stated = getattr(result, name)
        if stated is not None and not (expected and math.isclose(stated, expected, rel_tol=_TOLERANCE)):
            given = "none" if expected is None else f"{expected:.7g}"
            return f"{name} is {stated:.7g}, but its {_RESTS_ON[name]} give {given}"
    return None
