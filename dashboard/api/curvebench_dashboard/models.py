"""The bodies that only the HTTP API has. Results and sweeps keep the models of their own packages."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from curvebench.sweep.models import Link, Problem

ExportFormat = Literal["csv", "json", "latex"]
MAX_ID = 2**53


class Refusal(BaseModel):
    """The body of every error."""

    error: Problem


class EngineEntry(BaseModel):
    name: str
    multiplier: str
    lanes: int
    bits: int
    divider: bool


class ClusterEntry(BaseModel):
    name: str
    engines: list[str]


class MultiplierEntry(BaseModel):
    name: str
    paper: str
    summary: str


class CurveEntry(BaseModel):
    name: str
    bits: int


class ProgramEntry(BaseModel):
    """A pair of coordinates and method. An impossible pair has a `reason` and no `constant_time`."""

    coords: str
    method: str
    constant_time: bool | None
    reason: str | None


class FlowEntry(BaseModel):
    name: str
    label: str | None
    summary: str
    xilinx: bool
    """Whether its area can be held against the devices."""


class DeviceEntry(BaseModel):
    """What an FPGA holds. Block RAM is in 36 Kb blocks."""

    name: str
    luts: int
    ffs: int
    dsps: int
    brams: int


class Limits(BaseModel):
    jobs_per_sweep: int
    queue_length: int
    request_bytes: int
    import_bytes: int


class Catalogue(BaseModel):
    """Everything that a sweep can be made of."""

    engines: list[EngineEntry]
    clusters: list[ClusterEntry]
    multipliers: list[MultiplierEntry]
    curves: list[CurveEntry]
    coords: list[str]
    methods: list[str]
    programs: list[ProgramEntry]
    flows: list[FlowEntry]
    devices: list[DeviceEntry]
    limits: Limits
    link: Link = Field(description="Where this server runs the jobs it is given.")


class PastedCurve(BaseModel):
    """The text of a curve file, and what to call the curve."""

    name: str = Field("custom", min_length=1, max_length=100)
    text: str = Field(max_length=20_000)


class ExportRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: ExportFormat
    ids: list[int] | None = Field(
        None, description="Results, in the order wanted. Null: all, and in JSON the host benchmarks too."
    )


class Paper(BaseModel):
    key: str
    citation: str


class PublishedFigure(BaseModel):
    """One row of a paper, as printed. Null means that the paper does not say."""

    paper: str = Field(description="The `key` of a paper.")
    source: str = Field(description="The table or section.")
    kind: Literal["engine", "cluster", "multiplier"]
    design: str
    device: str
    multiplier: str | None = Field(None, description="The multiplier of ours that builds the same idea.")
    coords: str | None = None
    curve: str | None = Field(None, description="Null: any curve of this width.")
    bits: int
    lanes: int | None = None
    engines: int = 1
    cycles: int | None = None
    fmax_mhz: float | None = None
    latency_us: float | None = None
    ops_per_s_per_klut: float | None = None
    area: int | None = Field(None, description="In `area_unit`. Only LUT6 compares with our LUTs.")
    area_unit: Literal["LUT6", "LUT4", "ALM"] | None = None
    ffs: int | None = None
    dsps: int | None = None
    brams: float | None = Field(None, description="In 36 Kb blocks: two of 18 Kb count as one.")
    note: str | None = None
    inconsistent: list[str] = Field([], description="Where the paper's own figures disagree.")


class Published(BaseModel):
    """The papers' figures."""

    version: Literal[1]
    papers: list[Paper]
    figures: list[PublishedFigure]
