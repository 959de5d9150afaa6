"""Results out of the database and into it."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from curvebench.store import exchange
from curvebench.store.models import ImportReport
from curvebench_dashboard.core import exports
from curvebench_dashboard.core.state import TheStore
from curvebench_dashboard.models import ExportRequest

router = APIRouter(tags=["exchange"])

_FILE = {"schema": {"type": "string", "format": "binary"}}


@router.post(
    "/export",
    response_class=Response,
    responses={200: {"content": {kind.media_type: {} for kind in exports.FORMATS.values()}}},
)
def export_results(asked: ExportRequest, store: TheStore) -> Response:
    """A file to download. Only the JSON can be imported again."""
    kind = exports.FORMATS[asked.format]
    return Response(
        kind.write(store, asked.ids),
        media_type=kind.media_type,
        headers={"Content-Disposition": f'attachment; filename="curvebench.{kind.suffix}"'},
    )


@router.post(
    "/import",
    openapi_extra={"requestBody": {"required": True, "content": {"application/octet-stream": _FILE}}},
)
async def import_results(request: Request, store: TheStore) -> ImportReport:
    """The body is the bytes of a JSON export. Either all of it is accepted, or none."""
    return await run_in_threadpool(exchange.load, store, await request.body())
