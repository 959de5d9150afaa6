"""`curvebench check`: test a plug-in before it is measured."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from curvebench import plugins
from curvebench.cli import common
from curvebench.errors import Code, CurveBenchError
from curvebench.progress import Progress


def _multiplier(plugin: plugins.Plugin, progress: Progress) -> str:
    from curvebench.bench import netlists
    from curvebench.rtl import names

    return "\n".join(netlists.check_plugin(lane, progress) for lane in names.read_plugin(plugin).values())


def _formula(plugin: plugins.Plugin, progress: Progress) -> str:
    from curvebench.programs import COORDS
    from curvebench.programs.plugged import checking

    if plugin.name in COORDS:
        raise CurveBenchError(
            Code.BAD_PLUGIN, f"--coords {plugin.name} is CurveBench's own: rename the folder"
        )
    return checking.check(plugin, progress)


_CHECKS: dict[str, Callable[[plugins.Plugin, Progress], str]] = {
    plugins.MULTIPLIER: _multiplier,
    plugins.FORMULA: _formula,
}
"""By the file that a plug-in must hold. Each returns what passed, or raises `Code.CHECK_FAILED`."""


def check(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A plug-in's name, or its folder.")],
) -> None:
    """Test a plug-in: a multiplier against its declaration, a formula against the oracle."""
    status = 0
    for file, plugin in _parts(name).items():
        try:
            with common.progress() as progress:
                passed = _CHECKS[file](plugin, progress)
            common.emit(passed)
        except CurveBenchError as error:
            common.warn(f"error: {error.message} [{error.code}]")
            failed = error.code in (Code.CHECK_FAILED, Code.LANE_LOOPS)
            status = max(status, common.SOME_REFUSED if failed else common.NOTHING_RAN)
    raise typer.Exit(status)


def _parts(name: str) -> dict[str, plugins.Plugin]:
    listed = {file: plugin for file in _CHECKS if (plugin := plugins.found(file).get(name.lower()))}
    if listed:
        return listed
    if not os.path.isdir(name):
        raise CurveBenchError(
            Code.UNKNOWN_PLUGIN, f"{name[:60]!r} is neither a folder nor a plug-in on {plugins.VARIABLE}"
        )
    plugin = plugins.Plugin.at(Path(name))
    # This process then knows the plug-in by name, as any other that it starts does.
    os.environ[plugins.VARIABLE] = os.pathsep.join([str(plugin.folder), os.environ.get(plugins.VARIABLE, "")])
    return {file: plugin for file in _CHECKS if plugin.holds(file)}
