"""Planning, launching and managing whole sweeps."""

from typing import Annotated

from fastapi import APIRouter, Query

from curvebench.store.models import ResultRow
from curvebench.sweep import Queue, plan
from curvebench.sweep.models import Job, Plan, Sweep, SweepSpec
from curvebench_dashboard.core.state import Id, TheQueue, TheStore
from curvebench_dashboard.models import SweepStatus

router = APIRouter(prefix="/sweeps", tags=["sweeps"])


@router.post("/preview")
def preview_sweep(spec: SweepSpec) -> Plan:
    """What `launch_sweep` would queue. Nothing is stored."""
    planned = plan(spec)
    planned.check_names()
    return planned


@router.post("", status_code=201)
def launch_sweep(spec: SweepSpec, queue: TheQueue) -> SweepStatus:
    """Queue every possible combination."""
    return get_sweep(queue.submit(spec, plan(spec)), queue)


@router.get("")
def list_sweeps(queue: TheQueue, limit: Annotated[int, Query(ge=1, le=1000)] = 100) -> list[SweepStatus]:
    """Newest first."""
    return _statuses(queue.sweeps(limit), queue)


@router.get("/{sweep_id}")
def get_sweep(sweep_id: Id, queue: TheQueue) -> SweepStatus:
    return _statuses([queue.sweep(sweep_id)], queue)[0]


@router.get("/{sweep_id}/jobs")
def list_jobs(sweep_id: Id, queue: TheQueue) -> list[Job]:
    """Poll this for progress."""
    return queue.jobs(sweep_id)


@router.get("/{sweep_id}/results")
def list_sweep_results(sweep_id: Id, queue: TheQueue, store: TheStore) -> list[ResultRow]:
    """What its jobs measured or reused, each result once, in the order of the jobs."""
    return store.rows([job.result_id for job in queue.jobs(sweep_id) if job.result_id is not None])


@router.post("/{sweep_id}/cancel")
def cancel_sweep(sweep_id: Id, queue: TheQueue) -> SweepStatus:
    """Cancel the jobs that are queued or running."""
    queue.cancel_sweep(sweep_id)
    return get_sweep(sweep_id, queue)


@router.post("/{sweep_id}/retry")
def retry_sweep(sweep_id: Id, queue: TheQueue) -> SweepStatus:
    """Queue the failed and cancelled jobs again."""
    queue.retry_sweep(sweep_id)
    return get_sweep(sweep_id, queue)


@router.delete("/{sweep_id}", status_code=204)
def delete_sweep(sweep_id: Id, queue: TheQueue) -> None:
    """Stop and forget its jobs. Their results stay."""
    queue.delete_sweep(sweep_id)


def _statuses(sweeps: list[Sweep], queue: Queue) -> list[SweepStatus]:
    deleted = queue.deleted_results()
    return [SweepStatus(**dict(sweep), deleted_results=deleted.get(sweep.id, 0)) for sweep in sweeps]
