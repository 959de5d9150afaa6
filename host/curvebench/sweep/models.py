"""A sweep as it is asked for, as it is planned, and as it stands in the queue."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from curvebench.bench.models import BenchRequest, CurveParameters
from curvebench.errors import Code, CurveBenchError

Name = Annotated[str, Field(min_length=1, max_length=100)]
JobState = Literal["queued", "running", "done", "failed", "cancelled"]
Link = Literal["simulated", "board"]

_LONGEST_PARAMETER = 500


class SweepSpec(BaseModel):
    """Sets of settings. A sweep measures every possible combination of them."""

    model_config = ConfigDict(extra="forbid")

    version: Literal[1] = 1
    """Of this format."""
    name: Name = "sweep"
    """What the queue calls the sweep. A file's spec takes the file's name."""
    engines: list[Name] = []
    """Names such as `qpipe-x1-256`."""
    clusters: list[Name] = []
    """Names such as `mixed-256` or `4*qpipe-x1-256`."""
    multipliers: list[Name] = Field([], description="Bare multipliers, which take no curve or program.")
    bits: list[Annotated[int, Field(ge=1, le=4096)]] = Field([256], description="Widths of bare multipliers.")
    ops: list[Name] = Field(["mul"], description="Each leaves out the settings that do not bear on it.")
    curves: list[Name | CurveParameters] = ["P-256"]
    """Names, or tables of `name, p, a, b, gx, gy, n, h` with the numbers as hex strings."""
    coords: list[Name] = Field([], description="Empty: the default of each engine.")
    methods: list[Name] = Field([], description="Empty: the default of each engine.")
    randomise: list[bool] = [False]
    """`[false]`, `[true]` or both, as for `protect`."""
    protect: list[bool] = [False]
    flows: list[Name] = ["xc7"]
    """`xc7`, `xc7-routed`, `ecp5`, or `none` for cycles only."""
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 1
    """Chooses the operands."""
    devices: list[Name] = Field([], description="For the flow xc7-routed. Empty: the XC7Z020.")
    route_seeds: list[Annotated[int, Field(ge=1, lt=2**31)]] = Field(
        [], description="For the flow xc7-routed. Empty: 1."
    )

    @field_validator("curves")
    @classmethod
    def _short_text(cls, curves: list[str | CurveParameters]) -> list[str | CurveParameters]:
        """Every job keeps a copy of its curve."""
        for curve in curves:
            for key, text in () if isinstance(curve, str) else curve:
                if len(text.encode()) > _LONGEST_PARAMETER:
                    raise ValueError(f"a curve's {key} is longer than {_LONGEST_PARAMETER} bytes")
        return curves


class Problem(BaseModel):
    """A refusal or failure: a stable kebab-case code, and the cause in words."""

    code: str
    message: str


class Impossible(BaseModel):
    """A combination that cannot be measured."""

    request: BenchRequest
    reason: Problem


class Plan(BaseModel):
    """The jobs that a spec would queue, and the combinations that it would leave out."""

    jobs: list[BenchRequest]
    impossible: list[Impossible]

    def check_names(self) -> None:
        """A misspelt name is a mistake in the spec, not a combination to step over."""
        for skipped in self.impossible:
            if skipped.reason.code.startswith("unknown-"):
                raise CurveBenchError(Code(skipped.reason.code), skipped.reason.message)


class Job(BaseModel):
    """One measurement in the queue."""

    id: int
    sweep_id: int
    request: BenchRequest
    state: JobState
    step: str | None = Field(description="What a running job is doing.")
    fraction: float | None = Field(description="How much of that step is finished, if known.")
    attempts: int
    reused: bool = Field(description="Done by finding the result of the same work.")
    result_id: int | None
    error: Problem | None
    started_at: datetime | None
    finished_at: datetime | None


class JobCounts(BaseModel):
    """How many jobs are in each state."""

    queued: int = 0
    running: int = 0
    done: int = 0
    failed: int = 0
    cancelled: int = 0


class Sweep(BaseModel):
    """A sweep in the queue."""

    id: int
    spec: SweepSpec
    link: Link = Field(description="Only a server with a link command runs the jobs for a board.")
    created_at: datetime
    counts: JobCounts


class LogLine(BaseModel):
    """One line of a job's log. Ids only grow."""

    id: int
    at: datetime
    text: str
