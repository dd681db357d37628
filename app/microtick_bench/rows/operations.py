"""The operations of js-framework-benchmark: how one is timed, and what it must show."""

import itertools
import json
import random
from typing import Any

from microtick import loop
from microtick.timing import (
    now,
)
from pyodide.ffi import JsProxy, to_js

from ..checks import check
from ..page import script, settle
from .ours import Labelled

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
_WORDS = "quiet brisk amber hollow narrow heron kettle ladder meadow pebble".split()
_ids = itertools.count(1)


def new_rows(count: int) -> Labelled:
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


async def timed(app: Any, method: str, *arguments: object) -> dict[str, float]:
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


async def check_shown(name: str, method: str, before: Labelled, new: Labelled) -> None:
    shown = json.loads((await script("rows/by-hand")).shown(f"#{name}"))
    check(f"{name} on {method}", shown, _expected(method, before, new))


async def sample(name: str, app: Any, operation: Operation, tiny: bool) -> dict[str, float]:
    old, method, new = operation
    own = to_js if isinstance(app, JsProxy) else list
    before, data = (new_rows(count // (100 if tiny else 1)) for count in (old, new or 0))
    app.replace(own(before))
    app.flush()
    await settle()
    arguments = [own(data)] if new is not None else []
    if method in ("select", "remove"):
        arguments = [before[4][0]]
    took = await timed(app, method, *arguments)
    await check_shown(name, method, before, data)
    app.replace(own([]))
    app.flush()
    return took
