"""The limit on the size of a request's body."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from curvebench.errors import CurveBenchError
from curvebench.sweep import limits
from curvebench_dashboard.core.errors import refusal


class UploadLimit:
    """Refuses on the declared length without reading, and otherwise as soon as too much has come."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        limit = limits.IMPORT_BYTES if scope["path"] == "/api/import" else limits.SPEC_BYTES
        declared = Headers(scope=scope).get("content-length", "")
        size = int(declared) if declared.isdecimal() else 0
        chunks: list[bytes] = []
        received, more = 0, True
        while more and max(size, received) <= limit:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            chunks.append(message.get("body", b""))
            received += len(chunks[-1])
            more = message.get("more_body", False)
        if max(size, received) > limit:
            error = CurveBenchError("too-large", f"the request is over the limit of {limit / 2**20:g} MiB")
            return await refusal(error)(scope, receive, send)
        body: list[Message] = [{"type": "http.request", "body": b"".join(chunks)}]

        async def replay() -> Message:
            return body.pop() if body else await receive()

        return await self._app(scope, replay, send)
