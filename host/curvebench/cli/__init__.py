"""The `curvebench` command. Each subcommand is one module, which imports heavy packages only when run."""

import sys
import warnings

import typer

from curvebench import disk
from curvebench.cli import (
    bench,
    bench_host,
    bridge,
    check,
    common,
    disassemble,
    doctor,
    engines,
    export,
    faults,
    leakage,
    new,
    repeats,
    reproduce,
    results,
    rns_bases,
    run,
    serve,
    speed,
    sweep,
)
from curvebench.errors import CurveBenchError

app = typer.Typer(
    cls=repeats.Commands,
    help="Elliptic-curve engines in Bluespec, and the bench that compares them.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    # Typer's own tracebacks can show local variables, and those can be keys.
    pretty_exceptions_enable=False,
)
app.command()(engines.engines)
app.command()(run.run)
app.command()(bench.bench)
app.command()(bench_host.bench_host)
app.command()(speed.speed)
app.command()(bridge.bridge)
app.command()(faults.faults)
app.command()(leakage.leakage)
app.command()(sweep.sweep)
app.command()(serve.serve)
app.add_typer(results.app, name="results")
app.command()(export.export)
app.add_typer(new.app, name="new")
app.command()(check.check)
app.command()(disassemble.disassemble)
app.command()(doctor.doctor)
app.command()(rns_bases.rns_bases)
app.command()(reproduce.reproduce)


def main() -> None:
    """Run a subcommand. A `CurveBenchError` or a full disk becomes one line and exit status 2."""
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: common.warn(f"warning: {message}")
            app(prog_name="curvebench")
    except CurveBenchError as error:
        _stop(error)
    except OSError as error:
        if not disk.ran_out(error):
            raise
        _stop(disk.full(error.filename or "the file being written"))


def _stop(error: CurveBenchError) -> None:
    common.warn(f"error: {error.message} [{error.code}]")
    sys.exit(common.NOTHING_RAN)
