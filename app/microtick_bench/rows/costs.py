"""What single operations leave out: growth with the length, the collector, and memory."""

import gc
import tracemalloc
from typing import Any

from microtick.timing import (
    Summary,
    summary,
)

from ..page import settle
from .operations import check_shown, new_rows, timed
from .ours import SelectorTable


async def by_length(samples: int, tiny: bool) -> dict[str, Summary]:
    """The script time of small changes, in a short table and in a long one."""
    app = SelectorTable("#selector")
    times: dict[str, Summary] = {}
    for count in (1000, 10_000):
        rows = new_rows(count // (100 if tiny else 1))
        app.replace(rows)
        selects, appends = [], []
        for _ in range(samples + 1):  # the first is a warm-up
            app.select(rows[0][0])
            await settle()
            selects.append((await timed(app, "select", rows[4][0]))["script"])
            await check_shown("selector", "select", rows, [])
            app.select(0)
            await settle()
            one = new_rows(1)
            appends.append((await timed(app, "append", one))["script"])
            await check_shown("selector", "append", rows, one)
            app.remove(one[0][0])
        times[f"select with selector, of {count:,}"] = summary(selects[1:])
        times[f"append one, to {count:,}"] = summary(appends[1:])
    app.replace([])
    return times


async def replacing_on(name: str, app: Any, count: int) -> float:
    """The mean script time of 20 replacements, where the collector runs when it sees fit."""
    took = 0.0
    for _ in range(20):
        took += (await timed(app, "replace", data := new_rows(count)))["script"]
    await check_shown(name, "replace", [], data)
    app.replace([])
    return took / 20


def bytes_per_row(app: Any, count: int) -> int:
    """What Python keeps for a row, its item included."""
    data = new_rows(count)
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
