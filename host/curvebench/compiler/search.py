"""The choice among the ways to write a program: the one that takes the fewest cycles on an engine."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from curvebench.compiler import isa
from curvebench.compiler.assemble import assemble, lower_bound
from curvebench.compiler.builder import Builder
from curvebench.compiler.engine import EngineInfo
from curvebench.compiler.microprogram import Microprogram
from curvebench.compiler.overlap import overlapped

_ON_DIGITS = (isa.Control.JUMP_IF_BIT6, isa.Control.JUMP_IF_BIT7)


@dataclass(frozen=True)
class Candidate:
    """One way to write a program."""

    labels: dict[str, str]
    write: Callable[[Builder], None]


@dataclass(frozen=True)
class Search:
    """For programs that start modulo `modulus`."""

    engine: EngineInfo
    modulus: int
    checked: bool

    def fastest(self, candidates: Iterable[Candidate]) -> Microprogram:
        """Each variable has a register of its own, if any candidate fits that way."""
        listed = list(candidates)
        try:
            return self._fastest(listed, reuse=False)
        except isa.TooLargeError:
            return self._fastest(listed, reuse=True)

    def _fastest(self, candidates: list[Candidate], *, reuse: bool) -> Microprogram:
        failure = isa.too_large("a form that suits this curve and engine")
        recorded = []
        for candidate in candidates:
            try:
                builder = self._record(candidate, False)
                recorded.append((lower_bound(builder), builder, candidate))
            except isa.TooLargeError as error:
                failure = error

        # Scheduling is the slow step, so a candidate that cannot win is never scheduled.
        best: tuple[int, Microprogram, Candidate, bool] | None = None
        for bound, builder, candidate in sorted(recorded, key=lambda each: each[0]):
            if best and bound >= best[0]:
                break
            for compact in (False, True):
                try:
                    program = assemble(
                        self._record(candidate, True) if compact else builder, candidate.labels, reuse=reuse
                    )
                except isa.TooLargeError as error:
                    failure = error
                    continue
                branches = any(word.control in _ON_DIGITS for word in program.words)
                cycles = program.cycles(program.digits(1) if branches else ())
                if not best or cycles < best[0]:
                    best = cycles, program, candidate, compact
                break
        if not best:
            raise isa.TooLargeError(failure.code, f"on {self.engine.name}, {failure.message}")
        _, program, candidate, compact = best
        return overlapped(
            program,
            lambda limits: assemble(self._record(candidate, compact, limits), candidate.labels, reuse=reuse),
        )

    def _record(
        self, candidate: Candidate, compact: bool, limits: Mapping[int, int] | None = None
    ) -> Builder:
        builder = Builder(self.engine, self.modulus, compact=compact, checked=self.checked, limits=limits)
        candidate.write(builder)
        builder.finish()
        return builder
