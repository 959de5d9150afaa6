"""Bar charts as inline SVG."""

from collections.abc import Mapping
from html import escape

from curvebench.reference.reproduce.check import Row
from curvebench.reference.text import number

SERIES = ("measured", "recorded", "published")

_LABELS, _BARS, _VALUES = 400, 360, 70
_BAR, _GAP = 12, 10


def bars(title: str, rows: Mapping[str, Row]) -> str:
    """One group of bars for each label, from zero. A figure in another unit than ours gets no bar."""
    groups = {
        label: {
            series: value
            for series in SERIES
            if (value := getattr(row, series)) is not None and not (series == "published" and row.unit)
        }
        for label, row in rows.items()
    }
    longest = max((value for group in groups.values() for value in group.values()), default=0) or 1
    shapes, y = [], 0
    for label, group in groups.items():
        shapes.append(f'<text x="{_LABELS - 8}" y="{y + _BAR}" text-anchor="end">{escape(label)}</text>')
        for series, value in group.items():
            width = _BARS * value / longest
            shapes.append(
                f'<rect class="{series}" x="{_LABELS}" y="{y}" width="{width:.1f}" height="{_BAR - 2}"/>'
                f'<text class="value" x="{_LABELS + width + 4:.1f}" y="{y + _BAR - 3}">{number(value)}</text>'
            )
            y += _BAR
        y += _GAP
    size = f"0 0 {_LABELS + _BARS + _VALUES} {y}"
    return f'<svg viewBox="{size}" role="img" aria-label="{escape(title)}">{"".join(shapes)}</svg>'
