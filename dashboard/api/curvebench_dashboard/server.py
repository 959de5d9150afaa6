"""Running the application, with a runner behind its queue."""

import errno
import signal
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from curvebench.errors import Code, CurveBenchError
from curvebench.reference import record
from curvebench.store import Store, exchange
from curvebench.sweep import Queue, Runner
from curvebench_dashboard.app import WEB, create_app
from curvebench_dashboard.core.access import Access, is_loopback
from curvebench_dashboard.core.page import NOT_BUILT

_GRACE_SECONDS = 3


def serve(
    host: str,
    port: int,
    *,
    token: str | None,
    workers: int | None,
    scheduler: str | None,
    link_command: str | None,
    say: Callable[[str], None],
) -> None:
    """Returns on Ctrl-C or SIGTERM, with the running jobs back in the queue."""
    with _listen(host, port) as listener, Store.open() as store:
        bound, port = listener.getsockname()[:2]
        access = Access.for_address(bound, token)
        exchange.replace_reference(store, record.read().results)
        queue = Queue(store, link_command)
        # The access log stays off: it would record the token of a browser that signs in.
        config = uvicorn.Config(
            create_app(store, queue, access),
            log_level="warning",
            access_log=False,
            ws="none",
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), Runner(queue, workers=workers, scheduler=scheduler):
            say(f"CurveBench is at {address(bound, port, access, generated=not token)}")
            if not is_loopback(bound):
                say("Other machines can reach it, and nothing is encrypted: see docs/security.md.")
            if not (WEB / "index.html").is_file():
                say(f"{NOT_BUILT} The API works without it.")
            uvicorn.Server(config).run([listener])


def address(host: str, port: int, access: Access, *, generated: bool) -> str:
    """Where to point a browser. A token that the user chose is not echoed."""
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    query = "" if access.token is None else f"?token={access.token if generated else '$CURVEBENCH_TOKEN'}"
    return f"http://{name}:{port}/{query}"


def _listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, where = min(found, key=lambda each: each[0] != socket.AF_INET)
        listener = socket.create_server(where[:2], family=family)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = f"port {port} of {host} is in use; stop what holds it, or choose another with --port"
            raise CurveBenchError(Code.PORT_IN_USE, message) from error
        raise CurveBenchError(Code.BAD_ADDRESS, f"cannot listen on {host!r}, port {port}: {error}") from error
    # Connections inherit this. Without it, each short reply waits 40 ms for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
