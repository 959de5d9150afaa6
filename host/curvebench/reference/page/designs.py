"""Our engines and clusters against each other, all in the xc7 flow."""

from curvebench import bench, flows, rtl
from curvebench.bench.models import Result
from curvebench.reference import plan
from curvebench.reference.page.markdown import program, subject, table
from curvebench.reference.record import Record
from curvebench.reference.text import MISSING, number, percent, ratio
from curvebench.rtl import names

_GOALS = {
    "ops_per_s": "Speed",
    "ops_per_s_per_dsp": "Per DSP",
    "ops_per_s_per_klut": "Per kLUT",
}


def winners(record: Record) -> str:
    base = record.result(plan.baseline())
    entrants = [
        ("Baseline", plan.baseline()),
        ("Its best program", plan.job(plan.BASELINE)),
        ("With no divider", plan.job(f"{plan.BASELINE}-nodiv", coords="jacobian", method="window")),
        (f"`{plan.FASTEST}`", plan.job(plan.FASTEST, "brainpoolP256r1")),
        (f"`{plan.LEANEST}`", plan.job(plan.LEANEST)),
    ]
    rows = []
    for role, request in entrants:
        result = record.result(request)
        gains = [ratio(base.latency_us, result.latency_us)]
        gains += [ratio(getattr(result, goal), getattr(base, goal)) for goal in list(_GOALS)[1:]]
        rows.append((role, subject(result), *_figures(result), *(f"{gain:.2f}" for gain in gains)))
    headings = ("", "Design", "Cycles", "LUTs", "DSPs", "MHz", "µs", *_GOALS.values())
    field = [record.result(plan.job(engine)) for engine in rtl.catalogue().engines]
    leaders = [max(field, key=lambda result: getattr(result, goal) or 0).design for goal in _GOALS]
    summary = "Of all the engines on P-256, `{}` leads in speed, `{}` per DSP and `{}` per kLUT."
    return f"{table(headings, rows)}\n\n{summary.format(*leaders)}"


def engines(record: Record) -> str:
    rows = []
    for name in rtl.catalogue().engines:
        result = record.result(plan.job(name))
        bare = record.find(plan.lane(str(result.multiplier), result.bits))
        loops = [line for line in result.detail.timelines if line.name.startswith("main loop")]
        loop = max(loops, key=lambda line: line.cycles)
        rows.append(
            (
                f"`{name}`",
                program(result),
                *_figures(result),
                percent(ratio(result.fmax_mhz, bare.fmax_mhz) if isinstance(bare, Result) else None),
                percent(loop.cycles / loop.lower_bound - 1),
                number(result.divider_luts),
            )
        )
    headings = ("Cycles", "LUTs", "DSPs", "MHz", "µs", "Clock share", "Over bound", "Divider LUTs")
    return table(("Engine", "Program", *headings), rows)


def clusters(record: Record) -> str:
    rows = []
    for name in rtl.catalogue().clusters:
        members = names.parse_cluster(name).engines
        curve = f"P-{members[0].bits}"
        result = record.result(plan.job(name, curve))
        alone = sum(_rate(record.result(plan.job(str(member), curve))) for member in members)
        fitting = [device for device in flows.DEVICES if bench.device_fit(result, device).fits]
        rows.append(
            (
                f"`{name}`",
                curve,
                *map(number, (result.luts, result.dsps, result.fmax_mhz, result.ops_per_s)),
                percent(_rate(result) / alone),
                percent(own_logic(result)),
                ", ".join(fitting) or MISSING,
            )
        )
    return table(("Cluster", "Curve", "LUTs", "DSPs", "MHz", "k·P/s", "Scaling", "Own logic", "Fits"), rows)


def own_logic(cluster: Result) -> float:
    """The share of a cluster's LUTs that is outside its engines."""
    modules = cluster.detail.modules
    own = sum(module.luts for module in modules if module.name.startswith(("mkCluster_", "mkRouter_")))
    return own / sum(module.luts for module in modules)


def _rate(result: Result) -> float:
    return 1 / (result.interval or result.cycles)


def _figures(result: Result) -> list[str]:
    return [number(n) for n in (result.cycles, result.luts, result.dsps, result.fmax_mhz, result.latency_us)]
