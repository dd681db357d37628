"""What is still alive in a page after a garbage collection."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from ..explaining.costs import Site
from .coverage import Coverage, Send


@dataclass(frozen=True)
class Alive:
    totals: dict[str, int]  # by the name of their figure
    listeners: Counter[Site]  # those on the window and the document, which outlive all components

    def since(self, before: Alive) -> Alive:
        more = {name: max(0, count - before.totals[name]) for name, count in self.totals.items()}
        return Alive(more, self.listeners - before.listeners)


async def alive(send: Send, coverage: Coverage) -> Alive:
    counters = await send("Memory.getDOMCounters")
    listeners: Counter[Site] = Counter()
    for target in ("window", "document"):
        id = (await send("Runtime.evaluate", expression=target))["result"]["objectId"]
        for each in (await send("DOMDebugger.getEventListeners", objectId=id))["listeners"]:
            name = f"a {each['type']} listener on the {target}"
            line = coverage.line_at(each["scriptId"], each["lineNumber"], each["columnNumber"])
            listeners[line._replace(name=name) if line else Site(name)] += 1
    totals = {"leaked_nodes": counters["nodes"], "leaked_listeners": counters["jsEventListeners"]}
    return Alive(totals, listeners)
