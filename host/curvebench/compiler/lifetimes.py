"""In which blocks each variable must keep its register, so that the others may have it before and after."""

from collections.abc import Iterator, Mapping, Sequence

from curvebench.compiler.graph import Block, Variable
from curvebench.compiler.precedence import Ordered


def lifetimes(blocks: Sequence[Block], ordered: Mapping[Block, Ordered]) -> dict[Variable, range]:
    """By the places of `blocks`. A subroutine counts as part of each block that calls it."""
    places = {block: place for place, block in enumerate(blocks)}
    spans: dict[Variable, range] = {}
    loops = []
    for block, place in places.items():
        parts = [block]
        if isinstance(target := block.target, Block):
            if target not in places:
                parts.append(target)
            elif places[target] <= place:
                loops.append(range(places[target], place + 1))
        for variable in (variable for part in parts for variable in _touched(ordered[part])):
            spans[variable] = range(spans[variable].start if variable in spans else place, place + 1)
    # What comes into a loop from before is wanted again in its next run.
    for loop in loops:
        for variable, span in spans.items():
            if span.start < loop.start < span.stop:
                spans[variable] = range(span.start, max(span.stop, loop.stop))
    return spans


def _touched(block: Ordered) -> Iterator[Variable]:
    yield from block.homes.values()
    for node in block.nodes:
        yield from filter(None, (node.stores, *(operand.variable for operand in node.operands)))
