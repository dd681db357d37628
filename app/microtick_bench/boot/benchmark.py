"""`microtick bench boot`: until a page is ready, against bare Pyodide as npm ships it."""

from __future__ import annotations

import gzip
import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from typing import TYPE_CHECKING

from aiohttp import web
from microtick.build import apps
from microtick.build.archives import Files
from microtick.build.media_types import media_type
from microtick.build.problems import say
from microtick.build.runtime import toolchain
from microtick.serve.server import HEADERS, Server, in_background, listen
from microtick.testing.browser.chromium import launch_options
from microtick.timing import (
    Report,
    Table,
    Target,
    report,
    row,
    sample_in_turns,
    summaries,
    target,
    without_a_loop,
)

from .. import FOLDER
from ..checks import check, times_as_long

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserContext

TALK, STARTER, BARE = "the talk", "the starter app", "bare Pyodide"
ALGEBRA, RECORDS = "an app with sympy", "an app with pydantic, httpx2 and numpy"

Sample = dict[str, float]
Samples = dict[str, list[Sample]]  # by contestant

_HERE = FOLDER / "boot"
_APPS = {TALK: FOLDER.parent / "microtick_talk", STARTER: toolchain.BUILD / "starter"}
_WITH_DEPENDENCIES = {ALGEBRA: _HERE / "algebra", RECORDS: _HERE / "records"}
_OUTPUTS = {ALGEBRA: "3*x**2 + cos(x)", RECORDS: "3.0"}
_VISITS = {
    "cold": "first visit, over loopback",
    "repeated": "later visit, in a profile on disk",
    "throttled": "first visit, at 20 Mbit/s and 40 ms, from hosts that compress",
}
_TIME_BOUNDS = [
    (TALK, BARE, "cold", 0.55),
    (TALK, BARE, "repeated", 0.3),
    (TALK, BARE, "throttled", 1.0),
    (STARTER, BARE, "cold", 0.6),
    (STARTER, BARE, "repeated", 0.2),
    (STARTER, BARE, "throttled", 0.5),
    (ALGEBRA, STARTER, "repeated", 2.0),
    (RECORDS, STARTER, "repeated", 2.5),
]
_LINE: dict[str, float] = {
    "offline": False,
    "latency": 40,
    "downloadThroughput": 2.5e6,
    "uploadThroughput": 2.5e6,
}
_STAY_MS = 1000  # for the browser to store what a visit keeps


def _visit(
    context: BrowserContext, name: str, server: Server, *, throttled: bool = False, stay_ms: int = 0
) -> Sample:
    with context.new_page() as page:
        if throttled:
            session = context.new_cdp_session(page)
            session.send("Network.enable")
            session.send("Network.emulateNetworkConditions", _LINE)
        page.add_init_script(path=_HERE / "stopwatch.js")
        page.goto(server.url, wait_until="commit")
        taken = {"ready": page.evaluate("readyAt"), "bytes": page.evaluate("bytesUntilReady()")}
        if name in _OUTPUTS:
            check(name, page.inner_text("output"), _OUTPUTS[name])
        page.wait_for_timeout(stay_ms)
        return taken | {"view": page.evaluate("firstViewAt()")}


def _in_turns(
    visit: Callable[[str, Server], Sample], servers: dict[str, Server], samples: int, warmups: int
) -> Samples:
    async def sample(name: str) -> Sample:
        return visit(name, servers[name])

    return without_a_loop(
        sample_in_turns(
            {name: partial(sample, name) for name in servers},
            samples=samples,
            warmups=warmups,
            progress=lambda fraction, name: say(f"boot: {fraction:4.0%} {name}"),
        )
    )


def _bare_pyodide() -> Files:
    pyodide = toolchain.node_modules() / "pyodide"
    files = {file.name: file.read_bytes() for file in pyodide.iterdir() if file.is_file()}
    return files | {"index.html": (_HERE / "bare.html").read_bytes()}


def _compressing(files: Files, *, everything: bool) -> AbstractContextManager[Server]:
    """A host that gzips text. For bare Pyodide it gzips the WebAssembly and the archive too."""
    chosen = {name for name in files if everything or name.endswith((".html", ".js", ".css"))}
    stored = {name: gzip.compress(files[name], 6) for name in chosen}

    async def compressed(request: web.BaseRequest) -> web.StreamResponse | None:
        if (name := request.path[1:] or "index.html") not in stored:
            return None
        headers = HEADERS | {"Content-Type": media_type(name), "Content-Encoding": "gzip"}
        return web.Response(body=stored[name], headers=headers)

    return listen(lambda: files, 0, first=compressed)


def _sample(browser: Browser, samples: int | None) -> dict[str, Samples]:
    """By kind of visit."""

    def first_visit(name: str, server: Server, throttled: bool = False) -> Sample:
        with browser.new_context() as context:
            return _visit(context, name, server, throttled=throttled)

    with ExitStack() as stack:
        folders = _APPS | _WITH_DEPENDENCIES
        sites = {name: apps.build(folder).all_files() for name, folder in folders.items()}
        sites[BARE] = _bare_pyodide()
        near = {name: stack.enter_context(in_background(files)) for name, files in sites.items()}
        cold = _in_turns(first_visit, near, samples or 7, warmups=1)

        kind, folder = browser.browser_type, stack.enter_context(tempfile.TemporaryDirectory())
        with kind.launch_persistent_context(folder, **launch_options(kind)) as profile:
            visit = partial(_visit, profile, stay_ms=_STAY_MS)
            repeated = _in_turns(visit, near, samples or 11, warmups=1)

        far = {
            name: stack.enter_context(_compressing(sites[name], everything=name == BARE))
            for name in (*_APPS, BARE)
        }
        throttled = _in_turns(partial(first_visit, throttled=True), far, samples or 5, 0)
    return {"cold": cold, "repeated": repeated, "throttled": throttled}


def _targets(taken: dict[str, Samples]) -> list[Target]:
    times = {visit: summaries(samples, "ready") for visit, samples in taken.items()}
    goals = [
        target(
            f"{name}'s time against {other}, {visit}",
            times_as_long(times[visit], name, other),
            at_most=most,
        )
        for name, other, visit, most in _TIME_BOUNDS
        if name in times[visit]
    ]
    view = summaries(taken["throttled"], "view")[STARTER]
    shown = times_as_long(times["throttled"] | {"view": view}, "view", BARE)
    goals.append(target(f"{STARTER}'s view against bare Pyodide, throttled", shown, at_most=0.1))
    for name, visit, most in ((TALK, "cold", 9), (STARTER, "cold", 8.5), (TALK, "repeated", 0.2)):
        megabytes = max(sample["bytes"] for sample in taken[visit][name]) / 1e6
        goals.append(target(f"{name}'s MB, {visit}", megabytes, at_most=most))
    return goals


def measure(browser: Browser, samples: int | None) -> Report:
    result = _report(_sample(browser, samples))
    result["environment"]["browser"] = f"Chromium {browser.version}"
    return result


def _report(taken: dict[str, Samples]) -> Report:
    tables: list[Table] = [
        {
            "title": f"From navigation until ready: {title}",
            "rows": [
                row(name, times, f"{taken[visit][name][-1]['bytes']:,} bytes transferred")
                for name, times in summaries(taken[visit], "ready").items()
            ],
        }
        for visit, title in _VISITS.items()
    ]
    views = summaries(taken["throttled"], "view")
    tables.append(
        {
            "title": "Until the prerendered view is painted, on that line",
            "rows": [row(name, views[name]) for name in _APPS],
        }
    )
    return report("boot", tables, _targets(taken))
