"""The BSV that fixes the parameters of our generic modules, one package per synthesis boundary.

bsc only synthesises a module whose types are concrete. These packages hold no logic: they name a
width and connect instances.
"""

import re
from dataclasses import dataclass

from curvebench import rns_bases
from curvebench.rtl.catalogue import catalogue
from curvebench.rtl.names import Design, EngineName


@dataclass(frozen=True)
class Unit:
    """One Verilog module: its BSV package, and the units that it instantiates."""

    module: str
    source: str
    children: tuple["Unit", ...] = ()


def lane(multiplier: str, bits: int) -> Unit:
    """A bare multiplier."""
    entry = catalogue().multipliers[multiplier]
    spec = entry.spec.format(bits=bits)
    return _unit(
        f"Lane_{multiplier}_{bits}",
        f"Multiplier#({bits}, {entry.headroom})",
        ["Multiplier", "LaneDescription", entry.package],
        [
            _announce(f'describeLane("{multiplier}", {bits}, {entry.headroom}, {spec})'),
            *_only(entry.module.format(bits=bits)),
        ],
    )


def engine(name: EngineName) -> Unit:
    """An engine, with the field unit of its multiplier."""
    field = _binary_field(name) if catalogue().multipliers[name.multiplier].binary else _rns_field(name)
    controller = _unit("Control", "Controller", ["Controller"], _only("mkController"))
    description = f'"{name}", "{name.multiplier}", {name.lanes}, {name.bits}, {field.element_bits}'
    return _unit(
        f"Engine_{name}",
        "Engine",
        ["Engine", "Protocol", "Controller", *field.imports],
        [
            f"String description = describeEngine({description}, {field.description});",
            _announce("description"),
            *field.statements,
            f"let controller <- {controller.module};",
            *_only("mkEngine(description, controller, unit)"),
        ],
        (controller, *field.children),
    )


def cluster(design: Design) -> Unit:
    """The engines of a design behind their router."""
    count = len(design.engines)
    router = _unit(f"Router_{count}", f"Router#({count})", ["Router"], _only("mkRouter"))
    engines = [engine(name) for name in design.engines]
    names = [f"engine{i}" for i in range(count)]
    return _unit(
        "Cluster_" + design.name.replace("*", "_of_"),
        "Cluster",
        ["BuildList", "Cluster"],
        [
            f"let router <- {router.module};",
            *(f"let {name} <- {unit.module};" for name, unit in zip(names, engines, strict=True)),
            *_only(f"mkCluster(router, lst({', '.join(names)}))"),
        ],
        (router, *dict.fromkeys(engines)),
    )


@dataclass(frozen=True)
class _Field:
    """BSV statements that define `unit`, and what the engine must say about it."""

    imports: list[str]
    statements: list[str]
    element_bits: str
    description: str
    children: tuple[Unit, ...]


def _binary_field(name: EngineName) -> _Field:
    entry = catalogue().multipliers[name.multiplier]
    width = name.bits + entry.headroom
    one_lane = lane(name.multiplier, name.bits)
    adder = _unit(
        f"Adder_{width}_{entry.adder_latency}",
        f"ModAdder#({width})",
        ["ModAdder"],
        _only("mkRegisteredModAdder" if entry.adder_latency == 3 else f"mkModAdder({entry.adder_latency})"),
    )
    children = [one_lane, adder]
    statements = [
        f"let lanes <- List::replicateM({name.lanes}, {one_lane.module});",
        f"let adder <- {adder.module};",
    ]
    instance = latency = "tagged Invalid"
    if name.divider:
        divider = _unit(
            f"Divider_{width}_{entry.divider_slice}",
            f"Divider#({width})",
            ["Divider"],
            _only(f"mkDivider({entry.divider_slice})"),
        )
        children.append(divider)
        statements.append(f"let divider <- {divider.module};")
        instance = "tagged Valid divider"
        latency = f"tagged Valid dividerLatency({width}, {entry.divider_slice})"
    spec = entry.spec.format(bits=name.bits)
    return _Field(
        ["BinaryUnit", "Divider", "List", entry.package],
        [*statements, f"let unit <- mkBinaryUnit(lanes, adder, {instance});"],
        str(width),
        f"describeBinaryUnit({entry.headroom}, {spec}, {name.lanes}, {entry.adder_latency}, {latency})",
        tuple(children),
    )


def _rns_field(name: EngineName) -> _Field:
    entry = catalogue().multipliers[name.multiplier]
    bases = rns_bases.design(name.bits, entry.radix, classic=entry.classic)
    n, r, q = bases.rowers, bases.radix, bases.cox_bits
    rower = _unit(
        f"Rower_{name.multiplier}",
        f"Rower#({r})",
        ["Rower", entry.package],
        _only(f"mkRower({entry.module})"),
    )
    return _Field(
        ["RnsUnit", "Rower", "Vector"],
        [
            f"Vector#({n}, Rower#({r})) rowers <- replicateM({rower.module});",
            f"let unit <- mkRnsUnit(rowers, {q});",
        ],
        str(2 * n * r),
        f"describeRnsUnit({n}, {r}, {q}, {entry.classic})",
        (rower,),
    )


def _announce(json: str) -> str:
    return f'messageM("curvebench-description " + {json});'


def _only(module: str) -> list[str]:
    return [f"(* hide *) let _inner <- {module};", "return _inner;"]


def _unit(
    name: str, interface: str, imports: list[str], body: list[str], children: tuple[Unit, ...] = ()
) -> Unit:
    package = re.sub(r"\W", "_", name)
    packages = [*imports, *(child.module.removeprefix("mk") for child in children)]
    lines = [
        f"package {package};",
        *(f"import {imported} :: *;" for imported in packages),
        "(* synthesize *)",
        f"module mk{package}({interface});",
        *(f"   {statement}" for statement in body),
        "endmodule",
        "endpackage",
    ]
    return Unit(f"mk{package}", "\n".join(lines) + "\n", children)
