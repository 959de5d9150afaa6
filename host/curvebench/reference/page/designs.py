"""Our engines and clusters against each other, all in the xc7 flow."""

from curvebench import bench, flows, rtl
from curvebench.bench.models import Result
from curvebench.reference import plan
from curvebench.reference.page.markdown import program, table
from curvebench.reference.page.routed import status
from curvebench.reference.record import Record
from curvebench.reference.text import MISSING, number, percent, ratio
from curvebench.rtl import names

_SECTIONS = {plan.ROUTED_BITS: "routed-engines", plan.WIDE_BITS: "384-bits"}


def engines(record: Record) -> str:
    rows = []
    for name in rtl.catalogue().engines:
        result = record.result(plan.job(name))
        bare = record.find(plan.lane(str(result.multiplier), result.bits))
        count = record.count(result.request)
        loop = count.main_loop if count else None
        rows.append(
            (
                f"`{name}`",
                program(result),
                *_figures(result),
                percent(ratio(result.fmax_mhz, bare.fmax_mhz) if bare else None),
                percent(loop.cycles / loop.lower_bound - 1 if loop else None),
                number(result.divider_luts),
                status(record, result.request, _SECTIONS.get(result.bits, "small-engines")),
            )
        )
    headings = ("Cycles", "LUTs", "DSPs", "MHz", "µs", "Clock share", "Over bound", "Divider LUTs", "Routed")
    return table(("Engine", "Program", *headings), rows)


def clusters(record: Record) -> str:
    rows = []
    for name in rtl.catalogue().clusters:
        members = names.parse_cluster(name).engines
        curve = f"P-{members[0].bits}"
        result = record.result(plan.job(name, curve))
        alone = sum(_rate(record.result(plan.job(str(member), curve))) for member in members)
        by_size = sorted(flows.DEVICES, key=lambda device: flows.DEVICES[device]["luts"])
        fitting = [device for device in by_size if bench.device_fit(result, device).fits]
        rows.append(
            (
                f"`{name}`",
                curve,
                *map(number, (result.luts, result.dsps, result.fmax_mhz, result.ops_per_s)),
                percent(_rate(result) / alone),
                percent(_own_logic(result)),
                fitting[0] if fitting else MISSING,
                status(record, result.request, "routed-clusters"),
            )
        )
    headings = ("LUTs", "DSPs", "MHz", "k·P/s", "Scaling", "Own logic", "Smallest fit", "Routed")
    return table(("Cluster", "Curve", *headings), rows)


def generality(record: Record) -> str:
    """The engine for one prime, beside the general one that has its datapath."""
    found = [record.result(plan.job(name)) for name in (plan.SPECIAL_PRIME, "redundant3-x1-256")]
    rows = [
        (f"`{each.design}`", program(each), *_figures(each), status(record, each.request, "routed-engines"))
        for each in found
    ]
    return table(("Engine", "Program", "Cycles", "LUTs", "DSPs", "MHz", "µs", "Routed"), rows)


def _own_logic(cluster: Result) -> float:
    """The share of a cluster's LUTs that is outside its engines."""
    modules = cluster.detail.modules
    own = sum(module.luts for module in modules if module.name.startswith(("mkCluster_", "mkRouter_")))
    return own / sum(module.luts for module in modules)


def _rate(result: Result) -> float:
    return 1 / (result.interval or result.cycles)


def _figures(result: Result) -> list[str]:
    return [number(n) for n in (result.cycles, result.luts, result.dsps, result.fmax_mhz, result.latency_us)]
