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
    """`engine`, `cluster` or `multiplier`."""
    design: str
    """Its name."""
    multiplier: str | None
    """Null for a cluster of unlike engines, as are `lanes`, `coords` and `method` where they differ."""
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
    """Whether the program that multiplies takes the same cycles for every scalar and point."""
    cycles: int | float
    """The engine's counter for one op that runs alone, with all its checks. It is the sum over the op's
    jobs, and the mean for a variable-time program or a cluster of unlike engines."""
    interval: int | float | None = None
    """The cluster's counter over a batch, divided by its ops. It includes the link, the wipe after each job,
    any change of program within an op, and the time that contexts take to fill and drain."""
    verified: int
    """How many results were compared with the oracle."""
    netlist_verified: int | None = None
    """How many results of the mapped netlist, simulated, were compared with the oracle."""
    interleaved: int = 0
    """How many ops of that batch ran on an engine with several contexts."""
    fell_back: bool = False
    """Whether an op took several jobs, because its one program does not fit an engine."""
    table_registers: int | None = None
    """What the fixed-base table takes of an engine, as does `table_bytes`. In a cluster, the largest."""
    table_bytes: int | None = None
    load_cycles: int | None = None
    """To load every engine with the op's first program, constants and table. Null on a board, whose clock
    also counts the host's time."""
    luts: int | None
    """Of the whole design, with its router and counters, as are `ffs`, `dsps` and `brams`."""
    ffs: int | None
    dsps: int | None
    brams: float | None
    """In 36 Kb blocks, so an 18 Kb block is 0.5."""
    divider_luts: int | None = None
    """The share of `luts` that the hardware dividers take."""
    fmax_mhz: float | None
    """1000 divided by the period in ns. A cluster has one clock, so its slowest engine sets it."""
    flow: str
    flow_label: str | None
    """"logic only" for `xc7`, and "routed" for the flows that include wires."""
    device: str | None = None
    """The FPGA of the flow `xc7-routed`, which also gives the next six."""
    speed_grade: str | None = None
    route_seed: int | None = None
    logic_fmax_mhz: float | None = None
    """The same Verilog's clock in the flow `xc7`: the ceiling of `fmax_mhz`."""
    hold_slack_ns: float | None = None
    """The least of any path. Below 0, the route works at no clock."""
    old_delays: bool = False
    """Whether an earlier release timed the route with the router's placeholder delays. Its clock is too
    high, so it is never ranked with other routes, reused by a sweep or taken for a board's clock."""
    unrouted: str | None = None
    """Why a reference design has no routed area or clock."""
    latency_us: float | None
    """`cycles / fmax_mhz`."""
    ops_per_s: float | None
    """`fmax_mhz * 1e6 / interval`."""
    ops_per_s_per_klut: float | None
    """For each 1,000 LUTs."""
    ops_per_s_per_dsp: float | None
    """Null for a design without DSPs."""
    link: Literal["simulated", "board"] = "simulated"
    """`simulated` or `board`."""
    simulated_ops_per_s: float | None = None
    """How fast the simulator ran. It says nothing about the hardware."""
    measured_at: datetime

    @property
    def misses_hold(self) -> bool:
        return misses_hold(self.hold_slack_ns)


class Result(Figures):
    """One whole measurement."""

    request: BenchRequest
    provenance: Provenance
    """The commit, the hashes of the Verilog, the programs and the flow's settings, the tools' versions and
    flags, and the `command` that repeats the run. The commit ends in `-dirty` if a source had changed."""
    detail: Detail
    """Cycles by phase, area by module, the `critical_path` and each engine's load. The schedules, the
    floorplan and the tools' reports are stored too, and the dashboard shows them."""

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
    """By the wall clock, as are the next five."""
    median_ms: float
    """From handing a job over until its result is returned, which in Python is with the whole batch."""
    p99_ms: float
    """By nearest rank, so below 100 jobs it is the maximum."""
    host_share: float
    """The time in which the host was not waiting for the link: recoding, planning and packing."""
    link_share: float
    """The rest of the wait: pipes, the bridge, the portals and the transfer of words."""
    engine_share: float
    """The busiest engine's busy cycles times the clock period, but at most the time that the host waited."""
    busy_share: float | None = None
    """The share of the cluster's cycles in which an engine ran a program, as the mean over the engines."""
    cycles_per_op: float | None = None
    """The cluster's cycles, over the jobs."""
    words_per_op: float | None = None
    """The link's words, both ways."""
    sent_words_per_op: float | None = None
    """Those towards the cluster."""
    load_words: int | None = None
    """The words of programs and constants that were sent again after the warm-up, over all the jobs."""
    bus_accesses_per_word: float | None = None
    """As the C host counts them on a bus, be it real or simulated. Null for the other hosts."""
    host_cpu_us_per_op: float | None = None
    """The host's CPU time. For C it leaves out the link's functions, and for the others it includes their
    system calls."""


class HostResult(BaseModel):
    """One run of `curvebench bench-host`."""

    design: str
    curve: str
    link: Literal["simulated", "board"]
    host: Host | None = None
    """`python`, `c` or `openssl`. Null in an older run, whose provenance has the flag `host` if that was
    C."""
    ops: list[str] = ["mul"]
    protected: bool = False
    verified: int
    batches: list[HostBatch]
    openssl_ops_per_s: float | None
    """The same jobs in software through `cryptography`, on one thread, with the keys already loaded, for at
    least 0.2 s. `mul` is an ECDH exchange there. Null for a curve that it lacks, and from the C
    benchmark."""
    measured_at: datetime
    provenance: Provenance
