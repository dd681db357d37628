"""`microtick bench boot`: until a page is ready, against bare Pyodide as npm ships it."""

from __future__ import annotations

import gzip
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from microtick.build import apps, packages
from microtick.build.problems import say
from microtick.serve.server import HEADERS, Server, in_background
from microtick.timing import (
    Report,
    Table,
    ratio,
    report,
    row,
    sample_in_turns,
    summaries,
    target,
    without_a_loop,
)

from .. import FOLDER

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserContext

TALK, STARTER, BARE = "the talk", "the starter app", "bare Pyodide"

_HERE = FOLDER / "boot"
_APPS = {TALK: FOLDER.parent / "microtick_talk", STARTER: packages.BUILD / "starter"}
_VISITS = {
    "cold": "first visit, over loopback",
    "repeated": "second visit, over loopback",
    "throttled": "first visit, at 20 Mbit/s and 40 ms, with bare Pyodide's files compressed",
}
_LINE: dict[str, float] = {
    "offline": False,
    "latency": 40,
    "downloadThroughput": 2.5e6,
    "uploadThroughput": 2.5e6,
}
_STAY_MS = 1000


def _visit(
    context: BrowserContext, server: Server, visit: str, line: dict[str, float] | None = None
) -> dict[str, float]:
    with context.new_page() as page:
        if line:
            session = context.new_cdp_session(page)
            session.send("Network.enable")
            session.send("Network.emulateNetworkConditions", line)
        page.add_init_script(path=_HERE / "stopwatch.js")
        before = server.sent_bytes
        page.goto(server.url, wait_until="commit")
        taken = {visit: page.evaluate("readyAt"), f"{visit} bytes": server.sent_bytes - before}
        page.wait_for_timeout(_STAY_MS if visit == "cold" else 0)
        return taken | {f"{visit} view": page.evaluate("firstViewAt()")}


async def _visits(
    browser: Browser, near: Server, far: Server, line: dict[str, float]
) -> dict[str, float]:
    with browser.new_context() as context:
        taken = _visit(context, near, "cold") | _visit(context, near, "repeated")
    with browser.new_context() as context:
        return taken | _visit(context, far, "throttled", line)


def _servers(stack: ExitStack) -> dict[str, tuple[Server, Server]]:
    """Each contestant's server over loopback, and the one behind the slow line."""
    pyodide = packages.node_modules() / "pyodide"
    bare = {file.name: file.read_bytes() for file in pyodide.iterdir() if file.is_file()}
    bare["index.html"] = (_HERE / "bare.html").read_bytes()
    compressed = {name: gzip.compress(data, 6) for name, data in bare.items()}
    sites = {name: apps.build(folder) for name, folder in _APPS.items()}
    ours = {name: stack.enter_context(in_background(s.all_files())) for name, s in sites.items()}
    plain = stack.enter_context(in_background(bare))
    packing = stack.enter_context(in_background(compressed, HEADERS | {"Content-Encoding": "gzip"}))
    return {name: (server, server) for name, server in ours.items()} | {BARE: (plain, packing)}


def measure(browser: Browser, samples: int | None, tiny: bool) -> Report:
    with ExitStack() as stack:
        servers = _servers(stack)
        line = _LINE | {"downloadThroughput": -1} if tiny else _LINE
        taken = without_a_loop(
            sample_in_turns(
                {name: partial(_visits, browser, *pair, line) for name, pair in servers.items()},
                samples=samples or 5,
                warmups=0 if tiny else 1,
                progress=lambda fraction, name: say(f"boot: {fraction:4.0%} {name}"),
            )
        )

    times = {visit: summaries(taken, visit) for visit in _VISITS}
    tables: list[Table] = [
        {
            "title": f"From navigation until ready: {title}",
            "rows": [
                row(
                    name,
                    times[visit][name],
                    f"{taken[name][-1][f'{visit} bytes']:,} bytes transferred",
                )
                for name in servers
            ],
        }
        for visit, title in _VISITS.items()
    ]
    views = summaries(taken, "throttled view")
    tables.append(
        {
            "title": "Until the prerendered view is painted, on that line",
            "rows": [row(name, views[name]) for name in _APPS],
        }
    )
    goals = [
        target(
            f"{name}'s time against bare Pyodide, {visit}",
            ratio(times[visit][name], times[visit][BARE])["ratio"],
            at_most=most,
        )
        for name in (TALK, STARTER)
        for visit, most in (("cold", 0.6), ("repeated", 0.3), ("throttled", 1.0))
    ]
    shown = ratio(views[STARTER], times["throttled"][BARE])["ratio"]
    goals.append(target(f"{STARTER}'s view against bare Pyodide, throttled", shown, at_most=0.1))
    for name, visit, most in ((TALK, "cold", 9), (STARTER, "cold", 8.5), (TALK, "repeated", 0.2)):
        megabytes = max(sample[f"{visit} bytes"] for sample in taken[name]) / 1e6
        goals.append(target(f"{name}'s MB, {visit}", megabytes, at_most=most))
    result = report("boot", tables, goals)
    result["environment"]["browser"] = f"Chromium {browser.version}"
    return result
