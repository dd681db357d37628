"""A keyed table, against wybthon and JavaScript by hand."""

import importlib
from functools import partial
from typing import Any

import js
from microtick.timing import (
    Progress,
    Report,
    Summary,
    Table,
    geometric_mean,
    report,
    row,
    sample_in_turns,
    summaries,
    take_turns,
    target,
)

from ..checks import MISSING, installed, times_as_long
from ..page import script, settle
from .costs import by_length, bytes_per_row, replacing_on
from .element import CALL, OURS, PLAIN, READ, through_a_ref
from .operations import CREATE, CREATE_MANY, OPERATIONS, sample
from .ours import DictTable
from .ours import Table as OurTable

_NAMES = ("microtick", "dicts", "wybthon", "JavaScript")


def _leads(scripts: dict[str, dict[str, Summary]], name: str) -> list[float]:
    """How many times as fast as wybthon, on each operation."""
    found = (times_as_long(times, "wybthon", name) for times in scripts.values())
    return [lead for lead in found if lead is not None]


async def measure(samples: int | None, progress: Progress, tiny: bool) -> Report:
    containers = "".join(f"<div id={name}></div>" for name in (*_NAMES, "selector", "element"))
    js.document.body.insertAdjacentHTML("beforeend", containers)
    apps: dict[str, Any] = {"microtick": OurTable("#microtick"), "dicts": DictTable("#dicts")}
    if installed("wybthon"):
        apps["wybthon"] = importlib.import_module("wybthon_table").Table("#wybthon")
    in_python = dict(apps)
    apps["JavaScript"] = (await script("rows/by-hand")).Table.new("#JavaScript")

    tables: list[Table] = []
    scripts: dict[str, dict[str, Summary]] = {}
    paints: dict[str, dict[str, Summary]] = {}
    for done, (title, operation) in enumerate(OPERATIONS.items()):
        progress(done / (len(OPERATIONS) + 1), title)
        warmups, wanted = (1, 7) if title == CREATE_MANY else (3, 21)
        taken = await sample_in_turns(
            {name: partial(sample, name, app, operation, tiny) for name, app in apps.items()},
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
    small = await by_length(samples or 11, tiny)
    count = 10 if tiny else 1000
    in_a_row = await take_turns(
        {name: partial(replacing_on, name, app, count) for name, app in in_python.items()},
        samples=samples or 3,
        warmups=0,
        between=settle,
    )
    sizes = {name: bytes_per_row(app, count) for name, app in in_python.items()}
    uses = await through_a_ref(samples or 21, 20 * count)
    tables += [
        {
            "title": "replace 1,000, twenty times with no collection in between, script",
            "rows": [row(name, times) for name, times in in_a_row.items()],
        },
        {"title": "Script time by length", "rows": [row(n, small[n]) for n in sorted(small)]},
        {"title": "20,000 uses of an element", "rows": [row(n, uses[n]) for n in uses]},
        {
            "title": "Bytes of Python's memory per row",
            "rows": [row(name, None, str(sizes.get(name, MISSING))) for name in _NAMES[:3]],
        },
    ]

    leads = _leads(scripts, "microtick")
    worst_with_dicts = min(_leads(scripts, "dicts"), default=None)
    ours = {operation: times["microtick"] for operation, times in scripts.items()}
    mean = geometric_mean(leads) if leads else None
    behind = times_as_long(paints[CREATE], "microtick", "JavaScript")
    growth = times_as_long(ours, CREATE_MANY, CREATE)
    choosing = times_as_long(
        small, "select with selector, of 10,000", "select with selector, of 1,000"
    )
    call, read = (times_as_long(uses, f"{use}, {OURS}", f"{use}, {PLAIN}") for use in (CALL, READ))
    return report(
        "rows",
        tables,
        [
            target("times faster than wybthon, script, geometric mean", mean, at_least=1.9),
            target("the same on the worst operation", min(leads, default=None), at_least=1.3),
            target("the same with dicts as items", worst_with_dicts, at_least=0.6),
            target("time to paint 1,000 rows against JavaScript", behind, at_most=1.3),
            target("script time of 10,000 rows against 1,000", growth, at_most=12),
            target("selecting with selector, 10,000 rows against 1,000", choosing, at_most=2),
            target("a call through a ref's element against Pyodide's proxy", call, at_most=1.3),
            target("an attribute read through it", read, at_most=2),
        ],
    )
