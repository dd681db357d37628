"""A line chart, as SVG in a template."""

from collections.abc import Sequence

from microtick import Readable, View, html


def line(values: Readable[Sequence[float]]) -> View:
    def points() -> str:
        numbers = values.value
        low, high = min(numbers, default=0), max(numbers, default=0)
        across, up = 100 / max(1, len(numbers) - 1), 36 / (high - low or 1)
        return " ".join(
            f"{at * across:.1f},{38 - (n - low) * up:.1f}" for at, n in enumerate(numbers)
        )

    return html(t"""
        <svg viewBox="0 0 100 40" preserveAspectRatio="none" aria-hidden="true">
            <polyline points={points} />
        </svg>""")
