"""Builds a page with the peers on it, and runs a benchmark there or wherever it belongs."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from microtick.build import apps
from microtick.build.archives import Files, pack, unpack
from microtick.build.problems import Problem, say
from microtick.build.runtime import toolchain
from microtick.serve.server import in_background
from microtick.timing import Report

from . import FOLDER
from .boot import benchmark as boot
from .reads import benchmark as reads
from .regression import benchmark as regression

if TYPE_CHECKING:
    from playwright.sync_api import Browser, ConsoleMessage

BENCHMARKS = ("burst", "graph", "rows", "events", "loop", "reads", "boot", "regression")

# A page whose Python has died never answers, so the wait has an end.
_RUN = """([name, samples, tiny]) => new Promise((resolve, reject) => {
  runBenchmark(name, samples ?? undefined, tiny).then(resolve, reject);
  setTimeout(reject, 1_800_000, new Error("it did not end in 30 minutes"));
})"""


def _page_with_peers() -> Files:
    """The peers are no dependencies of the page's app, since a run goes on without any of them."""
    site = apps.build(FOLDER)
    # wybthon's compiler must see these as source files.
    peers = {file.name: file.read_bytes() for file in FOLDER.glob("*/wybthon_*.py")}
    for name in ("wybthon", "reaktiv", "@preact/signals-core"):
        try:
            if name.startswith("@"):
                module = toolchain.npm_peer(name) / "dist" / "signals-core.mjs"
                site.add_module(name, module.read_bytes())
            else:
                peers |= unpack(toolchain.wheels(name)[0].read_bytes())
        except Problem as problem:
            say(f"going on without {name}: {problem}")
    site.add_archive("dependencies", pack(peers))
    return site.all_files()


def _in_page(browser: Browser, name: str, samples: int | None, tiny: bool) -> Report:
    shown = ""

    def show_progress(message: ConsoleMessage) -> None:
        nonlocal shown
        if message.type == "debug" and message.text[:3] != shown:  # once for each tenth
            shown = message.text[:3]
            say(f"{name}: {message.text}")

    with in_background(_page_with_peers()) as server:
        page = browser.new_page()
        page.on("console", show_progress)
        page.goto(server.url)
        page.wait_for_selector("[data-state=ready]", state="attached", timeout=120_000)
        result: Report = json.loads(page.evaluate(_RUN, [name, samples, tiny]))
        page.close()
    return result


def measure(
    browser: Browser,
    name: str,
    samples: int | None,
    read_count: int = 10_000,
    *,
    tiny: bool = False,
) -> Report:
    """A `tiny` run checks every contestant's result, and its times mean nothing."""
    from playwright.sync_api import Error

    try:
        if name == "reads":
            return reads.measure(browser, reads=read_count, samples=samples)
        if name == "boot":
            return boot.measure(browser, samples)
        if name == "regression":
            return regression.measure(browser, samples)
        return _in_page(browser, name, samples, tiny)
    except Error as error:
        raise Problem(f"the {name} benchmark failed: {error.message}") from None
