"""The SQLite database of results."""

from curvebench.store.results import Store

__all__ = ["Store"]
