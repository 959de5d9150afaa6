"""What ties one run of a loop's block to the next, and the bound that follows from it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from curvebench.compiler.precedence import Ordered
from curvebench.compiler.schedule import Problem


class Edge(NamedTuple):
    """`then` issues at least `lag` cycles after the `first` of `runs` runs before."""

    first: int
    then: int
    lag: int
    runs: int


class Writer(NamedTuple):
    """An operand is the result of this operation, of `runs` runs before."""

    operation: int
    runs: int


def writers(block: Ordered) -> list[list[Writer | None]]:
    """For each operand of each operation. None where the block does not compute it."""
    within = {node: Writer(i, 0) for i, node in enumerate(block.nodes)}
    carried = {variable: Writer(within[node].operation, 1) for node, variable in block.homes.items()}
    return [
        [
            carried.get(operand.variable) if operand.variable else within.get(operand)
            for operand in node.operands
        ]
        for node in block.nodes
    ]


def constraints(block: Ordered) -> tuple[Edge, ...]:
    """All that runs which overlap must keep, if each value has one register. The block sets no window."""
    problem, edges = block.problem, _flow(block)
    for reader, sources in enumerate(writers(block)):
        for writer, runs in filter(None, sources):
            # The next value may arrive only after this one has been read.
            lag = int(reader != writer) if block.early else problem.gap - problem.timing[writer].latency - 1
            edges.append(Edge(reader, writer, lag, 1 - runs))
    if advances := [i for i, op in enumerate(problem.ops) if op == "advance"]:
        first, last = advances[0], advances[-1]
        edges.append(Edge(last, first, 1, 1))
        for i in (i for i, node in enumerate(block.nodes) if node.reads_digit):
            edges += [Edge(last, i, 1, 1), Edge(i, first, 0, 1)]
    return tuple(dict.fromkeys(edges))


def loop_bound(block: Ordered) -> int:
    """However runs overlap, each takes the work of the busiest resource, and of the slowest recurrence."""
    return least_interval(block.problem, _flow(block))


def least_interval(problem: Problem, edges: Sequence[Edge]) -> int:
    """The shortest that the resources allow, and the edges too."""
    work: Counter[tuple[str, int]] = Counter()
    work["issue", 1] = problem.gap * sum(op != "advance" for op in problem.ops)
    for timing in problem.timing:
        for use in timing.uses:
            work[use.resource, timing.copies] += use.times
    least = max(1, *(-(-cycles // copies) for (_, copies), cycles in work.items()))

    rank = {i: place for place, i in enumerate(problem.sorted)}
    edges = sorted(edges, key=lambda edge: rank[edge.first])
    # Each pass follows every path over one more edge that leads back.
    passes = len({edge.then for edge in edges if rank[edge.then] <= rank[edge.first]}) + 2

    def settles(interval: int) -> bool:
        starts = [0] * len(problem.ops)
        for _ in range(passes):
            before = starts.copy()
            for first, then, lag, runs in edges:
                starts[then] = max(starts[then], starts[first] + lag - runs * interval)
            if starts == before:
                return True
        return False

    return least if settles(least) else bisect_left(range(max(problem.tails)), True, lo=least, key=settles)


def _flow(block: Ordered) -> list[Edge]:
    """From each result to its readers, and the order of what changes the digits."""
    problem, edges = block.problem, []
    for i, (node, sources) in enumerate(zip(block.nodes, writers(block), strict=True)):
        edges += [Edge(j, i, lag, 0) for j, lag in problem.edges[i] if block.nodes[j] in node.after]
        # With one read port b may come late. Results arrive apart, so of two that commute either may.
        swaps = node.commutes and sources[0] != sources[1]
        for position, source in enumerate(sources):
            if source:
                late = (problem.gap - 1) * (swaps or position)
                delay = problem.timing[source.operation].latency + 1
                edges.append(Edge(source.operation, i, delay - late, source.runs))
    return edges
