"""What the Launch view's choices come to. A preview promises what a launch then does."""

from curvebench import operations, sweep
from curvebench.bench.models import BenchRequest
from curvebench.sweep.models import Plan, SweepSpec

_COMB_COORDS = "complete"


def plan(spec: SweepSpec) -> Plan:
    planned = sweep.plan(spec)
    planned.check_names()
    planned.jobs = list(dict.fromkeys(map(_keeping_the_comb, planned.jobs)))
    return planned


def _keeping_the_comb(job: BenchRequest) -> BenchRequest:
    """The comb is the fastest program in its own coordinates, but the compiler tries it only unasked."""
    if job.coords != _COMB_COORDS or job.method or (job.randomise and not job.protect):
        return job
    return job.model_copy(update={"coords": None}) if operations.measured(job.op).fixed_base else job
