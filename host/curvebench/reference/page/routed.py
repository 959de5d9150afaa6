"""Our engines against each other, placed and routed. A design that is not yet routed keeps its row."""

import re
from itertools import combinations
from typing import NamedTuple

from curvebench import flows, rtl
from curvebench.bench.models import BenchRequest, Result
from curvebench.reference import plan, speed
from curvebench.reference.page.markdown import NOT_YET, overtakes, program, ranks, subject, table, timed
from curvebench.reference.record import Record
from curvebench.reference.text import MISSING, number, percent, ratio

HEADINGS = ("Cycles", "LUTs", "DSPs", "MHz", "Ceiling", "µs")
AREA = ("LUTs", "Flip-flops", "DSPs", "Block RAMs", "MHz")
_GOALS = {"ops_per_s": "Speed", "ops_per_s_per_dsp": "Per DSP", "ops_per_s_per_klut": "Per kLUT"}
_SIGNATURES = "Protected signatures/s"
_NAMED_BY_BSC = re.compile(r"\.\w*__[dhq]\d+$")


class Route(NamedTuple):
    """One request, in the logic-only flow and, if it has been tried, routed."""

    logic: Result
    routed: Result | None

    def figure(self, name: str) -> float | None:
        return getattr(self.routed, name, None)

    def sound(self, name: str) -> float | None:
        """The figure, if it may be ranked: a route that misses hold works at no clock."""
        return None if self.routed and self.routed.misses_hold else self.figure(name)

    @property
    def name(self) -> str:
        return f"`{self.logic.design}`{self.elsewhere}"

    @property
    def elsewhere(self) -> str:
        device = self.routed.device if self.routed else None
        return "" if device in (None, flows.Target().device) else f" **on the {device}**"

    @property
    def cells(self) -> list[str]:
        """Under `HEADINGS`."""
        before = (self.logic.cycles, self.figure("luts"), self.figure("dsps"))
        after = (self.logic.fmax_mhz, self.figure("latency_us"))
        return [*map(number, before), timed(self.routed, "fmax_mhz"), *map(number, after)]

    @property
    def area(self) -> list[str]:
        """Under `AREA`."""
        counts = (number(self.figure(name)) for name in ("luts", "ffs", "dsps", "brams"))
        return [*counts, timed(self.routed, "fmax_mhz")]


def route_of(record: Record, request: BenchRequest) -> Route:
    return Route(record.result(request), record.routed(request))


def headline(record: Record) -> str:
    rows = []
    for name, request in (
        *(
            (f"`{alias}` (`{plan.job(alias).design}`)", plan.job(alias))
            for alias in (plan.FASTEST, plan.LEANEST, plan.SMALLEST)
        ),
        (f"`{plan.BUSIEST}`, a cluster", plan.job(plan.BUSIEST)),
        (f"`{plan.BASELINE}`: Ma's design, the baseline", plan.baseline()),
        (f"`{plan.NO_DSP}`, with no DSP", plan.job(plan.NO_DSP)),
    ):
        each = route_of(record, request)
        signing = route_of(record, plan.operation(request.design, "sign", protect=True))
        rates = (number(route.figure("ops_per_s")) for route in (each, signing))
        rows.append((name + each.elsewhere, program(each.logic), *each.cells, *rates))
    return table(("Design", "Program", *HEADINGS, "k·P/s", _SIGNATURES), rows)


def beside_published(record: Record) -> str:
    rows = []
    for each in speed.HEADLINES:
        ours = record.routed(each.routes[0])
        device = ours.device if ours else flows.Target().device
        rows.append((each.title, f"`{each.alias}`", each.curve, device, timed(ours, each.figure)))
        rows += [
            (
                "",
                f"{row.paper}'s, as published",
                row.curve or "any",
                row.device,
                number(getattr(row, each.figure)),
            )
            for row in each.published
        ]
    return table(("Figure", "Design", "Curve", "Device", "Value"), rows)


def clusters(record: Record) -> str:
    rows = []
    for name in (plan.LEANEST, *plan.ROUTED_CLUSTERS):
        found = route_of(record, plan.job(name))
        rows.append((found.name, found.logic.engines, *found.area, timed(found.routed, "ops_per_s")))
    return table(("Design", "Engines", *AREA, "k·P/s"), rows)


def engines(record: Record) -> str:
    rows, failures = [], []
    for each in _field(record):
        path = each.routed.detail.critical_path if each.routed else []
        wire = sum(step.wire_ns or 0 for step in path)
        split = f"{path[-1].arrival_ns - wire:.1f} + {wire:.1f}" if path else MISSING
        # The last step is the allowance for skew and jitter.
        last = path[-2].cell.removeprefix("engine0.").partition("[")[0] if len(path) > 1 else ""
        end = f"`{_NAMED_BY_BSC.sub('', last)}`" if last else MISSING
        multiplier = str(each.logic.multiplier)
        bare = rtl.catalogue().multipliers[multiplier].wraps or multiplier
        lane = record.routed(plan.lane(bare, plan.ROUTED_BITS))
        share = ratio(each.sound("fmax_mhz"), Route(each.logic, lane).sound("fmax_mhz"))
        rows.append((each.name, program(each.logic), *each.cells, percent(share), split, end))
        for device in (None, plan.LARGER_DEVICE):
            if (tried := record.find(plan.routed(each.logic.request, device))) and tried.unrouted:
                failures.append(f"- `{tried.design}`: {tried.unrouted}.")
    shown = table(
        ("Engine", "Program", *HEADINGS, "Of its lane", "Logic + wire (ns)", "The path ends at"), rows
    )
    return "\n\n".join(filter(None, [shown, "\n".join(failures)]))


def multipliers(record: Record) -> str:
    found = [route_of(record, plan.lane(name, plan.ROUTED_BITS)) for name in plan.lanes()]
    found.sort(key=lambda each: -(each.sound("ops_per_s") or 0))
    rows = [(each.name, *each.cells, number(ratio(1e9, each.figure("ops_per_s")))) for each in found]
    return table(("Multiplier", *HEADINGS, "ns per product"), rows)


def seeds(record: Record) -> str:
    rows = []
    for design in plan.SEEDED:
        clocks = (timed(record.find(request), "fmax_mhz") for request in plan.seeded(plan.job(design)))
        rows.append((f"`{design}`", *clocks, percent(spread(record, design))))
    return table(("MHz", *(f"Seed {seed}" for seed in plan.SEEDS), "Spread"), rows)


def spread(record: Record, design: str) -> float | None:
    """None until every seed has been tried, and two have given a clock."""
    found = [record.find(request) for request in plan.seeded(plan.job(design))]
    clocks = [each.fmax_mhz for each in found if each and each.fmax_mhz and not each.misses_hold]
    return max(clocks) / min(clocks) - 1 if all(found) and len(clocks) > 1 else None


def ranking(record: Record) -> str:
    """Of the engines that routed and meet hold. Each time is in µs."""
    wired = {each.name: time for each in _field(record) if (time := each.sound("latency_us"))}
    if len(wired) < 2:
        return "Too few engines have a routed clock for a ranking."
    logic = {each.name: each.logic.latency_us or 0 for each in _field(record) if each.name in wired}
    share = spread(record, plan.FASTEST)
    close: dict[str, list[str]] = {name: [] for name in wired}
    for one, other in combinations(wired, 2):
        if max(wired[one], wired[other]) / min(wired[one], wired[other]) - 1 < (share or 0):
            close[one].append(other)
            close[other].append(one)
    places = zip(wired, ranks(list(wired.values())), ranks(list(logic.values())), strict=True)
    rows = [
        (
            name,
            f"{now} ({number(wired[name])})",
            f"{before} ({number(logic[name])})",
            f"{wired[name] / logic[name]:.2f}",
            MISSING if share is None else ", ".join(close[name]),
        )
        for name, now, before in places
    ]
    headings = ("Engine", "Routed: rank (µs)", "Logic only", "Wires cost", "Within the seed spread of")
    changes = []
    for name, passed in overtakes(logic, wired).items():
        others = (f"{other} (within the spread)" if other in close[name] else other for other in passed)
        changes.append(f"- {name} passes {', '.join(others)}.")
    return f"{table(headings, rows)}\n\nOnce routed:\n\n" + "\n".join(changes or ["- The order stays."])


def winners(record: Record) -> str:
    base = route_of(record, plan.baseline())
    rows = []
    for role, request in (
        ("Baseline", plan.baseline()),
        ("With its best program", plan.job(plan.BASELINE)),
        *((f"`{name}`", plan.job(name)) for name in (plan.FASTEST, plan.LEANEST, plan.BUSIEST)),
    ):
        each = route_of(record, request)
        gains = [ratio(each.sound(goal), base.sound(goal)) for goal in _GOALS]
        multiples = [MISSING if gain is None else f"{gain:.2f}" for gain in gains]
        rows.append(
            (role, subject(each.logic) + each.elsewhere, timed(each.routed, "latency_us"), *multiples)
        )
    shown = table(("", "Design", "µs", *_GOALS.values()), rows)
    field = _field(record)
    if not all(each.routed for each in field):
        return shown
    leaders = [
        max(field, key=lambda each: each.sound(goal) or 0).name
        if any(each.sound(goal) for each in field)
        else "none"
        for goal in _GOALS
    ]
    summary = "Of the routed engines that meet hold, {} leads in speed, {} per DSP and {} per kLUT."
    return f"{shown}\n\n{summary.format(*leaders)}"


def status(record: Record, request: BenchRequest, section: str) -> str:
    """Whether the design is routed, with a link to the section that has its figures."""
    routed = record.routed(request)
    if routed is None:
        return NOT_YET
    if routed.unrouted:
        return "did not route"
    return f"[{'misses hold' if routed.misses_hold else 'yes'}](#{section})"


def _field(record: Record) -> list[Route]:
    """The fastest first, and last those with no clock that works."""
    found = [route_of(record, plan.job(name)) for name in plan.routed_engines()]
    return sorted(found, key=lambda each: (each.sound("latency_us") is None, each.sound("latency_us") or 0))
