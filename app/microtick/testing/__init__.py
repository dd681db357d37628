"""Timing tests for any Playwright page. The fixtures come from the pytest plugin."""

from ._comparing import compare, compare_pages
from ._comparison import Comparison
from ._measurement import Measurement, measure
from ._repeating import Repetition, repeat

__all__ = [
    "Comparison",
    "Measurement",
    "Repetition",
    "compare",
    "compare_pages",
    "measure",
    "repeat",
]
