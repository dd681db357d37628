"""The operations of js-framework-benchmark on a keyed table."""

import importlib
import itertools
import json
import random
from functools import partial
from typing import Any

import js
from pyodide.ffi import JsProxy, to_js

from microtick import loop

from ...timing import (
    Progress,
    Report,
    Summary,
    Table,
    geometric_mean,
    now,
    report,
    row,
    sample_in_turns,
    summaries,
    target,
)
from ..judging import MISSING, check, installed, times_as_long
from ..page import script, settle
from .ours import Labelled
from .ours import Table as OurTable

CREATE, CREATE_MANY = "create 1,000", "create 10,000"
# Name -> rows beforehand, the table's method, new rows.
OPERATIONS = {
    CREATE: (0, "replace", 1000),
    "replace 1,000": (1000, "replace", 1000),
    "update every tenth": (1000, "update", None),
    "select": (1000, "select", None),
    "swap": (1000, "swap", None),
    "remove": (1000, "remove", None),
    "append 1,000": (1000, "append", 1000),
    "clear": (1000, "replace", 0),
    CREATE_MANY: (0, "replace", 10_000),
}
_NAMES = ("microtick", "wybthon", "JavaScript")
_WORDS = "quiet brisk amber hollow narrow heron kettle ladder meadow pebble".split()
_ids = itertools.count(1)


def _data(count: int) -> Labelled:
    rng = random.Random(count)
    return [(next(_ids), " ".join(rng.choices(_WORDS, k=3))) for _ in range(count)]


def _expected(method: str, before: Labelled, new: Labelled) -> list[list[Any]]:
    rows: list[list[Any]] = [[*item, ""] for item in (new if method == "replace" else before + new)]
    if method == "update":
        for updated in rows[::10]:
            updated[1] += " !!!"
    elif method == "select":
        rows[4][2] = "danger"
    elif method == "swap":
        rows[1], rows[-2] = rows[-2], rows[1]
    elif method == "remove":
        del rows[4]
    return rows


async def _sample(name: str, app: Any, operation: str, tiny: bool) -> dict[str, float]:
    """The time of the `script`, and that `to paint`."""
    old, method, new = OPERATIONS[operation]
    own = to_js if isinstance(app, JsProxy) else list
    before, data = (_data(count // (100 if tiny else 1)) for count in (old, new or 0))
    app.replace(own(before))
    app.flush()
    await settle()
    arguments = [own(data)] if new is not None else []
    if method in ("select", "remove"):
        arguments = [before[4][0]]

    async def timed() -> dict[str, float]:
        # In a frame's callback, so that the paint follows at once and no idle wait is counted.
        await loop.Promise(lambda resolve, _: loop.request_frame(resolve))
        start = now()
        getattr(app, method)(*arguments)
        app.flush()
        took = now() - start
        await loop.next_task()
        return {"script": took, "to paint": now() - start}

    took = await loop.spawn(timed())
    shown = json.loads((await script("contests/rows/by-hand")).shown(f"#{name}"))
    check(f"{name} on {operation}", shown, _expected(method, before, data))
    app.replace(own([]))
    app.flush()
    return took


async def measure(samples: int | None, progress: Progress, tiny: bool) -> Report:
    js.document.body.insertAdjacentHTML("beforeend", "".join(f"<div id={n}></div>" for n in _NAMES))
    apps = {
        "microtick": OurTable("#microtick"),
        "JavaScript": (await script("contests/rows/by-hand")).Table.new("#JavaScript"),
    }
    if installed("wybthon"):
        apps["wybthon"] = importlib.import_module("wybthon_table").Table("#wybthon")

    tables: list[Table] = []
    scripts: dict[str, dict[str, Summary]] = {}
    paints: dict[str, dict[str, Summary]] = {}
    for done, operation in enumerate(OPERATIONS):
        progress(done / len(OPERATIONS), operation)
        warmups, wanted = (1, 5) if operation == CREATE_MANY else (3, 11)
        taken = await sample_in_turns(
            {name: partial(_sample, name, app, operation, tiny) for name, app in apps.items()},
            samples=samples or wanted,
            warmups=0 if tiny else warmups,
        )
        scripts[operation] = summaries(taken, "script")
        paints[operation] = summaries(taken, "to paint")
        rows = []
        for what, times in (("script", scripts[operation]), ("to paint", paints[operation])):
            for name in _NAMES:
                relative = times_as_long(times, name, "microtick")
                note = MISSING if relative is None else f"{relative:.2f} x"
                rows.append(row(f"{name}, {what}", times.get(name), note))
        tables.append({"title": operation, "rows": rows})

    found = (times_as_long(times, "wybthon", "microtick") for times in scripts.values())
    leads = [lead for lead in found if lead is not None]
    ours = {operation: times["microtick"] for operation, times in scripts.items()}
    mean = geometric_mean(leads) if leads else None
    behind = times_as_long(paints[CREATE], "microtick", "JavaScript")
    growth = times_as_long(ours, CREATE_MANY, CREATE)
    return report(
        "rows",
        tables,
        [
            target("times faster than wybthon, script, geometric mean", mean, at_least=1.7),
            target("the same on the worst operation", min(leads, default=None), at_least=1),
            target("time to paint 1,000 rows against JavaScript", behind, at_most=1.6),
            target("script time of 10,000 rows against 1,000", growth, at_most=12),
        ],
    )
