"""Turns a recorded program into instructions: schedule, registers, encoding."""

from itertools import pairwise

from curvebench.compiler import isa
from curvebench.compiler.builder import Builder
from curvebench.compiler.graph import Block, Node
from curvebench.compiler.isa import Control, Instruction, Source
from curvebench.compiler.microprogram import Microprogram, Placed, ScheduledBlock
from curvebench.compiler.precedence import Ordered, order
from curvebench.compiler.schedule import Schedule, schedule
from curvebench.errors import CurveBenchError

_EFFORT = 150_000
"""Placements that the search may spend on a block that a job runs often."""


def lower_bound(builder: Builder) -> float:
    """No schedule of the program takes fewer cycles."""
    blocks = (*builder.blocks, *builder.subroutines)
    return sum(block.runs * order(block, builder.engine).problem.lower_bound for block in blocks)


def assemble(builder: Builder, labels: dict[str, str]) -> Microprogram:
    builder.blocks[-1].control = Control.HALT
    blocks = [*builder.blocks, *builder.subroutines]
    ordered = [order(block, builder.engine) for block in blocks]

    elements = {0: isa.ZERO_REGISTER}
    for leaf in (operand for each in ordered for node in each.nodes for operand in node.operands):
        if leaf.op == "constant":
            elements.setdefault(leaf.element, isa.ZERO_REGISTER - len(elements))
    scratch = range(builder.free_register, min(elements.values()))

    words: list[Instruction] = []
    scheduled: dict[Block, ScheduledBlock] = {}
    for block, each in zip(blocks, ordered, strict=True):
        effort = _EFFORT * min(1.0, block.runs / 40) ** 2
        timed = schedule(each.problem, int(effort / max(30, len(each.nodes))))
        first = len(words)
        words += _instructions(each, timed, _allocate(each, timed, scratch), elements)
        scheduled[block] = ScheduledBlock(
            block.phase,
            range(first, len(words)),
            timed.length,
            each.problem.lower_bound,
            _placed(each, timed),
        )
    if len(words) > isa.PROGRAM_WORDS or not scratch:
        raise _too_large()
    for block in blocks:
        last = words[scheduled[block].words[-1]]
        last.control, last.pause = block.control, int(block.control.may_jump)
        last.target = block.target if isinstance(block.target, int) else scheduled[block.target].words[0]

    return Microprogram(
        labels=labels,
        system=builder.system,
        words=tuple(words),
        constants=tuple(reversed(elements)),
        inputs=builder.inputs,
        outputs=builder.outputs,
        flags=builder.status,
        recodings=tuple(builder.recodings),
        blocks=tuple(scheduled.values()),
    )


def _too_large() -> CurveBenchError:
    return CurveBenchError(
        "program-too-large", "the program needs more words or registers than an engine has"
    )


def _allocate(block: Ordered, timed: Schedule, scratch: range) -> dict[Node, int]:
    """A register is taken from the cycle in which its value arrives until its last read."""
    last_read: dict[Node, int] = {}
    arrivals = []
    for node, start, timing in zip(block.nodes, timed.starts, block.problem.timing, strict=True):
        for operand in node.operands:
            last_read[operand] = max(start, last_read.get(operand, 0))
        if node.op not in ("match", "advance"):
            arrivals.append((start + timing.latency + 1, node))

    registers = {}
    taken_until = dict.fromkeys(scratch, -1)
    for arrival, node in sorted(arrivals, key=lambda pair: pair[0]):
        if home := node.stores or block.homes.get(node):
            registers[node] = home.register
            continue
        register = next((r for r, until in taken_until.items() if until < arrival), None)
        if register is None:
            raise _too_large()
        registers[node] = register
        taken_until[register] = last_read[node]
    return registers


def _instructions(
    block: Ordered, timed: Schedule, registers: dict[Node, int], elements: dict[int, int]
) -> list[Instruction]:
    def register(node: Node) -> int:
        if node.is_leaf:
            return node.variable.register if node.variable else elements[node.element]
        return registers[node]

    words = {cycle: Instruction() for cycle in (*range(0, timed.length, isa.MAX_PAUSE + 1), timed.length - 1)}
    for node, start, lane, timing in zip(
        block.nodes, timed.starts, timed.lanes, block.problem.timing, strict=True
    ):
        word = words.setdefault(start, Instruction())
        if node.op == "advance":
            word.advance = True
            continue
        word.op, word.source = timing.code, node.source
        word.a, word.b = map(register, node.operands)
        word.lane = node.flag if node.op == "match" else node.condition.index if node.condition else lane
        if node in registers:
            word = words.setdefault(start + timing.latency + 1, Instruction())
            word.write, word.write_indexed, word.destination = True, bool(node.stores), registers[node]

    cycles = sorted(words)
    for cycle, following in pairwise(cycles):
        words[cycle].pause = following - cycle - 1
    return [words[cycle] for cycle in cycles]


def _placed(block: Ordered, timed: Schedule) -> tuple[Placed, ...]:
    names = {Source.SELECTED: "select", Source.INDEXED: "look-up"}
    return tuple(
        Placed(
            f"{timing.uses[0].resource} {lane}" if timing.uses else "adder",
            names.get(node.source, node.op),
            start,
            timing.latency + 1,
        )
        for node, start, lane, timing in zip(
            block.nodes, timed.starts, timed.lanes, block.problem.timing, strict=True
        )
        if node.op != "advance"
    )
