"""`microtick bench`: builds a page with the peers on it, runs each benchmark, and prints."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..timing import FORMAT, Report, as_text
from . import packages, site
from .archives import Files, pack, unpack
from .browser import chromium
from .problems import Problem, say
from .server import in_background

if TYPE_CHECKING:
    from playwright.sync_api import Browser, ConsoleMessage

_PAGE = """<!doctype html><html lang="en"><title>microtick bench</title>
<style>.scratch { position: fixed; opacity: 0 } .danger { background: pink }</style><body></body>"""

# A page whose Python has died never answers, so the wait has an end.
_RUN = """([name, samples]) => new Promise((resolve, reject) => {
  const bench = microtickHost.pyodide.pyimport("microtick.bench");
  bench.run_as_json(name, samples ?? undefined).then(resolve, reject);
  setTimeout(reject, 1_800_000, new Error("it did not end in 30 minutes"));
})"""


def _bench_files() -> Files:
    peers: Files = {}
    scripts: Files = {}
    for name in ("wybthon", "reaktiv", "@preact/signals-core"):
        try:
            if name.startswith("@"):
                module = packages.npm_peer(name) / "dist" / "signals-core.mjs"
                scripts[f"{site.PREFIX}bench/preact.js"] = module.read_bytes()
            else:
                peers |= unpack(packages.wheels(name)[0].read_bytes())
        except Problem as problem:
            say(f"going on without {name}: {problem}")
    table = (packages.PACKAGE / "bench" / "wybthon_table.py").read_bytes()
    return site.assemble(
        _PAGE,
        {"main.py": b"", "wybthon_table.py": table},
        assets=scripts,
        folders=(*site.TALK_FOLDERS, "bench"),
        dependencies=pack(peers),
    ).all_files()


def _in_page(browser: Browser, name: str, samples: int | None) -> Report:
    shown = ""

    def show_progress(message: ConsoleMessage) -> None:
        nonlocal shown
        if message.type == "debug" and message.text[:3] != shown:  # once for each tenth
            shown = message.text[:3]
            say(f"{name}: {message.text}")

    with in_background(_bench_files()) as server:
        page = browser.new_page()
        page.on("console", show_progress)
        page.goto(server.url)
        page.wait_for_selector("[data-state=ready]", state="attached", timeout=120_000)
        result: Report = json.loads(page.evaluate(_RUN, [name, samples]))
        page.close()
    return result


def measure(browser: Browser, name: str, samples: int | None, reads: int = 10_000) -> Report:
    from playwright.sync_api import Error

    try:
        if name == "reads":
            from .reads import measure as measure_reads

            return measure_reads(browser, reads=reads, samples=samples)
        if name == "boot":
            from .boot import measure as measure_boot

            return measure_boot(browser, samples)
        return _in_page(browser, name, samples)
    except Error as error:
        raise Problem(f"the {name} benchmark failed: {error.message}") from None


def run(names: Sequence[str], *, samples: int | None, reads: int, as_json: bool) -> None:
    reports = []
    with chromium() as browser:
        for done, name in enumerate(names):
            say(f"running {name} ({done + 1} of {len(names)})")
            reports.append(measure(browser, name, samples, reads))
            if not as_json:
                print(as_text(reports[-1]), end="\n\n", flush=True)
    if as_json:
        print(json.dumps(reports[0] if len(names) == 1 else {"format": FORMAT, "reports": reports}))
    elif len(names) > 1:
        goals = [(result["benchmark"], goal) for result in reports for goal in result["targets"]]
        print(f"{sum(goal['met'] is True for _, goal in goals)} of {len(goals)} targets met")
        for name, goal in goals:
            if not goal["met"]:
                print(
                    f"  {'missed' if goal['met'] is False else 'not run'}: {name}, {goal['name']}"
                )
