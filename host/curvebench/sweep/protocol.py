"""What a runner asks of a worker, and what comes back. Each message is one line of JSON."""

from collections.abc import Callable
from typing import Protocol

from pydantic import BaseModel

from curvebench.bench.models import BenchRequest, Result
from curvebench.sweep.models import Problem


class Call(BaseModel):
    """Asks for a request's content key and, if `measure`, for its result."""

    bench: str
    request: BenchRequest
    measure: bool
    link_command: str | None = None


class Reply(BaseModel):
    content_key: str | None = None
    result: Result | None = None
    error: Problem | None = None


class Message(BaseModel):
    """Progress, a line that a tool printed, or the reply that ends a call."""

    step: str | None = None
    fraction: float | None = None
    line: str | None = None
    reply: Reply | None = None


Listener = Callable[[Message | None], None]
"""Hears each message before the reply, and None after a `TICK` without one. It may raise to end the call."""

TICK = 0.1
"""Seconds."""


class WorkerLostError(Exception):
    """The worker died before it replied."""


class Worker(Protocol):
    """Runs one call at a time."""

    def call(self, call: Call, listen: Listener) -> Reply: ...

    def close(self) -> None:
        """End whatever it is doing, and every process that it started."""


class Pool(Protocol):
    """Where workers come from."""

    def size(self) -> int:
        """How many jobs can run at once, just now."""

    def worker(self, runner: str) -> Worker: ...

    def close(self) -> None: ...
