"""Some cases of an operation, run side by side with one flip after another."""

import random
from collections.abc import Sequence

from curvebench.attacks import places
from curvebench.attacks.places import Flip, Survey
from curvebench.attacks.probe import Probe
from curvebench.attacks.replay import Replay
from curvebench.bench.workload import Case
from curvebench.errors import Code, CurveBenchError
from curvebench.ops import batch
from curvebench.programs import Task

VERDICTS = RIGHT, REFUSED, WRONG = ("right", "refused", "wrong")
_SPARE_CYCLES = 100_000
"""A trial may take this many, beyond four times a sound run's: enough for a time-out and a recovery."""


class Subject:
    """Each trial starts at power-up with a new host and the same masks, so no flip outlives its trial.

    With `leaping`, the probe learns the sound runs, and does not simulate what repeats them or an
    earlier trial: see stretch.h and endings.h. Nor does the host run again for answers that it has had.
    """

    def __init__(
        self,
        probe: Probe,
        cases: Sequence[Case],
        masks: random.Random,
        *,
        checked: bool = True,
        leaping: bool = True,
    ) -> None:
        self._probe, self._cases, self._masks, self._checked = probe, cases, masks, checked
        self._draws, self._expected = masks.getrandbits(64), [case.oracle() for case in cases]
        self._first: Task | None = None
        self._limit = 0
        self._replay: Replay[tuple[str, bool]] | None = Replay() if leaping else None
        probe.order("learn" if leaping else "recall")
        self._start(loaded=False)
        probe.order("record")
        whole = self._run_soundly()
        messages, words = places.messages(probe), places.used_words(probe)
        self._start(loaded=True)
        probe.order("record")
        cycles = self._run_soundly()
        self.survey = Survey(messages, words, cycles, probe.first_work())
        self._limit = 4 * whole + _SPARE_CYCLES
        probe.order("recall")

    def trial(self, flip: Flip) -> str:
        """The worst of the cases' verdicts. A flip on the link can also hit the first program's loading."""
        probe = self._probe
        if not (flip.inside and self._replay):
            return self._with_the_host(flip)
        flipping = " ".join(map(str, ("flip", *flip.inside)))
        known = self._replay.follow(lambda order: probe.ask(flipping if order.startswith("flip") else order))
        if known is None:
            probe.exchanges = []
            known = self._with_the_host(flip), probe.wire.hung
            self._replay.learn(probe.exchanges, known)
            probe.exchanges = None
        verdict, probe.wire.hung = known
        return verdict

    def _with_the_host(self, flip: Flip) -> str:
        self._start(loaded=flip.inside is not None)
        self._probe.wire.flips = flip.on_link
        if flip.inside:
            self._probe.order("flip", *flip.inside)
        return self._verdict()

    def again(self) -> str:
        """With no flip, and the host and the design as a trial on the link left them."""
        self._probe.begin(self._limit)
        return self._verdict()

    def _start(self, *, loaded: bool) -> None:
        self._probe.restart()
        if loaded and self._first:
            self._probe.device.prepare(self._first)
        self._masks.seed(self._draws)
        self._probe.begin(self._limit)

    def _run_soundly(self) -> int:
        """Its cycles."""
        for done, expected in zip(self._run(), self._expected, strict=True):
            if isinstance(done, CurveBenchError):
                raise done
            if done.value != expected:
                raise CurveBenchError(
                    Code.MISMATCH, "the engine disagrees with the reference even without a fault"
                )
        return int(self._probe.order("cycles"))

    def _verdict(self) -> str:
        verdicts = (
            REFUSED if isinstance(done, CurveBenchError) else RIGHT if done.value == expected else WRONG
            for done, expected in zip(self._run(), self._expected, strict=True)
        )
        return max(verdicts, key=VERDICTS.index)

    def _run(self) -> list[batch.Done[object] | CurveBenchError]:
        requests = [batch.Request(self._steps(case), case.modulus) for case in self._cases]
        return batch.run(self._probe.device, requests)

    def _steps(self, case: Case) -> batch.Steps[object]:
        """The case's, with their programs' checks only if those are wanted."""
        steps = case.steps()
        try:
            tasks = next(steps)
            while True:
                tasks = [task if self._checked else task.unchecked() for task in tasks]
                try:
                    outcomes = yield tasks
                except CurveBenchError as error:
                    tasks = steps.throw(error)
                else:
                    if outcomes and not self._first:
                        self._first = tasks[0]
                    tasks = steps.send(outcomes)
        except StopIteration as stop:
            return stop.value
