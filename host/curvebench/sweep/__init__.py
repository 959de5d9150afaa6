"""Sweeps: sets of measurements, queued in the database and run by local or Dask workers."""

from curvebench.sweep.planning import plan
from curvebench.sweep.queue import Queue
from curvebench.sweep.runner import Runner

__all__ = ["Queue", "Runner", "plan"]
