"""What is still alive in a page after a garbage collection."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from ..explaining.costs import Site
from .coverage import Coverage, Send
from .run import python_line

_GROUP = "microtick"  # the protocol gives a listener's function only to an object in a group


@dataclass(frozen=True)
class Alive:
    totals: dict[str, int]  # by the name of their figure
    listeners: Counter[Site]  # those on the window and the document, which outlive all components

    def since(self, before: Alive) -> Alive:
        more = {name: max(0, count - before.totals[name]) for name, count in self.totals.items()}
        return Alive(more, self.listeners - before.listeners)


async def alive(send: Send, coverage: Coverage, line_that_added: str) -> Alive:
    """`line_that_added` is the expression of that function of in_page/python.js."""
    counters = await send("Memory.getDOMCounters")
    listeners: Counter[Site] = Counter()
    for target in ("window", "document"):
        found = await send("Runtime.evaluate", expression=target, objectGroup=_GROUP)
        id = found["result"]["objectId"]
        added = (await send("DOMDebugger.getEventListeners", objectId=id))["listeners"]
        in_python = await send(
            "Runtime.callFunctionOn",
            objectId=id,
            functionDeclaration=f"(...all) => all.map((each) => {line_that_added}(each) ?? '')",
            arguments=[{"objectId": each["originalHandler"]["objectId"]} for each in added],
            returnByValue=True,
        )
        for each, mark in zip(added, in_python["result"]["value"], strict=True):
            name = f"a {each['type']} listener on the {target}"
            place = each["scriptId"], each["lineNumber"], each["columnNumber"]
            line = python_line(mark) or coverage.line_at(*place)
            listeners[line._replace(name=name) if line else Site(name)] += 1
    await send("Runtime.releaseObjectGroup", objectGroup=_GROUP)
    totals = {"leaked_nodes": counters["nodes"], "leaked_listeners": counters["jsEventListeners"]}
    return Alive(totals, listeners)
