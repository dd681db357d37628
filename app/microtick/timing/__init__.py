"""Sampling, statistics and reports, for the page, the command and the tests alike. Private."""

from .environment import environment, timer_resolution
from .report import FORMAT, Report, Table, Target, as_text, report, row, target
from .sampling import (
    Contestant,
    Progress,
    fit,
    now,
    own_copy,
    round_down,
    sample_in_turns,
    summaries,
    take_turns,
    without_a_loop,
)
from .statistics import Ratio, Summary, geometric_mean, likely_ratio, median, ratio, summary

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
    "likely_ratio",
    "median",
    "now",
    "own_copy",
    "ratio",
    "report",
    "round_down",
    "row",
    "sample_in_turns",
    "summaries",
    "summary",
    "take_turns",
    "target",
    "timer_resolution",
    "without_a_loop",
]
