"""What a measurement asks for and what it yields. A figure that was not measured is None."""

from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from curvebench import operations
from curvebench.flows import ROUTED
from curvebench.flows.models import DeviceFit as DeviceFit
from curvebench.flows.models import DeviceUse as DeviceUse
from curvebench.flows.models import Floorplan as Floorplan
from curvebench.flows.models import ModuleArea as ModuleArea
from curvebench.flows.models import PathStep as PathStep

Kind = Literal["engine", "cluster", "multiplier"]
Host = Literal["python", "c", "openssl"]

DELAYS = "delays"
"""The flag in which a route names the source of its delays."""
OLD_DELAYS_LABEL = "routed, old delays"


class CurveParameters(BaseModel):
    """A user's curve. Numbers are hex."""

    model_config = ConfigDict(frozen=True)

    name: str
    p: str
    a: str
    b: str
    gx: str
    gy: str
    n: str
    h: str


class BenchRequest(BaseModel):
    """One measurement. It holds no path, so it means the same on any machine."""

    model_config = ConfigDict(frozen=True)

    kind: Kind
    design: str
    """The name of the engine, cluster or bare multiplier."""
    bits: int | None = None
    """The width of a bare multiplier."""
    curve: str | CurveParameters | None = None
    coords: str | None = None
    method: str | None = None
    randomise: bool = False
    flow: str = "xc7"
    seed: int = 1
    device: str | None = None
    """For the flow `xc7-routed`, as is `route_seed`. The defaults are the XC7Z020 and 1."""
    route_seed: int | None = None
    op: str = "mul"
    protect: bool = False

    def ignored(self) -> list[str]:
        """The settings that it gives, but that have no bearing on its operation."""
        operation = operations.measured(self.op)
        idle = [
            *(["curve"] if operation.curve else []),
            *([] if operation.programmable else ["coords", "method"]),
            *([] if operation.secret else ["randomise", "protect"]),
        ]
        return [name for name in idle if getattr(self, name)]

    def settled(self) -> Self:
        """Without the settings that its operation ignores."""
        defaults = {name: BenchRequest.model_fields[name].default for name in self.ignored()}
        return self.model_copy(update={"op": operations.measured(self.op).name, **defaults})


class Provenance(BaseModel):
    """What it takes to get the same figures again."""

    commit: str | None
    verilog_hash: str | None
    program_hash: str | None = None
    flow_hash: str | None = None
    """Of the flow's tools and settings."""
    tools: dict[str, str]
    flags: dict[str, str]
    seed: int
    command: str


class Phase(BaseModel):
    """The cycles of one operation spent in one part of its program."""

    name: str
    cycles: float


class Slot(BaseModel):
    """One operation in a schedule."""

    track: str
    op: str
    start: int
    cycles: int


class Timeline(BaseModel):
    """The schedule of one block of a program."""

    name: str
    cycles: int
    lower_bound: int
    slots: list[Slot]


class EngineLoad(BaseModel):
    """An engine's hardware counters over the batch."""

    engine: str
    jobs: int
    busy_cycles: int
    idle_cycles: int


class Detail(BaseModel):
    """The bulky part of a result, which lists leave out."""

    phases: list[Phase] = []
    timelines: list[Timeline] = []
    modules: list[ModuleArea] = []
    critical_path: list[PathStep] = []
    floorplan: Floorplan | None = None
    loads: list[EngineLoad] = []
    reports: dict[str, str] = {}
    """The tools' own reports, by file name."""


def misses_hold(slack_ns: float | None) -> bool:
    return slack_ns is not None and slack_ns < 0


class Figures(BaseModel):
    """The settings and figures of one measurement. For a bare multiplier, an op is one product."""

    kind: Kind
    design: str
    multiplier: str | None
    """None for a cluster of unlike engines, as are `lanes`, `coords` and `method` where they differ."""
    lane_hash: str | None = None
    """Of the plug-in's files, if `multiplier` names one."""
    special_prime: bool = False
    """Whether the multiplier accepts only certain moduli."""
    lanes: int | None
    bits: int
    engines: int
    op: str = "mul"
    protect: bool = False
    curve: str | None
    coords: str | None
    method: str | None
    variant: str | None = None
    """The formula or window that the compiler chose."""
    formula_hash: str | None = None
    """Of the plug-in's file, if `coords` names one."""
    randomise: bool = False
    constant_time: bool
    cycles: int | float
    """Of one op that runs alone."""
    interval: int | float | None = None
    """Cycles per op in a batch that keeps the design busy."""
    verified: int
    netlist_verified: int | None = None
    """How many results of the mapped netlist, simulated, were compared with the oracle."""
    interleaved: int = 0
    """How many ops of that batch ran on an engine with several contexts."""
    fell_back: bool = False
    """Whether an op took several jobs, because its one program does not fit an engine."""
    table_registers: int | None = None
    """What the fixed-base table takes of an engine, as does `table_bytes`. None without a table."""
    table_bytes: int | None = None
    load_cycles: int | None = None
    """To load every engine with its program, constants and table. None where the clock runs freely."""
    luts: int | None
    ffs: int | None
    dsps: int | None
    brams: float | None
    """In 36 Kb blocks."""
    divider_luts: int | None = None
    """The share of `luts` that the hardware dividers take."""
    fmax_mhz: float | None
    flow: str
    flow_label: str | None
    device: str | None = None
    """The FPGA of the flow `xc7-routed`, which also gives the next six."""
    speed_grade: str | None = None
    route_seed: int | None = None
    logic_fmax_mhz: float | None = None
    """The same Verilog's clock in the flow `xc7`: the ceiling of `fmax_mhz`."""
    hold_slack_ns: float | None = None
    """The least of any path. Below 0, the route works at no clock."""
    old_delays: bool = False
    """Whether it was routed with the router's placeholder delays. Its clock is too high to be compared."""
    unrouted: str | None = None
    """Why a reference design has no routed area or clock."""
    latency_us: float | None
    ops_per_s: float | None
    ops_per_s_per_klut: float | None
    ops_per_s_per_dsp: float | None
    link: Literal["simulated", "board"] = "simulated"
    simulated_ops_per_s: float | None = None
    """Ops per second of wall-clock time, on the machine that ran the simulation."""
    measured_at: datetime

    @property
    def misses_hold(self) -> bool:
        return misses_hold(self.hold_slack_ns)


class Result(Figures):
    """One whole measurement."""

    request: BenchRequest
    provenance: Provenance
    detail: Detail

    @model_validator(mode="after")
    def _mark_old_delays(self) -> Self:
        """The mark follows from the provenance, so that no export can arrive without it."""
        if self.flow == ROUTED and DELAYS not in self.provenance.flags:
            self.old_delays, self.flow_label = True, OLD_DELAYS_LABEL
        return self


class HostBatch(BaseModel):
    """The figures at one batch size. The three shares of wall-clock time add up to 1."""

    batch: int
    jobs: int
    ops_per_s: float
    median_ms: float
    p99_ms: float
    host_share: float
    link_share: float
    engine_share: float
    busy_share: float | None = None
    """The mean share of the cluster's cycles in which an engine ran a program."""
    cycles_per_op: float | None = None
    words_per_op: float | None = None
    """Both ways."""
    sent_words_per_op: float | None = None
    load_words: int | None = None
    """Of programs and constants, over all the jobs."""
    bus_accesses_per_word: float | None = None
    """Counted only on a bus, be it real or simulated."""
    host_cpu_us_per_op: float | None = None


class HostResult(BaseModel):
    """One run of `curvebench bench-host`."""

    design: str
    curve: str
    link: Literal["simulated", "board"]
    host: Host | None = None
    """None in a run that predates the choice. Its provenance has the flag `host` if that was C."""
    ops: list[str] = ["mul"]
    protected: bool = False
    verified: int
    batches: list[HostBatch]
    openssl_ops_per_s: float | None
    measured_at: datetime
    provenance: Provenance
