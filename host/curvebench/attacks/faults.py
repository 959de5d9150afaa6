"""A campaign of single bit flips during an operation, each outcome judged by the oracle."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice

from curvebench import rtl
from curvebench.attacks import chosen
from curvebench.attacks.places import CONTROL, LINK, PLACES
from curvebench.attacks.probe import Probe, build
from curvebench.attacks.trials import WRONG, Subject
from curvebench.curves import Curve
from curvebench.progress import Progress, silent

_FEWEST_CASES, _MOST_TRIALS_A_CASE = 4, 100
"""A case is a set of operands, with its blinding and masks."""


@dataclass
class Tally:
    by_place: dict[str, Counter[str]] = field(default_factory=dict)
    next_job: Counter[str] = field(default_factory=Counter)
    """The verdicts on the same operation again, with no flip, after each flip on the link."""
    hung: list[str] = field(default_factory=list)
    """The flips after which the design gave no answer. They count as refused."""
    wrong: list[str] = field(default_factory=list)
    """The flips that gave a wrong result."""

    def total(self) -> Counter[str]:
        return sum(self.by_place.values(), Counter())

    def count(self, place: str, flip: str, verdict: str, *, hung: bool) -> None:
        self.by_place.setdefault(place, Counter())[verdict] += 1
        if hung:
            self.hung.append(flip)
        if verdict == WRONG:
            self.wrong.append(flip)


def campaign(
    design: rtl.Design,
    op: str,
    curve: Curve,
    trials: int,
    *,
    protect: bool | None = None,
    checked: bool = True,
    alone: bool = False,
    where: Sequence[str] = PLACES,
    seed: int = 0,
    progress: Progress = silent,
) -> Tally:
    """Unless `alone`, a trial runs as many cases at once as fill the engine's contexts."""
    rng, masks, tally = random.Random(seed), random.Random(seed), Tally()
    drawn = chosen.cases(op, curve, chosen.choice(op, curve, protect, masks), seed)
    share = min(_MOST_TRIALS_A_CASE, -(-trials // _FEWEST_CASES))
    with Probe(build(design, progress), checked=checked, rng=masks) as probe:
        for number in range(trials):
            progress("Flipping bits", number / trials)
            if number % share == 0:
                first = next(drawn)
                crowd = [first, *islice(drawn, 0 if alone else _at_once(probe, first) - 1)]
                name, subject = _subject(probe, crowd, masks, checked=checked)
                used = [place for place in where if subject.survey.has(place)]
                tally.by_place = {place: Counter() for place in used} | tally.by_place
            place = rng.choice(used)
            flip = subject.survey.draw(place, rng, checked=checked)
            verdict = subject.trial(flip)
            tally.count(place, f"{flip.text}, on {name}", verdict, hung=probe.wire.hung)
            if place == LINK:
                tally.next_job[subject.again()] += 1
    return tally


def sweep(
    design: rtl.Design,
    op: str,
    curve: Curve,
    trials: int | None = None,
    *,
    protect: bool | None = None,
    checked: bool = True,
    alone: bool = False,
    seed: int = 0,
    progress: Progress = silent,
) -> Tally:
    """Every flip of `Survey.sweep`, or `trials` of them.

    For a verdict, each context meets each flip on a forgery and on valid input.
    """
    rng, masks, tally = random.Random(seed), random.Random(seed), Tally()
    drawn = chosen.cases(op, curve, chosen.choice(op, curve, protect, masks), seed)
    named = list(islice(drawn, 2 if chosen.has(op) else 1))
    with Probe(build(design, progress), checked=checked, rng=masks) as probe:
        size = 1 if alone else _at_once(probe, named[0])
        for done in range(len(named)):
            crowd = list(islice(cycle(named), done, done + size))
            name, subject = _subject(probe, crowd, masks, checked=checked)
            flips = subject.survey.sweep()
            if trials is not None:
                flips = rng.sample(flips, min(len(flips), len(range(done, trials, len(named)))))
            for number, flip in enumerate(flips):
                progress("Flipping bits", (done + number / len(flips)) / len(named))
                verdict = subject.trial(flip)
                tally.count(CONTROL, f"{flip.text}, on {name}", verdict, hung=probe.wire.hung)
    return tally


def _at_once(probe: Probe, named: chosen.Named) -> int:
    """How many jobs like its first the engine runs at once."""
    engine, (task, *_) = probe.device.engines[0], next(named[1].steps())
    return task.kernel.compile(engine).contexts if task.kernel.fits(engine) else engine.shape.contexts


def _subject(
    probe: Probe, crowd: Sequence[chosen.Named], masks: random.Random, *, checked: bool
) -> tuple[str, Subject]:
    names, cases = zip(*crowd, strict=True)
    return " beside ".join(dict.fromkeys(names)), Subject(probe, cases, masks, checked=checked)
