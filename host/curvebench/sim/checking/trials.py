"""The trials of a lane. Each changes one thing, so that a failure points at one line of the declaration."""

import random
from collections.abc import Iterator, Sequence

from curvebench.lanes import LaneSpec, Product
from curvebench.plugins import moduli
from curvebench.plugins.declaration import Declaration
from curvebench.sim.checking.script import Model, Script, Trace

_PATIENCE = 10_000
"""Cycles: well past anything that can be declared."""
_RADIX_SOUGHT = 1025


def first_product(declared: Declaration, spec: LaneSpec, model: Model, product: Product) -> Iterator[str]:
    """One product, with all the time that it may want, shows the lane's real timing."""
    script = Script(declared, spec)
    script.idle_until(_PATIENCE)
    script.load(product.modulus)
    script.idle_until(2 * _PATIENCE)
    script.start(product)
    script.idle_until(3 * _PATIENCE)
    trace, (load,), (start,) = script.play(model), script.loads, script.starts

    if early := [cycle for cycle in trace.results if cycle < start]:
        yield f"`done` was high in cycle {early[0]} after reset, before any start"
    for failure in _latency(declared, trace, start, script.cycle, product):
        yield failure + ("" if trace.results else _polarity(declared))
    if not trace.is_ready(start):
        yield f"`ready` was still low {start - load} cycles after `load`"
    loading = next(cycles for cycles in range(1, start) if trace.is_ready(load + cycles))
    if loading != declared.load_latency:
        yield f"load_latency = {declared.load_latency}, but `ready` was high {_cycles(loading)} after `load`"
    held = [after for after in range(1, _PATIENCE) if not trace.is_ready(start + after)]
    if held != list(_held(declared)):
        pattern = f" with stride = {declared.stride}" if declared.stride > 1 else ""
        yield f"interval = {declared.interval}{pattern}, but {_interval(held)}, for {_shown(product)}"


def one_by_one(
    declared: Declaration, spec: LaneSpec, model: Model, groups: Sequence[Sequence[Product]]
) -> Iterator[str]:
    """Every product on an idle lane, each group under its own modulus."""
    script, span = Script(declared, spec), max(declared.latency, declared.interval * declared.stride) + 2
    for group in groups:
        script.load(group[0].modulus)
        for product in group:
            script.idle_until(script.cycle + 2)
            script.start(product)
            script.idle_until(script.cycle + span)
    trace = script.play(model)
    for start, product in script.starts.items():
        yield from _latency(declared, trace, start, start + span, product)
        yield from _value(declared, spec, product, trace.results[start + declared.latency])


def at_full_rate(
    declared: Declaration, spec: LaneSpec, model: Model, groups: Sequence[Sequence[Product]]
) -> Iterator[str]:
    """The same products as soon as the declaration allows, or a little later."""
    script, rng, held = Script(declared, spec), random.Random(0), set[int]()
    for group in groups:
        script.load(group[0].modulus)
        for product in group:
            while script.cycle in held:
                script.idle_until(script.cycle + 1)
            held.update(script.cycle + after for after in _held(declared))
            script.start(product)
            script.idle_until(script.cycle + rng.choice((0, 0, rng.randrange(2 * declared.interval))))
        script.idle_until(max(script.starts) + max(declared.latency, declared.interval * declared.stride) + 1)
    trace, before = script.play(model), 0
    for start, product in script.starts.items():
        load = max(cycle for cycle in script.loads if cycle < start)
        cause = (
            f"load_latency = {declared.load_latency}, but {_cycles(start - load)} after `load`"
            if load > before
            else f"interval = {declared.interval}, but {_cycles(start - before)} after another start"
        )
        result = trace.results.pop(start + declared.latency, None)
        if not trace.is_ready(start):
            yield f"{cause}, `ready` was low"
        if result is None or any(_value(declared, spec, product, result)):
            outcome = "had no `done`" if result is None else f"came out as {result:#x}"
            yield f"{cause}, a product that is right on an idle lane {outcome}: {_shown(product)}"
        before = start
    if trace.results:
        yield f"at the full rate, `done` was high in {_cycles(len(trace.results))} without a product"


def _polarity(declared: Declaration) -> str:
    """A lane that never answers may be held in reset."""
    if name := declared.ports.reset_n:
        return f"; if {name} is active high, declare it as `reset`"
    if name := declared.ports.reset:
        return f"; if {name} is active low, declare it as `reset_n`"
    return ""


def _held(declared: Declaration) -> range:
    """The cycles after a start in which no other may."""
    return range(declared.stride, declared.interval * declared.stride, declared.stride)


def _interval(held: list[int]) -> str:
    stride = held[0] if held else 1
    if held != list(range(stride, (len(held) + 1) * stride, stride)):
        return (
            f"`ready` was low in no even pattern, {', '.join(map(str, held[:8]))}... cycles after the start"
        )
    return f"`ready` shows an interval of {len(held) + 1}" + (
        f" with a stride of {stride}" if stride > 1 else ""
    )


def _latency(declared: Declaration, trace: Trace, start: int, end: int, product: Product) -> Iterator[str]:
    after = [cycle - start for cycle in range(start, end) if cycle in trace.results]
    if not after:
        yield f"latency = {declared.latency}, but no `done` in {end - start} cycles, for {_shown(product)}"
    elif len(after) > 1:
        yield f"`done` must be high for one cycle, and was for {len(after)}, for {_shown(product)}"
    elif after != [declared.latency]:
        taken = _cycles(after[0])
        yield f"latency = {declared.latency}, but `done` came after {taken}, for {_shown(product)}"


def _value(declared: Declaration, spec: LaneSpec, product: Product, result: int) -> Iterator[str]:
    modulus, exact = product.modulus, product.a * product.b
    if ((result << declared.radix_bits) - exact) % modulus:
        right = exact * pow(2, -declared.radix_bits, modulus) % modulus
        fitting = [bits for bits in range(_RADIX_SOUGHT) if ((result << bits) - exact) % modulus == 0]
        hint = f"; it would be right for radix_bits = {fitting[0]}" if len(fitting) == 1 else ""
        outcome = f"it gave {result:#x}, which is not congruent to {right:#x}"
        yield f"wrong product for {_shown(product)}: {outcome}{hint}"
    if result >= (bound := spec.bound(product)):
        excess = f"it gave {result:#x}, which is not below {bound:#x}"
        yield f"product_bound = {declared.product_bound}, but {excess}, for {_shown(product)}"


def _shown(product: Product) -> str:
    return f"a = {product.a:#x}, b = {product.b:#x}, modulo {moduli.describe(product.modulus)}"


def _cycles(count: int) -> str:
    return f"{count} cycle{'s' * (count != 1)}"
