"""No command drops a value of an option in silence."""

import pytest
import typer
from typer.core import TyperGroup, TyperOption

from curvebench import cli
from curvebench.cli import repeats
from curvebench.errors import CurveBenchError
from support.command import curvebench


def single_valued(command, path=()):
    for option in command.params:
        if isinstance(option, TyperOption) and not (option.is_flag or option.multiple):
            yield path, option.opts[0]
    for name, below in command.commands.items() if isinstance(command, TyperGroup) else ():
        yield from single_valued(below, (*path, name))


OPTIONS = list(single_valued(typer.main.get_command(cli.app)))


def test_two_values_are_refused_by_the_name_of_their_option():
    assert {(("bench",), "--curve"), (("run",), "--op"), (("export",), "--engine")} <= set(OPTIONS)
    for path, option in OPTIONS:
        ran = curvebench(*path, option, "1", f"{option}=2")
        assert (ran.status, ran.out) == (2, "")
        assert f"{option} was given 2 different values, and `{path[-1]}` takes one [usage]" in ran.err


def test_a_command_of_a_group_is_checked_too():
    top, group = typer.Typer(cls=repeats.Commands), typer.Typer()
    top.add_typer(group, name="group")

    @group.command()
    def inner(size: int = 0):
        raise AssertionError(f"it ran with {size}")

    with pytest.raises(CurveBenchError, match="--size was given 2 different values, and `inner` takes one"):
        top(["group", "inner", "--size", "1", "--size", "2"])


def test_a_switch_is_not_set_both_ways():
    ran = curvebench("export", "--protect", "--no-protect")
    assert ran.status == 2 and "--protect was given 2 different values" in ran.err


def test_a_flag_or_the_same_value_may_be_repeated():
    assert curvebench("engines", "--json", "--json").status == 0
    assert "[unknown-engine]" in curvebench("export", "--engine", "none", "--engine", "none").err


@pytest.mark.parametrize("arguments", [("engines", "--jsn"), ("bench", "--curve"), ("nothing",)])
def test_other_slips_keep_their_own_message(arguments):
    ran = curvebench(*arguments)
    assert ran.status == 2 and arguments[-1] in ran.err and "different values" not in ran.err
