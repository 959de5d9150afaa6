"""A model of an engine that runs a program's words on symbols, and objects to every hazard."""

from curvebench.compiler.graph import NO_RESULT
from curvebench.compiler.isa import CODES, FIRST_DIGIT_BIT, Control, Source

ZERO = hash(("constant", 0))


def run(program, digits, *, stalled=False):
    """A hash of the formula of each output, and the job's cycles. No flag is ever set.

    A job that is `stalled` after every word gets each result before its next word.
    """
    engine = program.engine
    ops = {CODES[name]: name for name in (*engine.ops, "match")}
    file = {r: hash(("constant", c)) for r, c in program.constants.items()}
    file |= {r: hash(("input", r)) for r in range(program.inputs)}
    held, arriving, reads, named, shared = set(), {}, {}, {}, engine.shape.shared

    def hold(*what):
        assert what not in held, what
        held.add(what)

    for cycle, (word, digit) in enumerate(_steps(program, digits)):
        if word and word.write:
            assert not word.index
            assert word.destination <= program.last_secret, "the wipe misses a register"
            named[cycle + (engine.operation(ops[word.op]).latency + 1) if shared else cycle] = (
                word.destination
            )
        if not stalled:
            assert (cycle in named) == (cycle in arriving), f"a result slips in cycle {cycle}"
        for due in [due for due in arriving if stalled or due == cycle]:
            file[named.pop(due)] = arriving.pop(due)
        if word and word.op:
            name, timing = ops[word.op], engine.operation(ops[word.op])
            met = word.lane >= FIRST_DIGIT_BIT and digit >> word.lane - FIRST_DIGIT_BIT & 1
            entry = digit & 31 if word.source is Source.LOW_ENTRY else 0
            a = file[word.a | entry] if word.source is not Source.SELECTED or met else ZERO
            keeps_b = word.source is Source.DIRECT or (word.source is Source.SELECTED and not met)
            reads[cycle + engine.late] = name, a, word.b if keeps_b else None, cycle + timing.latency + 1
            for step in range(1 + engine.late):
                hold("read", cycle + step)
                if name not in NO_RESULT:
                    hold("store", cycle + timing.latency + step)
            lane = word.lane if timing.copies > 1 else 0
            assert lane < timing.copies
            for use in timing.uses:
                for step in use.cycles:
                    hold(use.resource, lane, cycle + step)
        if cycle in reads:
            name, a, register, due = reads.pop(cycle)
            if name not in NO_RESULT:
                arriving[due] = _result(name, a, ZERO if register is None else file[register])
    assert not arriving
    return [
        file[engine.shape.inputs + i] for i in range(program.outputs)
    ], cycle + 1 + engine.shape.sequencing.overhead


def _result(name, a, b):
    if name == "merge":
        assert ZERO in (a, b)
        return b if a == ZERO else a
    return hash((name, *(sorted((a, b)) if name in ("add", "mul", "product") else (a, b))))


def _steps(program, digits):
    """Each cycle's word or None, with the digit that it sees."""
    pc = left = used = 0
    sequencing = program.engine.shape.sequencing
    while True:
        word = program.words[pc]
        yield word, digits[used] if used < len(digits) else None
        yield from [(None, None)] * word.pause
        pc, used = pc + 1, used + word.advance
        if word.control is Control.HALT:
            assert used == len(digits)
            return
        if word.control is Control.SET_COUNT:
            left = word.target
        elif word.control is Control.LOOP and left:
            pc, left = word.target, left - 1
            yield from [(None, None)] * sequencing.taken
        else:
            yield from [(None, None)] * sequencing.passed * (word.control is Control.LOOP)
            assert word.control in (Control.NEXT, Control.LOOP)
