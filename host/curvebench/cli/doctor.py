"""`curvebench doctor`."""

import json
from dataclasses import asdict

import typer

from curvebench.cli import common

_SOMETHING_NEEDED = 1


def doctor(as_json: common.Json = False) -> None:
    """List the tools found, their versions, and what each missing one would enable."""
    from curvebench.doctor import examine

    findings = examine()
    if as_json:
        common.emit(json.dumps([asdict(finding) for finding in findings]))
    else:
        rows = [
            (each.name, "ok", each.found)
            if each.problem is None
            else (each.name, "NEEDED" if each.required else "optional", f"For {each.enables}: {each.problem}")
            for each in findings
        ]
        common.emit_table(("Part", "State", "Details"), rows)
    if any(each.required and each.problem for each in findings):
        raise typer.Exit(_SOMETHING_NEEDED)
