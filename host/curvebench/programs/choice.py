"""The program axis: which coordinates, which method."""

from copy import copy
from dataclasses import dataclass, field
from random import Random, SystemRandom

from curvebench import plugins
from curvebench.curves import Curve
from curvebench.errors import Code, CurveBenchError
from curvebench.programs import blinding, plugged
from curvebench.programs.coordinates import FULL_POINT
from curvebench.programs.methods import LADDERS

COORDS = (*FULL_POINT, *LADDERS)
METHODS = ("double-add", "ladder", "window")


def formulas() -> dict[str, plugins.Plugin]:
    """The user's own coordinates. None can take the place of ours, or is ever chosen unasked."""
    return {name: plugin for name, plugin in plugins.found(plugins.FORMULA).items() if name not in COORDS}


@dataclass(frozen=True)
class ProgramChoice:
    """What is left as None goes to the fastest constant-time choice for the engine."""

    coords: str | None = None
    method: str | None = None
    randomise: bool = False
    """Whether to start from a random representation of the point."""
    variant: str | None = None
    """One formula or window by name, where the compiler would otherwise choose."""
    protect: bool | None = None
    """Whether to hide secrets: see docs/programs.md. With None, `settled` does wherever it can."""
    rng: Random | None = field(default=None, compare=False, repr=False)
    """Draws the random scales in place of the system's source, for an experiment that must repeat."""
    formula: plugged.Formula | None = field(default=None, init=False, repr=False)
    """The plug-in that `coords` names, as it was when the choice was made."""

    def __post_init__(self) -> None:
        own = {} if self.coords in (None, *COORDS) else formulas()
        options = ("coords", (*COORDS, *own), Code.UNKNOWN_COORDS), ("method", METHODS, Code.UNKNOWN_METHOD)
        for option, known, code in options:
            given = getattr(self, option)
            if given is not None:
                if given.strip().lower() not in known:
                    raise CurveBenchError(code, f"unknown {option} {given!r}: choose from {', '.join(known)}")
                object.__setattr__(self, option, given.strip().lower())
        if self.coords in own:
            object.__setattr__(self, "formula", plugged.load(own[self.coords]))
        if self.coords in LADDERS and self.method not in (None, "ladder"):
            raise CurveBenchError(
                Code.IMPOSSIBLE_PROGRAM,
                f"{self.coords} coordinates describe a pair of points, so they work only with the ladder",
            )
        if self.protect and (obstacle := self._unmaskable):
            raise CurveBenchError(Code.IMPOSSIBLE_PROGRAM, obstacle)
        if self.randomise and self.coords == "affine":
            raise CurveBenchError(Code.IMPOSSIBLE_PROGRAM, "affine coordinates have no Z to randomise")

    def own_system(self, curve: Curve) -> plugged.Plugged | None:
        """The plug-in's coordinates, if it names any. They are tried against the oracle first."""
        system = plugged.system(self.formula, curve) if self.formula else None
        if system and self.scaled and not system.scalable:
            raise CurveBenchError(Code.IMPOSSIBLE_PROGRAM, self._unscalable)
        return system

    def obstacle(self, curve: Curve) -> str | None:
        """Why its programs on that curve cannot be protected, if they cannot."""
        if curve.n.bit_length() < blinding.LEAST_BITS:
            return (
                f"{curve.name} is too small to protect: "
                f"blinding needs an n of at least {blinding.LEAST_BITS} bits"
            )
        if self.formula and not plugged.system(self.formula, curve).scalable:
            return self._unscalable
        return self._unmaskable

    def check(self, curve: Curve) -> None:
        """Refuses a protection that was asked for and cannot be had."""
        if self.protect and (obstacle := self.obstacle(curve)):
            raise CurveBenchError(Code.IMPOSSIBLE_PROGRAM, obstacle)

    def settled(self, curve: Curve | None) -> "ProgramChoice":
        """What a user's secrets get. Without a curve, for the operations that have their own."""
        if self.protect is not None:
            return self
        if curve is None:
            return ProgramChoice(randomise=self.randomise, protect=True, rng=self.rng)
        settled = copy(self)  # A new choice would read its plug-in again.
        object.__setattr__(settled, "protect", not self.obstacle(curve))
        return settled

    def warning(self, curve: Curve | None) -> str | None:
        """What to tell a user who has left protection to the default, and does not get it."""
        obstacle = self.obstacle(curve) if curve and self.protect is None else None
        return obstacle and f"the secret is unprotected, as {obstacle}"

    @property
    def _unmaskable(self) -> str | None:
        if self.method not in (None, "ladder"):
            return f"the {self.method} method cannot be protected: only the ladder is masked"
        if self.coords == "affine":
            return "affine coordinates cannot be protected: they have no Z to randomise"
        return None

    @property
    def _unscalable(self) -> str:
        return f"the formula {self.coords} cannot be randomised or protected: its lift ignores the scale"

    @property
    def scaled(self) -> bool:
        """Whether a job's last input is a random scale for the point."""
        return self.randomise or bool(self.protect)

    def scale(self, p: int) -> tuple[int, ...]:
        """That input, if there is one."""
        return ((self.rng or SystemRandom()).randrange(1, p),) if self.scaled else ()

    @property
    def constant_time(self) -> bool:
        return self.method != "double-add"
