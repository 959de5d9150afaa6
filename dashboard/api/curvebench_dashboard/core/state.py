"""What routes are handed."""

from typing import Annotated

from fastapi import Depends, Path, Request

from curvebench.store import Store
from curvebench.sweep import Queue
from curvebench_dashboard.models import MAX_ID


async def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


async def _queue(request: Request) -> Queue:
    queue: Queue = request.app.state.queue
    return queue


TheStore = Annotated[Store, Depends(_store)]
TheQueue = Annotated[Queue, Depends(_queue)]
Id = Annotated[int, Path(ge=1, le=MAX_ID)]
