"""Sampling, statistics and reports, for the page, the command and the tests alike. Private."""

from .environment import environment, timer_resolution
from .report import FORMAT, Report, Table, Target, as_text, report, row, target
from .sampling import Contestant, Progress, fit, now, take_turns
from .statistics import Ratio, Summary, geometric_mean, median, ratio, summary

__all__ = [
    "FORMAT",
    "Contestant",
    "Progress",
    "Ratio",
    "Report",
    "Summary",
    "Table",
    "Target",
    "as_text",
    "environment",
    "fit",
    "geometric_mean",
    "median",
    "now",
    "ratio",
    "report",
    "row",
    "summary",
    "take_turns",
    "target",
    "timer_resolution",
]
