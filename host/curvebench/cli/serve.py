"""`curvebench serve`."""

import os
from typing import Annotated

import typer

from curvebench.cli import common
from curvebench.cli.sweep import Scheduler, Workers


def serve(
    host: Annotated[
        str,
        typer.Option(metavar="H", help="Off loopback a token is required: CURVEBENCH_TOKEN, or a new one."),
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free port.")] = 8000,
    workers: Workers = None,
    scheduler: Scheduler = None,
    link_command: common.LinkCommand = None,
) -> None:
    """Serve the dashboard, and run the jobs in its queue."""
    from curvebench_dashboard import server

    server.serve(
        host,
        port,
        # Taken out of the environment, which tools and workers inherit.
        token=os.environ.pop("CURVEBENCH_TOKEN", None),
        workers=workers,
        scheduler=scheduler,
        link_command=link_command or None,
        say=common.emit,
    )
