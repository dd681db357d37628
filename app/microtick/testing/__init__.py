"""Timing tests for any Playwright page. The fixtures come from the pytest plugin.

browser/     drives the browser
measuring/   takes a record of what a page does
explaining/  says where the time went
judging/     decides whether a result passes
reports/     writes the results file and the report
components/  is the other product: component tests, which run inside the page
"""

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
