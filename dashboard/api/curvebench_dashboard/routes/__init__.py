"""The HTTP API. A route's function name is its operation id."""

from fastapi import APIRouter

from curvebench_dashboard.models import Refusal
from curvebench_dashboard.routes import catalogue, exchange, jobs, results, sweeps

router = APIRouter(prefix="/api", responses={"default": {"model": Refusal, "description": "A refusal"}})
for _module in (catalogue, sweeps, jobs, results, exchange):
    router.include_router(_module.router)
