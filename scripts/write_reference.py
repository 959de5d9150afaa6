"""Writes the manual's pages that follow from the code: `make manual`. A folder, if given, replaces docs/."""

import ast
import inspect
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from itertools import pairwise
from pathlib import Path
from typing import Any

import typer
from pydantic import BaseModel

import curvebench
from curvebench import cli, curves, paths, rtl
from curvebench.bench.models import HostBatch, HostResult, Result
from curvebench.compiler import EngineInfo
from curvebench.curves import standard
from curvebench.errors import __main__ as errors
from curvebench.flows import devices
from curvebench.jobs import operands, table
from curvebench.store.leakage import Leakage
from curvebench.sweep.models import SweepSpec
from curvebench_dashboard.app import create_api

Blocks = Iterator[str]


def commands() -> Blocks:
    yield "# Commands"
    yield (
        "Results go to standard output. Progress, notices and errors go to standard error. An option that\n"
        "takes one value refuses a second, different one."
    )
    yield _table(
        ("Exit status", "Meaning"),
        [
            (0, "Everything ran"),
            (1, "A row was refused, a job failed, or a check found a difference or a missing part"),
            (2, "Nothing could run. One line names the cause and its [code](errors.md)."),
            ("130, 141", "Interrupted by Ctrl-C; the reader of the output closed its pipe"),
        ],
    )
    top: Any = typer.main.get_command(cli.app)
    for name, command in sorted(top.commands.items()):
        yield from _command(f"curvebench {name}", command, "##")
    yield "## Make targets"
    targets = re.findall(r"^([a-z-]+):.*## (.*)", (paths.ROOT / "Makefile").read_text(), re.MULTILINE)
    yield _table(("Target", "Does"), [(f"`make {name}`", does) for name, does in targets])


def _command(name: str, command: Any, level: str) -> Blocks:
    yield f"{level} `{name}`"
    yield command.help
    below = getattr(command, "commands", {})
    if command.params and not below:
        yield _table(("Option", "Meaning"), map(_option, command.params))
    for word, each in below.items():
        yield from _command(f"{name} {word}", each, "###")


def _option(option: Any) -> tuple[str, str]:
    if option.param_type_name == "argument":
        return f"`{option.metavar}`", option.help
    names = ", ".join(f"`{name}`" for name in (*option.opts, *option.secondary_opts))
    if option.is_flag:
        default = option.secondary_opts and option.default is not None
        chosen = (option.opts if option.default else option.secondary_opts) if default else None
        return names, option.help + (f" Default: `{chosen[0]}`." if chosen else "")
    choices = type(option.default) if isinstance(option.default, Enum) else None
    value = option.metavar or ("|".join(each.value for each in choices) if choices else "N")
    default = getattr(option.default, "value", option.default)
    note = " Required." if option.required else "" if default is None else f" Default: `{default}`."
    return f"`{option.opts[0]} {value}`", option.help + note


def catalogue() -> Blocks:
    known = rtl.catalogue()
    yield "# The catalogue"
    yield (
        "These designs need no Bluespec compiler, since their Verilog is checked in.\n"
        "[Results](results.md) has their cycles, area and clock."
    )
    yield "## Engines"
    yield (
        "*Latency* is the cycles from a product's operands to its result, and *interval* those between two\n"
        "products on one lane, at the widest modulus. The last four columns are the engine's\n"
        "[shape](instructions.md#the-shape)."
    )
    rows = []
    for name in known.engines:
        info = EngineInfo.parse(rtl.design_rtl(rtl.engine(name)).descriptions[0])
        also = "".join(f", `{alias}`" for alias, meant in known.aliases.items() if meant == name)
        shape = info.shape
        sizes = (
            info.mul_latency,
            info.mul_interval,
            shape.contexts,
            shape.words,
            shape.registers,
            shape.digits,
        )
        rows.append((f"`{name}`{also}", *(f"{size:,}" for size in sizes)))
    yield _table(("Engine", "Latency", "Interval", "Contexts", "Words", "Registers", "Digits"), rows)
    yield "## Clusters"
    yield "`<count>*<engine>`, such as `4*qpipe-x1-256`, names up to 16 of any engine. These are mixed:"
    yield _table(("Cluster", "Engines"), [(f"`{name}`", _code(its)) for name, its in known.members.items()])
    yield "## Multipliers"
    yield _table(
        ("Multiplier", "From", "Is", "Headroom"),
        [
            (f"`{name}`", each.paper, each.summary, "" if each.system == "rns" else each.headroom)
            for name, each in known.multipliers.items()
        ],
    )
    yield "## Curves"
    yield "Case, hyphens and a `nist` prefix do not matter. Signatures are ECDSA on all of them."
    yield _table(
        ("Curve", "Other names", "OID", "Bits of p"),
        [
            (f"`{c.name}`", _code(curves.aliases(c.name)), oid, c.p.bit_length())
            for c, oid in [
                *((c, standard.oid(c.name)) for c in standard.every()),
                *((c, "None") for c in standard.for_pairings()),
            ]
        ],
    )
    yield (
        "`BLS12-381` and `BN254` are the groups G1 of two curves for pairings, and `BN254` is Ethereum's. "
        "The engines compute no pairing. A point is written as on any other curve, and not in those curves' "
        "own compressed forms."
    )
    yield "## Devices"
    yield _table(
        ("Device", "LUTs", "Flip-flops", "DSPs", "Block RAMs", "`xc7-routed` uses the part"),
        [
            (
                name,
                *(f"{count:,}" for count in has.values()),
                f"`{devices.Target(name).part}`" if name in devices.ROUTABLE else "None: the router lacks it",
            )
            for name, has in sorted(devices.DEVICES.items(), key=lambda each: each[1]["luts"])
        ],
    )


def fields() -> Blocks:
    yield "# Fields"
    yield "## A job's row"
    yield (
        "These are the names that [`run`](command-line.md) reads. Letter case, spaces and punctuation\n"
        "do not matter, so NIST's `dIUT` is `diut`. A pair such as `px,py` is two fields for one operand."
    )
    rows = [("All", *_names(operands.CURVE))]
    for each in table.OPERATIONS.values():
        rows += [(f"`{each.declared.name}`", *_names(read)) for read in (*each.reads, *each.options)]
    yield _table(("`--op`", "Field", "Other tools' names"), rows)
    yield "## A sweep's spec"
    yield "These are the keys of [a sweep](sweeps.md)."
    meanings = _meanings(SweepSpec)
    yield _table(
        ("Key", "Default", "Meaning"),
        [
            (f"`{key}`", f"`{json.dumps(field.default)}`", meanings[key])
            for key, field in SweepSpec.model_fields.items()
        ],
    )
    for heading, lead, model in (
        ("A result", "[`bench --json`](figures.md) prints these. An unmeasured figure is `null`.", Result),
        ("A host benchmark", "[`bench-host --json`](bench-host.md) prints these.", HostResult),
        ("A host benchmark's batch", "Each of its `batches` has these.", HostBatch),
        ("A leakage test", "[`leakage --json`](security.md#testing-leakage) prints these.", Leakage),
    ):
        yield f"## {heading}"
        yield lead
        meanings = _meanings(model)
        yield _table(("Field", "Meaning"), [(f"`{name}`", text) for name, text in meanings.items() if text])
        yield f"It also has {_code(name for name, text in meanings.items() if not text)}."


def _names(operand: operands.Operand) -> tuple[str, str]:
    return _code(operand.own.split()), _code(f"{operand.others} {operand.spare}".split())


def _meanings(model: type[BaseModel]) -> dict[str, str]:
    docs = _attribute_docs(model)
    return {name: docs.get(name) or field.description or "" for name, field in model.model_fields.items()}


def _attribute_docs(cls: type) -> dict[str, str]:
    """The strings that follow annotated attributes, which Python itself does not keep."""
    docs = {}
    for base in (base for base in reversed(cls.__mro__) if base.__module__.startswith("curvebench")):
        for first, second in pairwise(_definition(base).body):
            if isinstance(first, ast.AnnAssign) and isinstance(second, ast.Expr):
                docs[ast.unparse(first.target)] = ast.literal_eval(second.value)
    return docs


def _definition(cls: type) -> ast.ClassDef:
    module = ast.parse(inspect.getsource(sys.modules[cls.__module__]))
    return next(each for each in module.body if isinstance(each, ast.ClassDef) and each.name == cls.__name__)


def http_api() -> Blocks:
    yield "# HTTP API"
    yield (
        "These are the routes of [`curvebench serve`](sweeps.md#the-server). `GET /api/openapi.json` and\n"
        "`python -m curvebench_dashboard.openapi` describe every body and reply. Every error is\n"
        '`{"error": {"code", "message"}}`.'
    )
    rows = []
    for path, methods in create_api().openapi()["paths"].items():
        for method, route in methods.items():
            query = "&".join(f"{p['name']}=" for p in route.get("parameters", ()) if p["in"] == "query")
            schema = route.get("requestBody", {}).get("content", {}).get("application/json", {})
            rows.append(
                (
                    f"`{method.upper()} {path}{'?' * bool(query)}{query}`",
                    _code(re.findall(r"schemas/(\w+)", str(schema))),
                    f"{route['summary'].capitalize()}. {route.get('description', '')}",
                )
            )
    yield _table(("Route", "Body", "Does"), rows)


def python_reference() -> Blocks:
    yield "# Python reference"
    yield "These are the names of `curvebench.__all__`. [From Python](python-api.md) shows their use."
    for name in curvebench.__all__:
        thing = getattr(curvebench, name)
        yield f"## `{name}`"
        if inspect.isfunction(thing):
            yield f"`{_call(name, thing)}`: {inspect.getdoc(thing)}"
        elif not thing.__module__.startswith("curvebench"):
            yield f"`{thing}`"
        else:
            yield f"`{_call(name, thing)}`"
            yield ast.get_docstring(_definition(thing)) or ""
            rows = [(f"`{each}`", doc) for each, doc in _attribute_docs(thing).items()]
            for member, value in vars(thing).items():
                if not member.startswith("_") and isinstance(value, property):
                    rows.append((f"`{member}`", value.__doc__ or ""))
                elif not member.startswith("_") and callable(method := getattr(thing, member)):
                    rows.append((f"`{_call(member, method)}`", method.__doc__ or ""))
            yield _table(("Member", "Is"), rows) if rows else ""


def _call(name: str, function: Callable[..., object]) -> str:
    given = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in given if each.name != "self"]
    return f"{name}{inspect.Signature(bare)}".replace("Ellipsis", "...")


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Sequence[object]) -> str:
        return "| " + " | ".join(" ".join(str(cell).split()).replace("|", r"\|") for cell in cells) + " |"

    return "\n".join([line(headings), "|" + "---|" * len(headings), *map(line, rows)])


def pages() -> dict[str, str]:
    mark = "<!-- `make manual` writes this page from the code, by scripts/write_reference.py. -->"
    return {"errors.md": errors.page()} | {
        f"{page.__name__.replace('_', '-')}.md": "\n\n".join([mark, *filter(None, page())]) + "\n"
        for page in (commands, catalogue, fields, http_api, python_reference)
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else paths.ROOT / "docs"
    for file, text in pages().items():
        (folder / file).write_text(text, encoding="utf-8")
