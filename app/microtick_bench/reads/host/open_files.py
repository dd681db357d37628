"""A read in flight holds a file open, so a low limit on open files becomes a stated cap."""

from collections.abc import Iterable

from microtick.build.problems import say

from ..rules import Row


def _named(limit: int | None) -> str:
    return f"the limit on open files (ulimit -n) is {limit or 'unknown'}"


def _stated(host: str, limit: int, cap: int, reads: int) -> int | None:
    cap = max(1, cap)
    if cap >= reads:
        return None
    say(f"{_named(limit)}, so the reads in flight are capped at {cap:,} for {host}")
    return cap


def cap_for_node(limit: int | None, reads: int) -> int | None:
    """Go gets the same. Node keeps about 20 files open for itself."""
    return None if limit is None else _stated("Node and Go", limit, limit - 64, reads)


def cap_for_browser(limit: int | None, reads: int) -> int | None:
    """Chromium keeps hundreds for itself, and crashes when they run out: so a wide margin."""
    if limit is None or reads <= limit - 2048:
        return None
    return _stated("the browser", limit, (limit - 160) // 4, reads)


def explain(rows: Iterable[Row], limit: int | None, cap: int | None) -> None:
    """Names the limit in the note of each row that it capped or broke."""
    for row in rows:
        if "too many open files" in row["note"].lower():
            row["note"] += f"; {_named(limit)}: raise it, or lower --reads"
        elif cap and row["order"] == "parallel" and row["max_in_flight"] == cap < row["reads"]:
            row["note"] = f"in waves of {cap:,}, as {_named(limit)}"
