"""Planning, launching and managing whole sweeps."""

from typing import Annotated

from fastapi import APIRouter, Query

from curvebench.sweep import plan
from curvebench.sweep.models import Job, Plan, Sweep, SweepSpec
from curvebench_dashboard.core.state import Id, TheQueue

router = APIRouter(prefix="/sweeps", tags=["sweeps"])


@router.post("/preview")
def preview_sweep(spec: SweepSpec) -> Plan:
    """What `launch_sweep` would queue. Nothing is stored."""
    return plan(spec)


@router.post("", status_code=201)
def launch_sweep(spec: SweepSpec, queue: TheQueue) -> Sweep:
    """Queue every possible combination."""
    return queue.sweep(queue.submit(spec, plan(spec)))


@router.get("")
def list_sweeps(queue: TheQueue, limit: Annotated[int, Query(ge=1, le=1000)] = 100) -> list[Sweep]:
    """Newest first."""
    return queue.sweeps(limit)


@router.get("/{sweep_id}")
def get_sweep(sweep_id: Id, queue: TheQueue) -> Sweep:
    return queue.sweep(sweep_id)


@router.get("/{sweep_id}/jobs")
def list_jobs(sweep_id: Id, queue: TheQueue) -> list[Job]:
    """Poll this for progress."""
    return queue.jobs(sweep_id)


@router.post("/{sweep_id}/cancel")
def cancel_sweep(sweep_id: Id, queue: TheQueue) -> Sweep:
    """Cancel the jobs that are queued or running."""
    queue.cancel_sweep(sweep_id)
    return queue.sweep(sweep_id)


@router.post("/{sweep_id}/retry")
def retry_sweep(sweep_id: Id, queue: TheQueue) -> Sweep:
    """Queue the failed and cancelled jobs again."""
    queue.retry_sweep(sweep_id)
    return queue.sweep(sweep_id)


@router.delete("/{sweep_id}", status_code=204)
def delete_sweep(sweep_id: Id, queue: TheQueue) -> None:
    """Stop and forget its jobs. Their results stay."""
    queue.delete_sweep(sweep_id)
