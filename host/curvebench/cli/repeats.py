"""Refuses two values for an option that takes one. Typer would keep the last, in silence."""

from copy import copy
from typing import Any

from typer.core import TyperGroup, TyperOption

from curvebench.errors import Code, CurveBenchError


class Commands(TyperGroup):
    """The top group. It checks every command below it."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        _check(self, ctx, args)
        return super().resolve_command(ctx, args)


def _check(group: TyperGroup, ctx: Any, args: list[str]) -> None:
    """Parses the arguments with a copy of their command, in which each such option keeps every value."""
    if not args or (command := group.get_command(ctx, args[0])) is None:
        return
    probe = copy(command)
    probe.params = list(map(copy, command.params))
    single = [
        p
        for p in probe.params
        if isinstance(p, TyperOption) and (p.secondary_opts or not (p.is_flag or p.multiple or p.count))
    ]
    for option in single:
        option.multiple = True
    # What else is wrong with them is left for the real parse to report.
    lenient = probe.context_class(probe, resilient_parsing=True)
    given, rest, _ = probe.make_parser(lenient).parse_args(args[1:])
    for option in single:
        if (values := len(set(given.get(option.name or "", ())))) > 1:
            raise CurveBenchError(
                Code.USAGE, f"{option.opts[0]} was given {values} different values, and `{args[0]}` takes one"
            )
    if isinstance(command, TyperGroup):
        _check(command, ctx, rest)
