"""Loops whose runs overlap: which ones, and how each becomes a prologue, a kernel and an epilogue.

A loop of the winning program that is 15% or more over its bound is modulo scheduled. That schedule replaces
the other, and its unrolling, if it saves 1.5% of the loop's cycles. Each value of the body has its own
register, and is read before the next run's can arrive. A run reads a digit only after the run before has
advanced past its own.

Never overlapped are loops of several blocks or of more than 128 operations a step, and loops that fill a
table or read the engine's windows.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from curvebench.compiler import recurrence
from curvebench.compiler.graph import Loop
from curvebench.compiler.isa import Sequencing, TooLargeError
from curvebench.compiler.microprogram import Microprogram
from curvebench.compiler.modulo import Cyclic, Pattern, pattern
from curvebench.compiler.precedence import Ordered

_SLACK = 0.15
"""A loop is overlapped only if it is this far over its bound,"""
_LEAST_GAIN = 0.015
"""and then only if that saves this share of its cycles."""
_EFFORT = 500_000
"""Steps that the search may spend on a loop that runs often."""
_MOST_OPERATIONS = 128
"""The ends of a longer block are too small a part of it to repay the search."""


class Issue(NamedTuple):
    operation: int
    start: int
    lane: int


class Stretch(NamedTuple):
    """Cycles in a row. An operation may issue before them, and its result may arrive after them."""

    issues: list[Issue]
    length: int


class Stages(NamedTuple):
    prologue: Stretch
    kernel: Stretch
    epilogue: Stretch
    trips: int
    """Of the kernel."""


class _NoGainError(Exception):
    """It never leaves `overlapped`."""


def overlapped(program: Microprogram, again: Callable[[Mapping[int, int]], Microprogram]) -> Microprogram:
    """The program, with those loops overlapped that gain by it.

    `again` records and assembles it anew, given the most cycles that a step of each such loop may take.
    """
    limits: dict[int, int] = {}
    for block in program.blocks:
        if not (loop := block.loop) or block.turn < (1 + _SLACK) * block.lower_bound:
            continue
        trial = {**limits, loop.number: int((1 - _LEAST_GAIN) * block.turn / loop.steps)}
        try:
            faster = again(trial)
        except (_NoGainError, TooLargeError):
            continue
        if program.cycles() - faster.cycles() >= _LEAST_GAIN * block.turn * loop.trips:
            program, limits = faster, trial
    return program


def may_overlap(block: Ordered, loop: Loop) -> bool:
    """A window reads the loop's count, and a table's writer takes a register that no edge knows of."""
    tied = any(node.op == "window" or node.stores for node in block.nodes)
    return not tied and len(block.nodes) <= _MOST_OPERATIONS * loop.steps


def stages(block: Ordered, loop: Loop, sequencing: Sequencing) -> Stages:
    """The kernel is one interval of the steady state, less the idle cycles of its jump."""
    effort = int(_EFFORT * min(1.0, loop.trips / 40) ** 2)
    found = pattern(
        Cyclic(block.problem, recurrence.constraints(block), sequencing.taken, block.early),
        loop.limit,
        effort,
    )
    if not found:
        raise _NoGainError
    _order_operands(block, found)
    staged = _cut(found, [timing.latency + 1 for timing in block.problem.timing], loop.trips, sequencing)
    if staged.trips < 1:
        raise _NoGainError
    return staged


def _cut(found: Pattern, delays: list[int], runs: int, sequencing: Sequencing) -> Stages:
    """Each result arrives its delay after its issue."""
    interval, idle = found.interval, sequencing.taken
    last = max(start + delay for start, delay in zip(found.starts, delays, strict=True))

    def stretch(first: int, stop: int) -> Stretch:
        issues = [
            Issue(i, start + run * interval - first, lane)
            for run in range(max(0, (first - last) // interval), min(runs, stop // interval + 1))
            for i, (start, lane) in enumerate(zip(found.starts, found.lanes, strict=True))
        ]
        return Stretch(issues, max(0, stop - first))

    # The kernel starts once a run before the first would have ended, and stops before one after the last.
    top = last - (last - found.jump - idle) % interval
    trips = (runs * interval + idle - top) // interval
    # The last turn does not jump, so the epilogue begins with what it saves of the idle cycles.
    rest = stretch(top + trips * interval - idle + sequencing.passed, (runs - 1) * interval + last + 1)
    return Stages(stretch(0, top), stretch(top, top + interval - idle), rest, trips)


def _order_operands(block: Ordered, found: Pattern) -> None:
    """An operand that arrives a cycle late becomes b."""
    for node, start, sources in zip(block.nodes, found.starts, recurrence.writers(block), strict=True):
        if node.commutes and sources[0]:
            writer, runs = sources[0]
            if found.starts[writer] + block.problem.timing[writer].latency - runs * found.interval >= start:
                node.operands = node.operands[::-1]
