"""`curvebench export`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from curvebench.cli import common
from curvebench.errors import Code, CurveBenchError

_PART = "xc7k325tffg900-2"


def export(
    engine: common.Engine = None,
    cluster: common.Cluster = None,
    multiplier: common.Multiplier = None,
    bits: common.Bits = None,
    curve: Annotated[
        list[str] | None,
        typer.Option(
            "--curve",
            metavar="NAME|FILE",
            help="A curve or a curve file. Repeat it for several. Default: P-256.",
        ),
    ] = None,
    coords: common.Coords = None,
    method: common.Method = None,
    protect: common.Protect = None,
    bus: Annotated[
        str | None,
        typer.Option("--bus", metavar="axi", help="Add an AXI4-Lite wrapper, the C driver and a test bench."),
    ] = None,
    board: Annotated[
        str | None,
        typer.Option(
            "--board",
            metavar="NAME",
            help="Write a bitstream for arty-a7-100t, nexys-a7-50t or nexys-a7-100t, "
            "or Connectal's files for zedboard_ubuntu.",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="DIR", help="The folder. Default: the design's name.")
    ] = None,
    part: Annotated[str, typer.Option("--part", metavar="PART", help="The FPGA for Vivado.")] = _PART,
    period: Annotated[
        float | None,
        typer.Option(
            "--period",
            metavar="NS",
            help="The clock constraint. Default: what the design's route allows.",
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace an earlier export, and files that differ.")
    ] = False,
) -> None:
    """Write a design's Verilog, ports, microprogram and Vivado script."""
    from curvebench import curves, inputs, rtl, sim
    from curvebench import export as exporting
    from curvebench.programs import ProgramChoice
    from curvebench.reference import periods

    if [engine, cluster, multiplier].count(None) != 2:
        raise CurveBenchError(Code.USAGE, "give exactly one of --engine, --cluster and --multiplier")
    if (multiplier is None) != (bits is None):
        raise CurveBenchError(
            Code.USAGE, "--multiplier and --bits go together; an engine's width is in its name"
        )
    if bus not in (None, "axi"):
        raise CurveBenchError(Code.USAGE, f"there is no bus {bus!r}; the one bus is axi")
    if board is not None and (multiplier or bus or part != _PART):
        raise CurveBenchError(Code.USAGE, "--board takes none of --multiplier, --bus and --part")
    files: Mapping[str, str | bytes]
    with common.progress() as progress:
        if multiplier is not None and bits is not None:
            if curve or coords or method or protect or bus:
                raise CurveBenchError(
                    Code.USAGE,
                    "a bare multiplier runs no program: it takes no curve, coordinates or method, "
                    "and neither --protect nor --bus",
                )
            name = f"{rtl.bare_lane(multiplier, bits)}-{bits}"
            verilog = sim.checked(rtl.lane_rtl(multiplier, bits, progress), progress)
            period = periods.default_ns(verilog, progress) if period is None else period
            files = exporting.lane_files(multiplier, bits, part, period, progress)
        else:
            design = common.design(engine, cluster)
            verilog = sim.checked(rtl.design_rtl(design, progress), progress)
            name = design.name.replace("*", "-of-")
            chosen = exporting.labelled(map(inputs.read_curve, curve or [curves.DEFAULT]))
            if board is not None:
                from curvebench.cli import export_board

                if (curve or coords or method or protect is not None) and not export_board.runs_a_program(
                    board
                ):
                    raise CurveBenchError(
                        Code.USAGE, "a bitstream takes no curve, coordinates or method, and no --protect"
                    )
                first, *others = chosen.values()
                if others:
                    raise CurveBenchError(
                        Code.USAGE, f"--board {board} takes one --curve, since its benchmark is for one"
                    )
                timed = ProgramChoice(coords, method, protect=protect)
                files = export_board.files(board, design, period, first, timed, progress)
            else:
                from curvebench.export import axi

                choice = ProgramChoice(coords, method, protect=protect)
                for warning in dict.fromkeys(filter(None, map(choice.warning, chosen.values()))):
                    common.warn(f"warning: {warning}")
                period = periods.default_ns(verilog, progress) if period is None else period
                files = (axi.files if bus else exporting.design_files)(
                    design, chosen, choice, part, period, progress
                )
    folder = out or Path(name)
    exporting.write(files, folder, force=force)
    common.emit(f"Exported {name} to {folder}: start with {folder / 'README.md'}")
