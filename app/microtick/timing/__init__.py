"""Sampling, statistics, verdicts and reports, for the talk, the benchmarks and the plugin. Private.

An app has this package only if it imports it.
"""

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
from .statistics import Summary, geometric_mean, median, summary

__all__ = [
    "FORMAT",
    "Contestant",
    "Progress",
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
    "own_copy",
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
