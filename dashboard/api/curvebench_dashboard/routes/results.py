"""Stored measurements."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse, PlainTextResponse

from curvebench.bench.models import Kind, Timeline
from curvebench.reference import recorded
from curvebench.store import leakage
from curvebench.store.models import ResultRow, StoredHostResult, StoredResult
from curvebench_dashboard.core import axi_core, offers, replay, stamp, waveform
from curvebench_dashboard.core.state import Id, TheStore
from curvebench_dashboard.models import CoreOffer, FitOffer

router = APIRouter(tags=["results"])


@router.get("/results", response_model=list[ResultRow])
def list_results(store: TheStore, kind: Kind | None = None) -> Response:
    """Newest first."""
    return Response(store.rows_json(kind), media_type="application/json")


@router.get("/results/{result_id}")
def get_result(result_id: Id, store: TheStore) -> StoredResult:
    """Its command is written afresh from its request."""
    return replay.with_command(store.result(result_id))


@router.delete("/results/{result_id}", status_code=204)
def delete_result(result_id: Id, store: TheStore) -> None:
    """For a measured or imported result. Reference results stay."""
    store.delete(result_id)


@router.get("/results/{result_id}/report", response_class=PlainTextResponse)
def get_report(result_id: Id, name: Annotated[str, Query(max_length=200)], store: TheStore) -> str:
    """A tool's own report. `name` is one of the result's `reports`."""
    return store.report(result_id, name)


@router.get("/results/{result_id}/fit")
def get_device_fit(result_id: Id, store: TheStore) -> list[FitOffer]:
    """How the design fits each device. Empty for a result with no area."""
    return offers.by_device(store.result(result_id))


@router.get("/results/{result_id}/leakage")
def get_leakage(result_id: Id, store: TheStore) -> list[leakage.Leakage]:
    """The latest test of the result's design, operation, curve and protection. Empty if there is none."""
    found = leakage.of_run(store, store.result(result_id))
    return [found] if found else []


@router.get("/results/{result_id}/schedule")
def get_schedule(result_id: Id, store: TheStore) -> list[Timeline]:
    """The stored schedule, or else one compiled now, if the program is still the same."""
    return replay.schedule(store.result(result_id))


@router.get(
    "/results/{result_id}/waveform",
    response_class=FileResponse,
    responses={200: {"content": {waveform.MEDIA_TYPE: {"schema": {"type": "string", "format": "binary"}}}}},
)
def get_waveform(result_id: Id, store: TheStore) -> FileResponse:
    """A VCD of the start of one job, simulated on request. The first for a design builds its model."""
    return waveform.download(store.result(result_id))


@router.get("/results/{result_id}/core")
def get_core_offer(result_id: Id, store: TheStore) -> CoreOffer:
    return axi_core.offer(store.result(result_id))


@router.get(
    "/results/{result_id}/core.zip",
    response_class=Response,
    responses={200: {"content": {axi_core.MEDIA_TYPE: {"schema": {"type": "string", "format": "binary"}}}}},
)
def get_core(result_id: Id, store: TheStore) -> Response:
    """The folder that the offer's command writes."""
    return Response(axi_core.archive(store.result(result_id)), media_type=axi_core.MEDIA_TYPE)


@router.get("/stamp")
def get_stamp(store: TheStore) -> str:
    """Poll this: it changes whenever a result, a host benchmark or a leakage test comes or goes."""
    return stamp.of(store)


@router.get("/recorded")
def list_recorded(store: TheStore, result_id: int | None = None) -> list[recorded.Recorded]:
    """The area and clock on record for the Verilog of one cycles-only run, or of each."""
    found = recorded.find(store, None if result_id is None else [result_id])
    return [each for known in found.values() for each in known]


@router.get("/host-results")
def list_host_results(store: TheStore) -> list[StoredHostResult]:
    """Newest first."""
    return store.host_results()
