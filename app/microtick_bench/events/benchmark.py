"""One event in four shapes, against wybthon, and against Python and JavaScript by hand."""

import importlib
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from types import CodeType
from typing import Any

import js
from microtick import loop
from microtick.timing import (
    Progress,
    Report,
    Table,
    geometric_mean,
    report,
    row,
    take_turns,
    target,
)

from ..checks import MISSING, installed, times_as_long
from ..page import script, settle
from . import ours

SHAPES = {
    "message": "`listen` writes a signal that one hole shows",
    "click": "an onclick in a template adds one",
    "typing": "typing in a bound field, with a computed and two holes",
    "row": "a message changes one row of 1,000",
}
BY_HAND = "Python by hand"
_MONITORING_TOOL = 3


async def _costs(shapes: Any, shape: str, box: Any) -> str:
    """The crossings of the bridge, and Python's calls, for one event."""
    counts: Counter[str] = Counter()
    monitoring, is_on = sys.monitoring, False

    def called(code: CodeType, _: int) -> None:
        if code is not switch.__code__:
            counts["calls"] += 1
            counts["entries"] += sys._getframe(1).f_back is None

    def switch() -> None:
        nonlocal is_on
        is_on = not is_on
        monitoring.set_events(_MONITORING_TOOL, monitoring.events.PY_START * is_on)

    monitoring.use_tool_id(_MONITORING_TOOL, "events")
    monitoring.register_callback(_MONITORING_TOOL, monitoring.events.PY_START, called)
    await loop.painted()
    out = await loop.Promise.call(shapes, "callsFromPython", shape, box, switch)
    monitoring.free_tool_id(_MONITORING_TOOL)
    return f"{counts['entries']} calls into Python, {out} out of it, {counts['calls']} within"


async def measure(samples: int | None, progress: Progress, tiny: bool) -> Report:
    shapes, count = await script("events/shapes"), 20 if tiny else 5000
    peer = importlib.import_module("wybthon_events") if installed("wybthon") else None

    async def send(shape: str, box: Any, count: int = count) -> float:
        return float(await loop.Promise.call(shapes, "send", shape, box, count))

    tables: list[Table] = []
    leads, overhead = [], None
    for done, (shape, title) in enumerate(SHAPES.items()):
        progress(done / len(SHAPES), title)
        makers: dict[str, Callable[[Any], object] | None] = {
            "microtick": getattr(ours, shape),
            "wybthon": getattr(peer, shape, None),
            **({BY_HAND: ours.message_by_hand} if shape == "message" else {}),
            "JavaScript by hand": partial(shapes.byHand, shape),
        }
        boxes = {}
        for name, make in makers.items():
            if make is not None:
                boxes[name] = box = js.document.body.appendChild(js.document.createElement("div"))
                box.id, box.className = f"{shape}-{name.split()[0]}", "scratch"
                make(box)
                for _ in range(5):  # each is checked, so none renders later than its microtask
                    await send(shape, box, 1)
        contestants = {name: partial(send, shape, box) for name, box in boxes.items()}
        times = await take_turns(contestants, samples=samples or 21, warmups=3, between=settle)
        notes = {
            name: f"{1000 * times[name]['median_ms'] / count:5.1f} µs each; "
            + await _costs(shapes, shape, box)
            for name, box in boxes.items()
        }
        rows = [row(name, times.get(name), notes.get(name, MISSING)) for name in makers]
        tables.append({"title": f"{count:,} events: {title}", "rows": rows})
        leads.append(times_as_long(times, "wybthon", "microtick"))
        overhead = overhead or times_as_long(times, "microtick", BY_HAND)

    lead = geometric_mean([lead for lead in leads if lead]) if peer else None
    goals = [
        target("a message's time against a Python listener by hand", overhead, at_most=2),
        target("times faster than wybthon, geometric mean", lead, at_least=2),
    ]
    return report("events", tables, goals)
