"""The application: the API and the page, behind their guards."""

from pathlib import Path

from fastapi import FastAPI

from curvebench import paths
from curvebench.store import Store
from curvebench.sweep import Queue
from curvebench_dashboard import routes
from curvebench_dashboard.core import errors, page
from curvebench_dashboard.core.access import Access, AccessGuard
from curvebench_dashboard.core.uploads import UploadLimit

WEB = paths.ROOT / "dashboard" / "web" / "dist"


def create_api() -> FastAPI:
    """The routes alone: enough to describe them, not to serve them."""
    app = FastAPI(
        title="CurveBench",
        version="1",
        openapi_url="/api/openapi.json",
        # FastAPI's own documentation pages load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.include_router(routes.router)
    errors.install(app)
    return app


def create_app(store: Store, queue: Queue, access: Access, web: Path = WEB) -> FastAPI:
    """Serves the queue but does not run it: that takes a `Runner`."""
    app = create_api()
    app.state.store = store
    app.state.queue = queue
    app.router.default = page.Page(web)
    app.add_middleware(UploadLimit)
    app.add_middleware(AccessGuard, access=access)
    return app
