"""The papers' figures, in results/published.json."""

from typing import Literal

from pydantic import BaseModel, Field

from curvebench import paths


class Paper(BaseModel):
    key: str
    citation: str
    venue: str
    year: int | None = Field(description="Null for a page that is kept up to date.")


class PublishedFigure(BaseModel):
    """One row of a paper, as printed. Null means that the paper does not say."""

    paper: str = Field(description="The `key` of a paper.")
    source: str = Field(description="The table or section.")
    kind: Literal["engine", "cluster", "multiplier"]
    design: str
    device: str
    speed_grade: str | None = Field(None, description="As in the part number that the paper gives.")
    tool: str | None = Field(None, description="The vendor's tool, where the paper names it.")
    routed: bool | None = Field(
        None, description="True where the clock is said to be after place and route, or ran on a board."
    )
    multiplier: str | None = Field(None, description="The multiplier of ours that builds the same idea.")
    op: str = Field("mul", description="What `cycles` counts, unless the design is a bare multiplier.")
    protect: bool = Field(False, description="Whether it has countermeasures against power analysis.")
    coords: str | None = None
    curve: str | None = Field(None, description="Null: any curve of this width.")
    bits: int
    lanes: int | None = None
    engines: int = 1
    cycles: int | None = None
    fmax_mhz: float | None = None
    latency_us: float | None = None
    ops_per_s: float | None = None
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


def read() -> Published:
    return Published.model_validate_json((paths.RESULTS / "published.json").read_bytes())
