"""`curvebench doctor`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from curvebench.cli import common

_UNWELL = 1


def doctor(
    regenerate: Annotated[
        str | None,
        typer.Option(
            "--regenerate",
            metavar="DESIGN|all",
            help="Instead, compile a design's BSV with your bsc, and compare with the shipped Verilog.",
        ),
    ] = None,
    as_json: common.Json = False,
) -> None:
    """List the tools found, their versions, and what each missing one would enable."""
    if not (_examine(as_json) if regenerate is None else _compare(regenerate, as_json)):
        raise typer.Exit(_UNWELL)


def _examine(as_json: bool) -> bool:
    from curvebench.doctor import examine

    findings = examine()
    if as_json:
        common.emit(json.dumps([asdict(finding) for finding in findings]))
    else:
        rows = [
            (each.name, "ok", each.found)
            if each.problem is None
            else (each.name, "NEEDED" if each.required else "optional", f"For {each.enables}. {each.problem}")
            for each in findings
        ]
        common.emit_table(("Part", "State", "Details"), rows)
    return not any(each.required and each.problem for each in findings)


def _compare(design: str, as_json: bool) -> bool:
    from curvebench import external
    from curvebench.doctor import regenerate
    from curvebench.rtl import manifest

    with common.progress() as progress:
        same = dict(regenerate(design, progress))
    if as_json:
        common.emit(json.dumps(same))
    else:
        rows = [(name, "identical" if equal else "DIFFERS") for name, equal in same.items()]
        common.emit_table(("Module", "Shipped Verilog"), rows)
    if not all(same.values()):
        common.warn(f"the shipped Verilog is from {manifest.read().bsc}; yours is {external.version('bsc')}")
    return all(same.values())
