"""The operations of js-framework-benchmark on a keyed table."""

import gc
import importlib
import itertools
import json
import random
import tracemalloc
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
    summary,
    take_turns,
    target,
)
from ..judging import MISSING, check, installed, times_as_long
from ..page import script, settle
from .ours import DictTable, Labelled, SelectorTable
from .ours import Table as OurTable

CREATE, CREATE_MANY = "create 1,000", "create 10,000"
Operation = tuple[int, str, int | None]  # rows beforehand, the table's method, new rows
OPERATIONS: dict[str, Operation] = {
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
_NAMES = ("microtick", "dicts", "wybthon", "JavaScript")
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


async def _timed(app: Any, method: str, *arguments: object) -> dict[str, float]:
    """The time of the `script`, and that `to paint`."""

    async def run() -> dict[str, float]:
        # In a frame's callback, so that the paint follows at once and no idle wait is counted.
        await loop.Promise(lambda resolve, _: loop.request_frame(resolve))
        start = now()
        getattr(app, method)(*arguments)
        app.flush()
        took = now() - start
        await loop.next_task()
        return {"script": took, "to paint": now() - start}

    return await loop.spawn(run())


async def _check_shown(name: str, method: str, before: Labelled, new: Labelled) -> None:
    shown = json.loads((await script("contests/rows/by-hand")).shown(f"#{name}"))
    check(f"{name} on {method}", shown, _expected(method, before, new))


async def _sample(name: str, app: Any, operation: Operation, tiny: bool) -> dict[str, float]:
    old, method, new = operation
    own = to_js if isinstance(app, JsProxy) else list
    before, data = (_data(count // (100 if tiny else 1)) for count in (old, new or 0))
    app.replace(own(before))
    app.flush()
    await settle()
    arguments = [own(data)] if new is not None else []
    if method in ("select", "remove"):
        arguments = [before[4][0]]
    took = await _timed(app, method, *arguments)
    await _check_shown(name, method, before, data)
    app.replace(own([]))
    app.flush()
    return took


async def _by_length(samples: int, tiny: bool) -> dict[str, Summary]:
    """The script time of small changes, in a short table and in a long one."""
    app = SelectorTable("#selector")
    times: dict[str, Summary] = {}
    for count in (1000, 10_000):
        rows = _data(count // (100 if tiny else 1))
        app.replace(rows)
        selects, appends = [], []
        for _ in range(samples + 1):  # the first is a warm-up
            app.select(rows[0][0])
            await settle()
            selects.append((await _timed(app, "select", rows[4][0]))["script"])
            await _check_shown("selector", "select", rows, [])
            app.select(0)
            await settle()
            one = _data(1)
            appends.append((await _timed(app, "append", one))["script"])
            await _check_shown("selector", "append", rows, one)
            app.remove(one[0][0])
        times[f"select with selector, of {count:,}"] = summary(selects[1:])
        times[f"append one, to {count:,}"] = summary(appends[1:])
    app.replace([])
    return times


async def _replacing_on(name: str, app: Any, count: int) -> float:
    """The mean script time of 20 replacements, where the collector runs when it sees fit."""
    took = 0.0
    for _ in range(20):
        took += (await _timed(app, "replace", data := _data(count)))["script"]
    await _check_shown(name, "replace", [], data)
    app.replace([])
    return took / 20


def _bytes_per_row(app: Any, count: int) -> int:
    """What Python keeps for a row, its item included."""
    data = _data(count)
    gc.collect()
    tracemalloc.start()
    app.replace(data)
    app.flush()
    gc.collect()
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    app.replace([])
    app.flush()
    return used // count


async def measure(samples: int | None, progress: Progress, tiny: bool) -> Report:
    containers = "".join(f"<div id={name}></div>" for name in (*_NAMES, "selector"))
    js.document.body.insertAdjacentHTML("beforeend", containers)
    apps: dict[str, Any] = {"microtick": OurTable("#microtick"), "dicts": DictTable("#dicts")}
    if installed("wybthon"):
        apps["wybthon"] = importlib.import_module("wybthon_table").Table("#wybthon")
    in_python = dict(apps)
    apps["JavaScript"] = (await script("contests/rows/by-hand")).Table.new("#JavaScript")

    tables: list[Table] = []
    scripts: dict[str, dict[str, Summary]] = {}
    paints: dict[str, dict[str, Summary]] = {}
    for done, (title, operation) in enumerate(OPERATIONS.items()):
        progress(done / (len(OPERATIONS) + 1), title)
        warmups, wanted = (1, 5) if title == CREATE_MANY else (3, 11)
        taken = await sample_in_turns(
            {name: partial(_sample, name, app, operation, tiny) for name, app in apps.items()},
            samples=samples or wanted,
            warmups=0 if tiny else warmups,
        )
        scripts[title] = summaries(taken, "script")
        paints[title] = summaries(taken, "to paint")
        rows = []
        for what, times in (("script", scripts[title]), ("to paint", paints[title])):
            for name in _NAMES:
                relative = times_as_long(times, name, "microtick")
                note = MISSING if relative is None else f"{relative:.2f} x"
                shown = "microtick with dicts" if name == "dicts" else name
                rows.append(row(f"{shown}, {what}", times.get(name), note))
        tables.append({"title": title, "rows": rows})

    progress(len(OPERATIONS) / (len(OPERATIONS) + 1), "long tables")
    small = await _by_length(samples or 11, tiny)
    count = 10 if tiny else 1000
    in_a_row = await take_turns(
        {name: partial(_replacing_on, name, app, count) for name, app in in_python.items()},
        samples=samples or 3,
        warmups=0,
        between=settle,
    )
    sizes = {name: _bytes_per_row(app, count) for name, app in in_python.items()}
    tables += [
        {
            "title": "replace 1,000, twenty times with no collection in between, script",
            "rows": [row(name, times) for name, times in in_a_row.items()],
        },
        {"title": "Script time by length", "rows": [row(n, small[n]) for n in sorted(small)]},
        {
            "title": "Bytes of Python's memory per row",
            "rows": [row(name, None, str(sizes.get(name, MISSING))) for name in _NAMES[:3]],
        },
    ]

    found = (times_as_long(times, "wybthon", "microtick") for times in scripts.values())
    leads = [lead for lead in found if lead is not None]
    ours = {operation: times["microtick"] for operation, times in scripts.items()}
    mean = geometric_mean(leads) if leads else None
    behind = times_as_long(paints[CREATE], "microtick", "JavaScript")
    growth = times_as_long(ours, CREATE_MANY, CREATE)
    choosing = times_as_long(
        small, "select with selector, of 10,000", "select with selector, of 1,000"
    )
    return report(
        "rows",
        tables,
        [
            target("times faster than wybthon, script, geometric mean", mean, at_least=2.2),
            target("the same on the worst operation", min(leads, default=None), at_least=1.3),
            target("time to paint 1,000 rows against JavaScript", behind, at_most=1.3),
            target("script time of 10,000 rows against 1,000", growth, at_most=12),
            target("selecting with selector, 10,000 rows against 1,000", choosing, at_most=2),
        ],
    )
