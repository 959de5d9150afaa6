"""`curvebench disassemble`."""

from pathlib import Path
from typing import Annotated

import typer

from curvebench.cli import common
from curvebench.errors import Code, CurveBenchError


def disassemble(
    file: Annotated[Path | None, typer.Argument(metavar="[IMAGE]", help="A program image (.cbi).")] = None,
    engine: common.Engine = None,
    op: Annotated[
        str | None, typer.Option("--op", metavar="OP", help="Any operation that has an image. Default: mul.")
    ] = None,
    curve: common.Curve = None,
    coords: common.Coords = None,
    method: common.Method = None,
    protect: common.Protect = None,
) -> None:
    """List the instructions and constants of an image, or of an engine's program."""
    from curvebench import curves, image, inputs, rtl
    from curvebench.layouts import listing
    from curvebench.programs import ProgramChoice

    if file is not None and engine is None:
        if (op, curve, coords, method, protect) != (None,) * 5:
            raise CurveBenchError(Code.USAGE, "an image holds one program: the options go with --engine")
        found = image.read(file)
    elif engine is not None and file is None:
        chosen = inputs.read_curve(curves.DEFAULT if curve is None else curve)
        choice = ProgramChoice(coords, method, protect=protect)
        with common.progress() as progress:
            (description,) = rtl.design_rtl(rtl.engine(engine), progress).descriptions
            progress("Compiling", None)
            found = image.parse(image.make(description, "mul" if op is None else op, chosen, choice))
    else:
        raise CurveBenchError(Code.USAGE, "give exactly one of an image and --engine")

    program = found.program
    about = {"engine": found.engine.name, "op": found.operation, "curve": found.curve, **found.labels}
    about["protection"] = "on" if found.protected else "off"
    common.emit("".join(f"{name}: {value}\n" for name, value in about.items()))
    common.emit_table(listing.HEADINGS, listing.rows(program.encoded))
    common.emit("")
    constants = program.constants.items()
    common.emit_table(("Register", "Constant"), ((f"r{at}", f"{value:x}") for at, value in constants))
