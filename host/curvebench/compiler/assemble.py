"""Turns a recorded program into instructions: schedule, registers, encoding."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from curvebench.compiler import isa
from curvebench.compiler.builder import Builder
from curvebench.compiler.graph import NO_RESULT, Block, Node
from curvebench.compiler.isa import Control, Instruction, Shape, Source
from curvebench.compiler.lifetimes import lifetimes
from curvebench.compiler.microprogram import Microprogram, Placed, ScheduledBlock, predicted
from curvebench.compiler.overlap import Issue, Stretch, may_overlap, stages
from curvebench.compiler.precedence import Ordered, order
from curvebench.compiler.recoding import Recoding, masked
from curvebench.compiler.recurrence import loop_bound
from curvebench.compiler.registers import Registers
from curvebench.compiler.schedule import schedule

_EFFORT = 150_000
"""Placements that the search may spend on a block that a job runs often."""


def lower_bound(builder: Builder) -> float:
    """No schedule of the finished program takes fewer cycles, unless its loops overlap."""
    blocks = (*builder.blocks, *builder.subroutines)
    return sum(block.runs * order(block, builder.engine).problem.lower_bound for block in blocks)


def assemble(builder: Builder, labels: dict[str, str], *, reuse: bool = False) -> Microprogram:
    """Of a finished program. With `reuse`, variables take turns in a register, unless it is masked."""
    engine, registers, shape = builder.engine, builder.registers, builder.engine.shape
    blocks = [*builder.blocks, *builder.subroutines]
    ordered = [order(block, builder.engine) for block in blocks]
    nodes = [node for each in ordered for node in each.nodes]
    recoding = Recoding.of(map(masked, builder.parts) if builder.masked else builder.parts)

    if len(nodes) > shape.words:
        raise isa.too_large("more words than the engine has")
    if sum(run.rounds * len(run.bases) for run in recoding.runs) > shape.digits:
        raise isa.too_large("more digits than the engine has")
    for node in (node for node in nodes if node.rows):
        registers.rows(node.rows)
    leaves = (leaf for node in nodes for leaf in node.operands if leaf.op == "constant")
    registers.keep(list(dict.fromkeys([0, *(leaf.element for leaf in leaves)])))
    if reuse and not builder.masked:
        registers.reuse(lifetimes(builder.blocks, dict(zip(blocks, ordered, strict=True))))
    scratch = registers.scratch()
    last_secret = scratch.start

    words: list[Instruction] = []
    scheduled: dict[Block, ScheduledBlock] = {}
    counts: dict[Block, int] = {}

    def lay(block: Block, each: Ordered, stretch: Stretch, homes: dict[Node, int]) -> ScheduledBlock:
        first = len(words)
        words.extend(_instructions(each, stretch, homes, registers, shape))
        return ScheduledBlock(block.phase, range(first, len(words)), stretch.length, 0, ())

    for i, (block, each) in enumerate(zip(blocks, ordered, strict=True)):
        loop, idle = block.loop, shape.sequencing.taken if block.loop else 0
        if loop and loop.limit:
            prologue, own, epilogue, trips = stages(each, loop, shape.sequencing)
            homes, counts[blocks[i - 1]] = _allocate_apart(each, scratch), trips - 1
        else:
            prologue = epilogue = Stretch([], 0)
            own = _alone(block, each, engine.lanes, shape)
            homes = _allocate(each, own, scratch, engine.late)
        last_secret = max([last_secret, *homes.values()])
        if prologue.length:
            scheduled[Block(block.phase)] = lay(block, each, prologue, homes)
        scheduled[block] = replace(
            lay(block, each, own, homes),
            lower_bound=loop_bound(each) if loop else each.problem.lower_bound,
            operations=_placed(each, own),
            idle=idle,
            loop=loop if loop and may_overlap(each, loop) else None,
        )
        if epilogue.length:
            scheduled[Block(block.phase)] = lay(block, each, epilogue, homes)
    if len(words) > shape.words:
        raise isa.too_large("more words than the engine has")
    for block in blocks:
        last = words[scheduled[block].words[-1]]
        last.control = block.control
        last.target = block.target if isinstance(block.target, int) else scheduled[block.target].words[0]
        last.target = counts.get(block, last.target)
        if block.control is Control.HALT:
            last.a, last.b = divmod(builder.insisted, 1 << 8)

    return Microprogram(
        labels=labels,
        engine=engine,
        system=builder.system,
        words=tuple(words),
        encoded=tuple(map(isa.encode, words)),
        segments=registers.segments,
        resident=registers.resident,
        last_secret=last_secret,
        inputs=builder.inputs,
        outputs=builder.outputs,
        shift=builder.system.shift,
        checked=builder.checked,
        reports=tuple(builder.reports),
        recoding=recoding,
        timing=predicted(shape, words, tuple(scheduled.values()), recoding),
        blocks=tuple(scheduled.values()),
        work=_work(blocks, ordered),
    )


def _work(blocks: list[Block], ordered: list[Ordered]) -> int:
    held: Counter[str] = Counter()
    for block, each in zip(blocks, ordered, strict=True):
        for timing in each.problem.timing:
            held["issue"] += int(block.runs * each.problem.gap)
            for use in timing.uses:
                held[use.resource] += int(block.runs * use.times / timing.copies)
    return max(held.values())


def _alone(block: Block, ordered: Ordered, lanes: int, shape: Shape) -> Stretch:
    """One run, from its first issue to its last result."""
    effort = _EFFORT * min(1.0, block.runs / 40) ** 2
    timed = schedule(ordered.problem, int(effort / max(30, len(ordered.nodes))))
    issues = [
        Issue(i, start, i if block.every_lane and lanes > 1 else lane)
        for i, (start, lane) in enumerate(zip(timed.starts, timed.lanes, strict=True))
    ]
    # Where no word has to store them, the last results may arrive while the loop jumps.
    spared = shape.sequencing.passed if block.control is Control.LOOP else 0
    return Stretch(issues, max(timed.length - spared, 1 + max(timed.starts, default=0)))


def _allocate(block: Ordered, run: Stretch, scratch: range, late: int) -> dict[Node, int]:
    """A register is taken from the first cycle in which its value can arrive until its last read."""
    last_read: dict[Node, int] = {}
    arrivals = []
    for node, (_, start, _), timing in zip(block.nodes, run.issues, block.problem.timing, strict=True):
        for operand in node.operands:
            last_read[operand] = max(start + late, last_read.get(operand, 0))
        if node.op not in NO_RESULT:
            arrival = start + timing.latency + 1
            arrivals.append((start if block.early else arrival, arrival, node))

    registers = {}
    taken_until = dict.fromkeys(scratch, -1)
    for first, arrival, node in sorted(arrivals, key=lambda each: each[0]):
        if home := node.stores or block.homes.get(node):
            registers[node] = home.register
            continue
        register = next((r for r, until in taken_until.items() if until < first), None)
        if register is None:
            raise isa.too_large("more registers than the engine has")
        registers[node] = register
        taken_until[register] = last_read.get(node, arrival)
    return registers


def _allocate_apart(block: Ordered, scratch: range) -> dict[Node, int]:
    """Where runs overlap, a value overwrites only its own forerunner."""
    passing = [node for node in block.nodes if node.op not in NO_RESULT and node not in block.homes]
    if len(passing) > len(scratch):
        raise isa.too_large("more registers than the engine has")
    carried = {node: variable.register for node, variable in block.homes.items()}
    return carried | dict(zip(passing, scratch, strict=False))


def _instructions(
    block: Ordered, stretch: Stretch, homes: dict[Node, int], registers: Registers, shape: Shape
) -> list[Instruction]:
    def register(node: Node) -> int:
        if node.is_leaf:
            return node.variable.register if node.variable else registers.constant(node.element)
        return homes[node]

    within = range(stretch.length)
    words = {cycle: Instruction() for cycle in (*within[:: shape.words], within[-1])}
    for i, start, lane in stretch.issues:
        node, timing = block.nodes[i], block.problem.timing[i]
        word = words.setdefault(start, Instruction())
        if node.op == "advance":
            word.advance = True
            continue
        word.op, word.source = isa.CODES[node.op], node.source
        word.a, word.b = [registers.rows(node.rows)] * 2 if node.rows else map(register, node.operands)
        word.lane = (
            node.argument if node.op in NO_RESULT else node.condition.index if node.condition else lane
        )
        if node in homes:
            word = words.setdefault(start if block.early else start + timing.latency + 1, Instruction())
            word.write, word.destination = True, homes[node]
            word.index = 1 + node.argument if node.stores else 0

    cycles = sorted(cycle for cycle in words if cycle in within)
    for cycle, following in pairwise(cycles):
        words[cycle].pause = following - cycle - 1
    return [words[cycle] for cycle in cycles]


def _placed(block: Ordered, stretch: Stretch) -> tuple[Placed, ...]:
    names = {Source.SELECTED: "select", Source.LOW_ENTRY: "look-up", Source.HIGH_ENTRY: "look-up"}
    return tuple(
        Placed(
            "adder" if timing.light else f"{timing.uses[0].resource} {lane}",
            names.get(node.source, node.op),
            start,
            timing.latency + 1,
        )
        for i, start, lane in stretch.issues
        for node, timing in [(block.nodes[i], block.problem.timing[i])]
        if node.op != "advance" and 0 <= start < stretch.length
    )
