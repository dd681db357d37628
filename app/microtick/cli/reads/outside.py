"""Everything that runs outside the browser. The talk shows a recording of it."""

from typing import Any, TypedDict

from ...timing import FORMAT, environment
from ...timing.reads import Row
from ..problems import say
from . import native, on_node
from .job import Job, workspace

_OTHER_FILES = 64  # left for Node's own use


class Outside(TypedDict):
    format: int
    environment: dict[str, Any]
    variants: list[Row]
    queue_order: dict[str, list[str]]
    mistakes: dict[str, Any] | None


def _explain(row: Row, limit: int | None, at_once: int | None) -> None:
    named = f"the limit on open files (ulimit -n) is {limit or 'unknown'}"
    if "too many open files" in row["note"].lower():
        row["note"] += f"; {named}: raise it, or lower --reads"
    elif at_once and row["order"] == "parallel" and row["max_in_flight"] == at_once:
        row["note"] = f"in waves of {at_once:,}, as {named}"


def measure(reads: int, samples: int, *, hurried: bool = False) -> Outside:
    with workspace() as folder:
        facts = on_node.facts(folder)
        limit, at_once = facts["environment"]["open_files_limit"], None
        if limit is not None and reads > limit - _OTHER_FILES:
            at_once = max(1, limit - _OTHER_FILES)
            say(
                f"the limit on open files (ulimit -n) is {limit}, "
                f"so at most {at_once:,} reads are in flight"
            )
        job = Job(folder, reads, samples, hurried, at_once)
        node = on_node.both_languages(job)
        pools = on_node.thread_pools(job)
        others, go = native.measure(job)
    variants = node["variants"] + pools + others
    for row in variants:
        _explain(row, limit, at_once)
    return {
        "format": FORMAT,
        "environment": {
            **environment(),
            **facts["environment"],
            "in_flight_cap": at_once,
            "thread_pool": on_node.DEFAULT_POOL,
            "pyodide": node["environment"]["pyodide"],
            "go": go,
        },
        "variants": variants,
        "queue_order": facts["order"],
        "mistakes": node["mistakes"],
    }
