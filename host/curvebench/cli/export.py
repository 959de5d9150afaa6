"""`curvebench export`."""

from pathlib import Path
from typing import Annotated

import typer

from curvebench.cli import common
from curvebench.errors import CurveBenchError


def export(
    engine: common.Engine = None,
    cluster: common.Cluster = None,
    multiplier: common.Multiplier = None,
    bits: common.Bits = None,
    curve: common.Curve = None,
    coords: common.Coords = None,
    method: common.Method = None,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="DIR", help="The folder. Default: the design's name.")
    ] = None,
    part: Annotated[
        str, typer.Option("--part", metavar="PART", help="The FPGA for Vivado.")
    ] = "xc7k325tffg900-2",
    period: Annotated[float, typer.Option("--period", metavar="NS", help="The clock constraint.")] = 4.0,
    force: Annotated[bool, typer.Option("--force", help="Replace files that have other content.")] = False,
) -> None:
    """Write a design's Verilog, ports, microprogram and Vivado script."""
    from curvebench import curves, inputs, rtl
    from curvebench import export as exporting
    from curvebench.programs import ProgramChoice

    if [engine, cluster, multiplier].count(None) != 2:
        raise CurveBenchError("usage", "give exactly one of --engine, --cluster and --multiplier")
    if (multiplier is None) != (bits is None):
        raise CurveBenchError(
            "usage", "--multiplier and --bits go together; an engine's width is in its name"
        )
    with common.progress() as progress:
        if multiplier is not None and bits is not None:
            if curve or coords or method:
                raise CurveBenchError(
                    "usage", "a bare multiplier runs no program: it takes no curve, coordinates or method"
                )
            name = f"{rtl.bare_lane(multiplier, bits)}-{bits}"
            files = exporting.lane_files(multiplier, bits, part, period, progress)
        else:
            design = common.design(engine, cluster)
            name = design.name.replace("*", "-of-")
            chosen = inputs.read_curve(curves.DEFAULT if curve is None else curve)
            files = exporting.design_files(
                design, chosen, ProgramChoice(coords, method), part, period, progress
            )
    folder = out or Path(name)
    exporting.write(files, folder, force=force)
    common.emit(f"Exported {name} to {folder}: start with {folder / 'README.md'}")
