"""The built page, for every path that no route takes."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

NOT_BUILT = "The page is not built. Run `make run`, or `npm ci && npm run build` in dashboard/web."


class Page(StaticFiles):
    """A path with no file is one of the page's own views, and gets `index.html`."""

    def __init__(self, folder: Path) -> None:
        super().__init__(directory=folder, check_dir=False)
        self._index = folder / "index.html"

    async def check_config(self) -> None:
        """The page may be built after the server starts."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        top = path.partition("/")[0]
        if top == "api":
            raise HTTPException(404, "there is no such route; /api/openapi.json lists them")
        if not self._index.is_file():
            return PlainTextResponse(NOT_BUILT, 503)
        try:
            response = await super().get_response(path, scope)
        except HTTPException as error:
            if error.status_code != 404 or top == "assets":
                raise
            response = await super().get_response("index.html", scope)
        # The names of assets hold a hash of their content.
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if top == "assets" else "no-cache"
        return response
