"""How long work reports to whoever waits for it."""

from collections.abc import Callable

Progress = Callable[[str, float | None], None]
"""Takes what is being done, and the fraction of that step finished if it is known."""


def silent(_step: str, _fraction: float | None) -> None:
    """The `Progress` of a caller that does not listen."""
