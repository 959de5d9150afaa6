"""What a flow reports."""

from pydantic import BaseModel


class ModuleArea(BaseModel):
    """The area of all `count` instances of a module, without the modules listed apart from it."""

    name: str
    count: int
    luts: int
    ffs: int
    dsps: int
    brams: float


class PathStep(BaseModel):
    """One cell on the critical path."""

    cell: str
    kind: str
    arrival_ns: float


class DeviceUse(BaseModel):
    """One resource of an FPGA, and how much of it a design takes."""

    resource: str
    used: float
    available: int
    percent: float


class DeviceFit(BaseModel):
    """How a design fits an FPGA."""

    device: str
    resources: list[DeviceUse]
    fits: bool
    engines_that_fit: int


class Synthesis(BaseModel):
    """The area and period of one design. The areas of `modules` add up to the totals."""

    luts: int
    ffs: int
    dsps: int
    brams: float
    period_ns: float
    label: str
    modules: list[ModuleArea]
    critical_path: list[PathStep]
    reports: dict[str, str]
    tools: dict[str, str]
    flags: dict[str, str]
