"""Figures as text."""

MISSING = "-"


def number(value: float | None) -> str:
    """Whole numbers in full, and others to three or more digits."""
    if value is None:
        return MISSING
    return f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:.3g}"


def percent(share: float | None) -> str:
    return MISSING if share is None else f"{share:.1%}"


def ratio(a: float | None, b: float | None) -> float | None:
    return a / b if a is not None and b else None
