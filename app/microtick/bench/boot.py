"""`microtick bench boot`: until the talk is ready, against bare Pyodide as npm ships it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ..timing import Report, Table, ratio, report, row, summary, take_turns, target
from ..timing.sampling import without_a_loop
from . import packages, site
from .problems import say
from .server import Server, in_background

if TYPE_CHECKING:
    from playwright.sync_api import Browser

TALK, BARE = "the talk", "bare Pyodide"

_BARE_PAGE = b"""<!doctype html><html><script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
document.documentElement.dataset.state = "ready";
</script>"""

_STOPWATCH = """globalThis.readyAt = new Promise((resolve, reject) => {
  new MutationObserver(() => {
    const { state } = document.documentElement.dataset;
    if (state === "ready") resolve(performance.now());
    if (state === "failed") reject(new Error(document.body.innerText));
  }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
  setTimeout(reject, 120_000, new Error("the page was not ready in two minutes"));
});"""


def measure(browser: Browser, samples: int | None) -> Report:
    pyodide = packages.node_modules() / "pyodide"
    bare = {file.name: file.read_bytes() for file in pyodide.iterdir() if file.is_file()}
    again: dict[str, list[float]] = {TALK: [], BARE: []}
    sent: dict[tuple[str, str], int] = {}

    async def visit_twice(name: str, server: Server) -> float:
        with browser.new_context() as context:
            context.add_init_script(_STOPWATCH)
            taken = []
            for visit in ("cold", "repeated"):
                page, before = context.new_page(), server.sent_bytes
                page.goto(server.url, wait_until="commit")
                taken.append(float(page.evaluate("readyAt")))
                sent[name, visit] = server.sent_bytes - before
                page.close()
        again[name].append(taken[1])
        return taken[0]

    with (
        in_background(site.talk().all_files()) as talk_server,
        in_background(bare | {"index.html": _BARE_PAGE}) as bare_server,
    ):
        servers = {TALK: talk_server, BARE: bare_server}
        cold = without_a_loop(
            take_turns(
                {name: partial(visit_twice, name, server) for name, server in servers.items()},
                samples=samples or 5,
                progress=lambda fraction, name: say(f"boot: {fraction:4.0%} {name}"),
            )
        )

    visits = {"cold": cold, "repeated": {name: summary(taken[1:]) for name, taken in again.items()}}
    tables: list[Table] = [
        {
            "title": f"From navigation until ready, {visit}",
            "rows": [row(n, times[n], f"{sent[n, visit]:,} bytes transferred") for n in servers],
        }
        for visit, times in visits.items()
    ]
    goals = [
        target(f"time against bare Pyodide, {visit}", ratio(t[TALK], t[BARE])["ratio"], at_most=0.6)
        for visit, t in visits.items()
    ]
    result = report("boot", tables, goals)
    result["environment"]["browser"] = f"Chromium {browser.version}"
    return result
