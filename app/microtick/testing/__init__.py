"""Timing tests for any Playwright page. The fixtures come from the pytest plugin.

browser/     drives the browser
measuring/   takes a record of what a page does
counting/    counts an action's steps, layouts and leaks
explaining/  says which functions had the cost
judging/     decides whether a result passes
reports/     writes the results file and the report
components/  is the other product: component tests, which run inside the page
"""

from ._compare import compare, compare_pages
from ._count_work import Work, count_work
from ._measure import Measurement, measure
from ._repeat import Repetition, repeat
from .judging.ratios import Comparison

__all__ = [
    "Comparison",
    "Measurement",
    "Repetition",
    "Work",
    "compare",
    "compare_pages",
    "count_work",
    "measure",
    "repeat",
]
