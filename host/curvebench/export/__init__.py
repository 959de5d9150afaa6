"""A design's Verilog and all that goes with it, for use outside CurveBench."""

from collections.abc import Mapping

from curvebench import rtl
from curvebench.curves import Curve
from curvebench.export import guide, ports, protection, summary, worked
from curvebench.export.folder import write
from curvebench.export.labels import labelled
from curvebench.flows.routed import vivado
from curvebench.programs import ProgramChoice
from curvebench.progress import Progress

__all__ = ["design_files", "labelled", "lane_files", "write"]


def design_files(
    design: rtl.Design,
    curves: Mapping[str, Curve],
    choice: ProgramChoice,
    part: str,
    period_ns: float,
    progress: Progress,
) -> dict[str, str | bytes]:
    """The content of each file by its path, for an engine or a cluster. It simulates one job a curve."""
    verilog = rtl.design_rtl(design, progress)
    project = vivado.project(verilog, part, period_ns)
    (_, first), *others = curves.items()
    jobs, image, engine = worked.files(verilog, first, choice, progress)
    usage = guide.program(first, image, engine)
    for label, curve in others:
        job, image, engine = worked.files(verilog, curve, choice, progress)
        folder = f"curves/{label}"
        jobs |= {f"{folder}/{name}": content for name, content in job.items()}
        jobs[f"{folder}/README.md"] = guide.curve_readme(curve, image, engine)
    usage += guide.other_curves(first, dict(others))
    protected = protection.of(jobs)
    usage += f"\n{protection.section(protected)}"
    return {**project, **_hardware(design.name, verilog, usage, protected), **jobs}


def lane_files(multiplier: str, bits: int, part: str, period_ns: float, progress: Progress) -> dict[str, str]:
    """The same for a bare multiplier, which runs no program."""
    name = rtl.bare_lane(multiplier, bits)
    verilog = rtl.lane_rtl(name, bits, progress)
    return vivado.project(verilog, part, period_ns) | _hardware(f"{name}-{bits}", verilog, guide.LANE, {})


def _hardware(name: str, verilog: rtl.Rtl, usage: str, protected: Mapping[str, bool]) -> dict[str, str]:
    readme = guide.readme(name, verilog.top, ports.of(verilog), usage)
    return summary.files(name, verilog, protected) | {"README.md": readme}
