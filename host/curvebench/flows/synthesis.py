"""What a flow reports."""

from pydantic import BaseModel

from curvebench.bench.models import ModuleArea, PathStep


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

    def share(self, prefix: str) -> list[ModuleArea]:
        """The modules whose name starts with `prefix`."""
        return [module for module in self.modules if module.name.startswith(prefix)]
