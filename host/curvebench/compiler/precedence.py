"""What must come before what in a block, and which operations write its outputs."""

from dataclasses import dataclass

from curvebench.compiler.engine import EngineInfo
from curvebench.compiler.graph import NO_RESULT, Block, Node, Variable
from curvebench.compiler.schedule import Problem


@dataclass(frozen=True)
class Ordered:
    """A block's live operations. `nodes[i]` is operation i of `problem`."""

    nodes: list[Node]
    homes: dict[Node, Variable]
    problem: Problem
    early: bool
    """A job may stall, so a result can arrive right after its issue, and that word names its register."""


def order(block: Block, engine: EngineInfo) -> Ordered:
    engine = engine.modulo(block.modulus)
    outputs = {variable: node for variable, node in block.outputs.items() if node.variable is not variable}
    nodes = _live(block, list(outputs.values()))

    timings = {op: engine.operation(op) for op in sorted({"merge", *(n.op for n in nodes)} - {"advance"})}

    def delay(node: Node) -> int:
        return 1 if node.op == "advance" else timings[node.op].latency + 1

    def lag(earlier: Node, node: Node) -> int:
        if earlier in node.operands:
            return delay(earlier) - engine.late * (earlier is not node.operands[0])
        # A digit may change once its readers have issued, or for a table's writer, have written.
        if node.op in ("advance", "window") and earlier.reads_digit and not earlier.stores:
            return 0
        return 1 if node.op == "load" else delay(earlier)

    # before[node][earlier] is the least number of cycles from the issue of one to that of the other.
    before: dict[Node, dict[Node, int]] = {}
    ready: dict[Node, int] = {}
    for node in nodes:
        if engine.late and node.commutes:
            node.operands = tuple(sorted(node.operands, key=lambda operand: ready.get(operand, 0)))
        before[node] = {n: lag(n, node) for n in (*node.operands, *node.after) if n in before}
        ready[node] = delay(node) + max((ready[n] for n in before[node]), default=0)

    def copy(node: Node) -> Node:
        made = block.copy(node)
        before[made] = {} if node.is_leaf else {node: delay(node)}
        return made

    homes: dict[Node, Variable] = {}
    early = engine.shape.shared
    for variable, node in [(v, copy(n) if n.is_leaf else n) for v, n in outputs.items()]:
        # The new value may arrive only after the last read of the old one.
        readers = [n for n in before if n is not node and any(o.variable is variable for o in n.operands)]
        if node in homes or node in _ancestors(readers, before):
            node = copy(node)
        for reader in readers:
            before[node].setdefault(reader, 1 if early else 1 + engine.late - delay(node))
        homes[node] = variable

    nodes = list(before)
    index = {node: i for i, node in enumerate(nodes)}
    ops = tuple(node.op for node in nodes)
    edges = tuple(tuple((index[n], lag) for n, lag in before[node].items()) for node in nodes)
    return Ordered(nodes, homes, Problem(ops, edges, tuple(timings.items()), 1 + engine.late), early)


def _live(block: Block, outputs: list[Node]) -> list[Node]:
    live = set(outputs)
    for node in reversed(block.nodes):
        if node in live or node.op in NO_RESULT or node.stores or node.needed:
            live.update((node, *node.operands))
    return [node for node in block.nodes if node in live]


def _ancestors(nodes: list[Node], before: dict[Node, dict[Node, int]]) -> set[Node]:
    seen = set(nodes)
    pending = list(nodes)
    while pending:
        fresh = before[pending.pop()].keys() - seen
        seen |= fresh
        pending += fresh
    return seen
