"""Pydantic's findings, as one line for a person."""

from collections.abc import Mapping, Sequence
from typing import Any

_SHOWN = 3


def explain(errors: Sequence[Mapping[str, Any]]) -> str:
    """Names each place and what is wrong there, and never repeats the value."""
    text = "; ".join(f"{place(error['loc'])}: {error['msg']}" for error in errors[:_SHOWN])
    return text + (f"; and {len(errors) - _SHOWN} more" if len(errors) > _SHOWN else "")


def place(steps: Sequence[str | int]) -> str:
    """Such as `results[3].luts`."""
    text = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in steps)
    return text.removeprefix(".") or "the whole"
