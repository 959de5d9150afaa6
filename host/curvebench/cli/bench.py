"""`curvebench bench`: one measurement, printed and stored."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curvebench import operations
from curvebench.cli import common
from curvebench.cli.figure_text import MISSES_HOLD, emit_recorded, number
from curvebench.errors import Code, CurveBenchError

if TYPE_CHECKING:
    from curvebench.bench.models import CurveParameters, DeviceFit, Kind, Result

# Stored, and shown by the dashboard, but too long to print.
_BULKY = {"detail": {"reports", "timelines", "floorplan"}}


def bench(
    engine: common.Engine = None,
    cluster: common.Cluster = None,
    multiplier: common.Multiplier = None,
    bits: common.Bits = None,
    op: Annotated[
        str, typer.Option("--op", metavar="OP", help=f"{operations.listed(operations.MEASURED)}.")
    ] = "mul",
    curve: common.Curve = None,
    coords: common.Coords = None,
    method: common.Method = None,
    randomise: common.Randomise = False,
    protect: Annotated[
        bool,
        typer.Option("--protect/--no-protect", help="Blind and mask the scalars, which are throwaway ones."),
    ] = False,
    flow: Annotated[
        str,
        typer.Option(
            "--flow",
            metavar="F",
            help="xc7 (area and a logic-only clock), xc7-routed (placed and routed, in minutes), "
            "ecp5 (routed on another family), vivado (from --reports) or none (cycles only).",
        ),
    ] = "xc7",
    reports: Annotated[
        Path | None,
        typer.Option("--reports", metavar="DIR", help="For --flow vivado: an export whose script has run."),
    ] = None,
    seed: Annotated[int, typer.Option("--seed", metavar="N", help="Chooses the scalars and points.")] = 1,
    device: Annotated[
        str | None,
        typer.Option(
            "--device",
            metavar="D",
            help="Show the fit on this FPGA, such as XC7A200T. xc7-routed routes on it (default: XC7Z020).",
        ),
    ] = None,
    route_seed: Annotated[
        int | None,
        typer.Option("--route-seed", metavar="N", help="For xc7-routed: the placer's (default: 1)."),
    ] = None,
    link_command: common.LinkCommand = None,
    as_json: common.Json = False,
) -> None:
    """Measure cycles, area, clock and throughput, and store the result."""
    from curvebench import bench as measuring
    from curvebench import flows
    from curvebench.bench.models import BenchRequest
    from curvebench.reference import recorded
    from curvebench.store import Store

    # A bare multiplier is always simulated, whatever link the environment names.
    link = None if multiplier is not None else link_command or None
    kind, design = _target({"engine": engine, "cluster": cluster, "multiplier": multiplier}, link)
    request = BenchRequest(
        kind=kind,
        design=design,
        bits=bits,
        op=op,
        protect=protect,
        curve=curve if curve is None or operations.measured(op).curve else _curve(curve),
        coords=coords,
        method=method,
        randomise=randomise,
        flow=flow,
        seed=seed,
        device=device if flow == flows.ROUTED else None,
        route_seed=route_seed,
    )
    if ignored := request.ignored():
        common.warn(f"--op {op} ignores {', '.join(f'--{name}' for name in ignored)}")
    if device is not None:
        device = flows.device_name(device)
        flows.check_fit(flow)

    # The store opens first, so that a bad database costs no measurement.
    with Store.open() as store, common.progress() as progress:
        key = None if link or reports else measuring.content_key(request, progress)
        result = measuring.measure(request, progress, link_command=link, reports=reports)
        run = store.add(result, key)
        known = recorded.find(store, [run]).get(run, []) if flow == "none" else []
    fit = None if device is None else measuring.device_fit(result, device)

    if as_json:
        extra: dict[str, object] = {"id": run, "device_fit": fit and fit.model_dump()}
        extra |= {"recorded": [each.model_dump() for each in known]}
        common.emit(json.dumps(result.model_dump(mode="json", exclude=_BULKY) | extra))
        return
    common.emit_table(("Figure", "Value"), [row for row in _rows(result, run) if row[1] is not None])
    emit_recorded(known)
    if fit is not None:
        _print_fit(fit, "Multipliers" if kind == "multiplier" else "Engines")


def _target(names: dict["Kind", str | None], link_command: str | None) -> tuple["Kind", str]:
    given = [(kind, name) for kind, name in names.items() if name is not None]
    if len(given) == 1:
        return given[0]
    if link_command and not given:
        return "cluster", ""
    raise CurveBenchError(
        Code.USAGE,
        "give exactly one of --engine, --cluster and --multiplier; `curvebench engines` lists the engines",
    )


def _curve(name_or_path: str) -> "str | CurveParameters":
    from curvebench import curves, inputs
    from curvebench.bench.models import CurveParameters

    curve = inputs.read_curve(name_or_path)
    if curve.name in curves.names() and curve == curves.named(curve.name):
        return curve.name
    numbers = {
        field: f"{getattr(curve, field):x}" for field in CurveParameters.model_fields if field != "name"
    }
    return CurveParameters(name=curve.name, **numbers)


def _rows(result: "Result", run: int) -> list[tuple[str, str | None]]:
    operation = operations.measured(result.op)
    op = "product" if result.kind == "multiplier" else operation.noun or operation.unit
    table = result.table_registers and f"{result.table_registers} registers, {result.table_bytes:,} bytes"
    clock = number(result.fmax_mhz, "MHz")
    program = [result.coords, result.method, result.variant and f"({result.variant})"]
    return [
        (result.kind.capitalize(), f"{result.design}, {result.bits} bits"),
        ("Multiplier's hash", result.lane_hash),
        ("Operation", None if result.kind == "multiplier" else result.op),
        ("Protection", "on" if result.protect else None),
        ("Curve", result.curve),
        ("Program", " ".join(filter(None, program)) or None),
        ("Formula's hash", result.formula_hash),
        ("Coordinates", "randomised" if result.randomise else None),
        ("Timing", "constant-time" if result.constant_time else "variable-time"),
        (f"Cycles per {op}", number(result.cycles)),
        ("Interval in a batch", number(result.interval, "cycles")),
        ("  jobs interleaved in it", number(result.interleaved or None)),
        ("Jobs", "several, as one program does not fit" if result.fell_back else None),
        ("Fixed-base table", table or None),
        ("Loading the program", number(result.load_cycles, "cycles")),
        ("Results verified", number(result.verified)),
        ("  and of the mapped netlist", number(result.netlist_verified)),
        ("Flow", f"{result.flow} ({result.flow_label})"),
        ("Device", result.device and f"{result.device}{result.speed_grade}, route seed {result.route_seed}"),
        ("LUTs", number(result.luts)),
        ("  of them in dividers", number(result.divider_luts)),
        ("Flip-flops", number(result.ffs)),
        ("DSPs", number(result.dsps)),
        ("Block RAMs (36 Kb)", number(result.brams)),
        (
            "Clock",
            f"{clock}, but it {MISSES_HOLD}, and so works at no clock" if result.misses_hold else clock,
        ),
        ("  least hold slack", number(result.hold_slack_ns, "ns")),
        ("  on the critical path", _split(result)),
        ("  its ceiling, logic only", number(result.logic_fmax_mhz, "MHz")),
        ("Latency", number(result.latency_us, "us")),
        ("Throughput", number(result.ops_per_s, f"{op}/s")),
        ("  per 1,000 LUTs", number(result.ops_per_s_per_klut, f"{op}/s")),
        ("  per DSP", number(result.ops_per_s_per_dsp, f"{op}/s")),
        ("Stored as", f"run {run}"),
    ]


def _split(result: "Result") -> str | None:
    path = result.detail.critical_path
    if not result.device or not path:
        return None
    wire = sum(step.wire_ns or 0 for step in path)
    return f"{path[-1].arrival_ns - wire:.2f} ns of logic, {wire:.2f} ns of wire"


def _print_fit(fit: "DeviceFit", units: str) -> None:
    rows = [
        (use.resource, number(use.used), number(use.available), f"{use.percent:.1f}%")
        for use in fit.resources
    ]
    common.emit("")
    common.emit_table((fit.device, "Used", "Available", "Share"), rows)
    common.emit(f"It {'fits' if fit.fits else 'does not fit'}. {units} that fit: {fit.by_resources}")
    if fit.ops_per_s:
        common.emit(f"At this clock, {fit.design or 'they'} would do {number(fit.ops_per_s)} ops per second.")
