"""The benchmarks of `microtick bench`, one folder each. Private.

A folder holds the contestants in every language, and `benchmark.py`, whose `measure` gives a report
with the speed targets. The talk and the tests call the same contestants. This folder is also the
app in whose page the benchmarks run.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
