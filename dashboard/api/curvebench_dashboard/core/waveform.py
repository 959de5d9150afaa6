"""A waveform, made for one download and then removed."""

import shutil
import tempfile
from pathlib import Path

from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from curvebench.store.models import StoredResult
from curvebench.sweep import planning

MEDIA_TYPE = "application/octet-stream"


def download(result: StoredResult) -> FileResponse:
    bench = planning.bench()
    # An imported result's request is a stranger's text.
    bench.check(result.request)
    folder = Path(tempfile.mkdtemp(prefix="curvebench-"))
    path = folder / f"result-{result.id}.vcd"
    try:
        bench.waveform(result.request, path)
    except BaseException:
        shutil.rmtree(folder)
        raise
    return FileResponse(
        path, media_type=MEDIA_TYPE, filename=path.name, background=BackgroundTask(shutil.rmtree, folder)
    )
