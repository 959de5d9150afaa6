"""What the designs were built to reach, and whether they do."""

import operator
from collections.abc import Iterator
from typing import NamedTuple

from curvebench import flows
from curvebench.bench.models import BenchRequest
from curvebench.reference.page.designs import own_logic
from curvebench.reference.page.markdown import subject, table
from curvebench.reference.plan import BASELINE, FASTEST, LEANEST, baseline, job
from curvebench.reference.record import Record
from curvebench.reference.text import number, ratio

_RELATIONS = {"≤": operator.le, "<": operator.lt, "≥": operator.ge, ">": operator.gt}
_NAMES = {"cycles": "Cycles", "luts": "LUTs", "dsps": "DSPs"}


class _Target(NamedTuple):
    request: BenchRequest
    figure: str
    measured: float | None
    relation: str
    limit: float | None

    @property
    def met(self) -> bool:
        if self.measured is None or self.limit is None:
            return False
        return bool(_RELATIONS[self.relation](self.measured, self.limit))


def section(record: Record) -> str:
    targets = sorted([*_ceilings(record), *_comparisons(record)], key=lambda target: target.request.design)
    rows = [
        (
            subject(record.result(target.request)),
            target.figure,
            f"{target.relation} {number(target.limit)}",
            number(target.measured),
            "met" if target.met else "**missed**",
        )
        for target in targets
    ]
    summary = f"{sum(target.met for target in targets)} of these {len(targets)} targets are met."
    return f"{summary}\n\n{table(('Design', 'Figure', 'Target', 'Measured', ''), rows)}"


def _ceilings(record: Record) -> Iterator[_Target]:
    device = flows.DEVICES["XC7Z020"]
    ceilings: dict[BenchRequest, dict[str, int]] = {
        baseline(): {"cycles": 97_000, "luts": 8000},
        job("redundant1-x1-256"): {"cycles": 60_000},
        job("redundant3-x1-256", coords="coz"): {"cycles": 85_000},
        job("ssmm-x4-256"): {"cycles": 420_000},
        job("ssmm-x4-256", "secp256k1", "jacobian"): {"cycles": 330_000},
        job("ssmm-x4-256", "secp256k1", "projective"): {"cycles": 396_550},
        job("ssmm-x4-256", "secp256k1", "affine", "double-add"): {"cycles": 470_000},
        job("lut8-x3-256", coords="coz"): {"cycles": 65_000, "luts": 20_000, "dsps": 0},
        job("lut8-x3-521", "P-521", "coz"): {"cycles": 230_000},
        job("rns-x1-256"): {"cycles": 150_000, "dsps": 48},
        job("rns-x1-256", "brainpoolP256r1"): {"cycles": 150_000},
        job("rns-x1-521", "P-521"): {"cycles": 520_000},
        job(FASTEST, "brainpoolP256r1"): {"cycles": 35_000, "luts": device["luts"], "dsps": device["dsps"]},
    }
    for request, limits in ceilings.items():
        for field, limit in limits.items():
            yield _Target(request, _NAMES[field], getattr(record.result(request), field), "≤", limit)


def _comparisons(record: Record) -> Iterator[_Target]:
    get = record.result
    base = get(baseline())
    yield _Target(baseline(), "MHz", base.fmax_mhz, "≥", 200)
    for lanes, fewer in ((5, 3), (12, 5)):
        more, other = (job(f"lut8-x{count}-256", coords="coz") for count in (lanes, fewer))
        yield _Target(more, f"Cycles, against {fewer} lanes", get(more).cycles, "<", get(other).cycles)
    csa = job("ssmm-csa-x4-256")
    yield _Target(csa, "MHz, against `ssmm-x4-256`", get(csa).fmax_mhz, ">", get(job("ssmm-x4-256")).fmax_mhz)
    eight = job(f"8*{BASELINE}")
    scaling = ratio(get(job(BASELINE)).interval, get(eight).interval)
    yield _Target(eight, "Jobs per cycle, times one engine's", scaling, "≥", 7.6)
    yield _Target(eight, "Own logic, % of LUTs", 100 * own_logic(get(eight)), "<", 10)
    fastest, leanest = job(FASTEST, "brainpoolP256r1"), job(LEANEST)
    speed = ratio(base.latency_us, get(fastest).latency_us)
    yield _Target(fastest, "Speed, times the baseline's", speed, "≥", 2.5)
    for unit, field, limit in (("DSP", "ops_per_s_per_dsp", 1.3), ("kLUT", "ops_per_s_per_klut", 1)):
        gain = ratio(getattr(get(leanest), field), getattr(base, field))
        yield _Target(leanest, f"Throughput per {unit}, times the baseline's", gain, "≥", limit)
