"""Timing tests for any Playwright page. The fixtures come from the pytest plugin."""

from ._compare import compare, compare_pages
from ._measure import Measurement, measure
from ._repeat import Repetition, repeat
from .judging.ratios import Comparison

__all__ = [
    "Comparison",
    "Measurement",
    "Repetition",
    "compare",
    "compare_pages",
    "measure",
    "repeat",
]
