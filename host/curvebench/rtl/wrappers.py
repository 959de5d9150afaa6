"""The BSV that fixes the parameters of our generic modules, one package per synthesis boundary.

bsc only synthesises a module whose types are concrete. These packages hold no logic: they name a
width and connect instances.
"""

import re
from dataclasses import asdict, dataclass

from curvebench import rns_bases
from curvebench.rtl.catalogue import SOCKETS, Multiplier, catalogue, generated_from
from curvebench.rtl.names import Design, EngineName

ANY_LANE = "cb_lane"
ANY_DESCRIPTION = "cb_description"
"""What a socket's lane and engine instantiate: see bsv/plugin."""


@dataclass(frozen=True)
class Unit:
    """One Verilog module: its BSV package, and the units that it instantiates."""

    module: str
    source: str
    children: tuple["Unit", ...] = ()


def lane(multiplier: str, bits: int) -> Unit:
    """A bare multiplier."""
    entry = generated_from(multiplier)
    about = f'describeLane("{multiplier}", {bits}, {entry.headroom}, {entry.spec.format(bits=bits)})'
    if entry.traits != Multiplier.traits:
        about = f"extended({about}, describeTraits({entry.traits.format(bits=bits)}))"
    return _unit(
        f"Lane_{multiplier}_{bits}",
        f"Multiplier#({bits}, {entry.headroom})",
        ["Json", "Multiplier", "LaneDescription", entry.package],
        [_announce(about), *_only(entry.module.format(bits=bits))],
    )


def engine(name: EngineName) -> Unit:
    """The catalogue's entry, as the arguments of a module in bsv/engine/Engines.bsv."""
    entry = generated_from(name.multiplier)
    label, sizes = catalogue().shape(str(name), entry)
    shape = _struct("Shape", **asdict(sizes))
    controller = _unit(
        f"Control_{label}", "Controller", ["Controller", "Shape"], _only(f"mkController({shape})")
    )
    plan = _struct(
        "Plan",
        name=f'"{name}"',
        multiplier=f'"{name.multiplier}"',
        lanes=name.lanes,
        shape=shape,
        controller=controller.module,
        rom="mkAnyText" if name.multiplier in SOCKETS else "mkText",
    )
    module, children, settings = {"binary": _binary, "words": _words, "rns": _rns}[entry.system](name, entry)
    return _unit(
        f"Engine_{name}",
        "Engine",
        ["WordEngine", "Shifted", entry.package] if entry.word_serial else ["Engines", entry.package],
        _only(f"{module}(Plan#({name.bits})'({plan}), {', '.join(settings)})"),
        (controller, *children),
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


def serial() -> Unit:
    """The serial link of a board, which serves every cluster."""
    return _unit("SerialLink", "Serial", ["Serial"], _only("mkSerial"))


def axi() -> Unit:
    """The AXI4-Lite wrapper, which serves every cluster."""
    return _unit("AxiWrapper", "Axi", ["Axi"], _only("mkAxi"))


def layouts() -> Unit:
    """It has no logic. Its description is the layouts of the instruction word and of the messages."""
    return _unit("SharedLayouts", "Empty", ["Layouts"], [_announce("describeLayouts")])


def _binary(name: EngineName, entry: Multiplier) -> tuple[str, list[Unit], list[str]]:
    one_lane, width = lane(name.multiplier, name.bits), name.bits + entry.headroom
    if entry.read_ports == 2:
        adder = _sized("ModAdder", width, entry.headroom, entry.adder_latency)
        pace = f"Wide tuple2({entry.adder_latency}, {adder.module})"
    else:
        adder = _sized("HeldAdder", width, entry.headroom)
        pace = f"Narrow tuple2({entry.product_register}, {adder.module})"
    dividers, kind = [], "Absent"
    if name.divider and entry.divider_slice:
        dividers = [_sized("Divider", width, entry.divider_slice)]
        kind = f"Sliced tuple2({entry.divider_slice}, {dividers[0].module})"
    elif name.divider:
        label, interface = f"Divider_{width}_systolic_{name.bits}", f"Inverter#({name.bits}, {width})"
        dividers = [_unit(label, interface, ["SystolicDivider"], _only("mkSystolicDivider"))]
        kind = f"Systolic {dividers[0].module}"
    about = (text.format(bits=name.bits) for text in (entry.spec, entry.traits, str(entry.load_latency)))
    settings = [one_lane.module, *about, f"tagged {pace}", f"tagged {kind}"]
    return "mkBinaryEngine", [one_lane, adder, *dividers], settings


def _words(name: EngineName, entry: Multiplier) -> tuple[str, list[Unit], list[str]]:
    one_lane = _unit(
        f"Lane_{name.multiplier}_{name.bits}",
        f"WordLane#({name.bits}, {entry.headroom})",
        ["WordLane", "Shifted", entry.package],
        _only(entry.module.format(bits=name.bits)),
    )
    return "mkWordEngine", [one_lane], [one_lane.module, entry.spec.format(bits=name.bits)]


def _sized(kind: str, width: int, *settings: int) -> Unit:
    """A module whose package, interface and constructor are all named `kind`."""
    call = f"mk{kind}({', '.join(map(str, settings))})"
    return _unit("_".join(map(str, [kind, width, *settings])), f"{kind}#({width})", [kind], _only(call))


def _rns(name: EngineName, entry: Multiplier) -> tuple[str, list[Unit], list[str]]:
    bases = rns_bases.design(name.bits, entry.radix, classic=entry.classic)
    rower = _unit(
        f"Rower_{name.multiplier}",
        f"Rower#({bases.radix})",
        ["Rower", entry.package],
        _only(f"mkRower({entry.module})"),
    )
    settings = _struct("Bases", coxBits=bases.cox_bits, classic=entry.classic)
    return "mkRnsEngine", [rower], [rower.module, f"Bases#({bases.rowers})'({settings})"]


def _announce(json: str) -> str:
    return f'messageM("curvebench-description " + {json});'


def _struct(kind: str, **members: object) -> str:
    return f"{kind} {{{', '.join(f'{name}: {value}' for name, value in members.items())}}}"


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
        f"module {'[Module] ' * (interface == 'Engine')}mk{package}({interface});",
        *(f"   {statement}" for statement in body),
        "endmodule",
        "endpackage",
    ]
    return Unit(f"mk{package}", "\n".join(lines) + "\n", children)
