"""A computation, and the program that it becomes on each engine."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from curvebench.compiler import Candidate, EngineInfo, Microprogram
from curvebench.compiler.search import Search
from curvebench.errors import Code, MisfitError


@dataclass(frozen=True)
class Kernel:
    """A computation modulo `modulus`, which `candidates(engine, *arguments)` lists ways to write."""

    modulus: int
    subject: str
    """What the modulus belongs to, for messages."""
    candidates: Callable[..., Iterable[Candidate]]
    arguments: tuple[Hashable, ...]
    checked: bool = True

    @classmethod
    def of(cls, modulus: int, subject: str, write: Callable[..., None], *arguments: Hashable) -> "Kernel":
        """A computation with just one way to write it: `write(builder, *arguments)`."""
        return cls(modulus, subject, _only, (write, *arguments))

    def fits(self, engine: EngineInfo) -> bool:
        """Whether the engine has the room, the width and the moduli for some candidate."""
        return isinstance(_fastest(self, engine), Microprogram)

    def compile(self, engine: EngineInfo) -> Microprogram:
        """The candidate that takes the fewest cycles on this engine."""
        found = _fastest(self, engine)
        if isinstance(found, MisfitError):
            raise MisfitError(found.code, found.message)
        return found

    def unchecked(self) -> "Kernel":
        """Without its checks, to show what they catch."""
        return replace(self, checked=False)


def _only(_engine: EngineInfo, write: Callable[..., None], *arguments: Hashable) -> list[Candidate]:
    return [Candidate({}, lambda builder: write(builder, *arguments))]


@lru_cache(maxsize=256)
def _fastest(kernel: Kernel, engine: EngineInfo) -> Microprogram | MisfitError:
    """A program that does not fit is remembered too, since finding that out is slow."""
    bits = kernel.modulus.bit_length()
    if bits > engine.bits:
        return MisfitError(
            Code.TOO_WIDE,
            f"{kernel.subject} needs {bits} bits, too wide for {engine.name}, which has {engine.bits}",
        )
    try:
        engine.require_modulus(kernel.modulus, kernel.subject)
        candidates = kernel.candidates(engine, *kernel.arguments)
        return Search(engine, kernel.modulus, kernel.checked).fastest(candidates)
    except MisfitError as misfit:
        return misfit.with_traceback(None)
