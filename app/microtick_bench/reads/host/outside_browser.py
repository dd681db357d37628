"""Everything that runs outside the browser. The talk shows a recording of it."""

from typing import Any, TypedDict

from microtick.timing import FORMAT, environment

from ..rules import Row
from . import native, on_node, open_files
from .setup import Setup, workspace


class HostRun(TypedDict):
    format: int
    environment: dict[str, Any]
    variants: list[Row]
    queue_order: dict[str, list[str]]
    mistakes: dict[str, Any] | None


def measure(
    reads: int, samples: int, *, hurried: bool = False, main_samples: int | None = None
) -> HostRun:
    """With `main_samples`, JavaScript's parallel variants take turns again, that often."""
    with workspace() as folder:
        facts = on_node.facts(folder)
        limit = facts["environment"]["open_files_limit"]
        at_once = open_files.cap_for_node(limit, reads)
        setup = Setup(folder, reads, samples, hurried, at_once)
        node = on_node.both_languages(setup, main_samples)
        pools = on_node.thread_pools(setup)
        others, go = native.measure(setup)
    variants = node["variants"] + pools + others
    open_files.explain(variants, limit, at_once)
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
