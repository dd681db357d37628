"""Plants a regression by giving one page more rows, and counts how often it is found."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from microtick.build.archives import Files
from microtick.build.problems import say
from microtick.build.runtime import bundler, toolchain
from microtick.serve.server import in_background
from microtick.testing import compare_pages
from microtick.timing import Report, median, report, row, target

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_ROWS = 400
_TRIALS = 20
_SECONDS = 25  # compare_pages's default
# Part of a sort's cost is fixed, so a tenth more CPU time takes an eighth more rows. Each row of
# the report has the ratio that was measured.
_MORE_ROWS = {"twins": 0, "5% slower": 0.0625, "10% slower": 0.125}
_PAGE = b'<!doctype html><div id="root"></div><script type="module" src="table.js"></script>'


def react_page() -> Files:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for peer in ("react", "react-dom", "scheduler"):
            shutil.copytree(toolchain.npm_peer(peer), folder / "node_modules" / peer)
        source = shutil.copy(Path(__file__).with_name("table.jsx"), folder)
        bundler.bundle({"table": source}, folder / "out", root=folder)
        return {"index.html": _PAGE, "table.js": (folder / "out" / "table.js").read_bytes()}


@contextmanager
def busy_processes(count: int) -> Iterator[None]:
    # Each ends by itself if this process is killed.
    spin = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**6))"
    with ExitStack() as stack:
        for _ in range(count):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-c", spin]))
            stack.callback(process.kill)
        yield


def _trial(browser: Browser, url: str, more: float, seconds: float) -> tuple[bool, float, float]:
    """Whether the branch was called slower, its ratio, and the seconds that it took."""
    with browser.new_page() as main, browser.new_page() as branch:
        main.goto(f"{url}?rows={_ROWS}")
        branch.goto(f"{url}?rows={round(_ROWS * (1 + more))}")
        began = time.monotonic()
        result = compare_pages(
            lambda page: page.click("#sort"), main=main, branch=branch, seconds=seconds
        )
        took = time.monotonic() - began
    found = result.verdict("branch", than="main") == "slower"
    return found, result.ratio("main", than="branch")["ratio"], took


def measure(browser: Browser, trials: int | None, tiny: bool) -> Report:
    trials = trials or _TRIALS
    cases = {name: more for name, more in _MORE_ROWS.items() if name == "10% slower" or not tiny}
    runs: dict[str, list[tuple[bool, float, float]]] = {name: [] for name in cases}
    busy = 0 if tiny else 2 * (os.cpu_count() or 1)
    with in_background(react_page()) as server, busy_processes(busy):
        for trial in range(trials):
            say(f"regression: trial {trial + 1} of {trials}")
            for name, more in cases.items():
                runs[name].append(_trial(browser, server.url, more, 1 if tiny else _SECONDS))

    def share(name: str) -> float | None:
        return sum(found for found, _, _ in runs[name]) / trials if name in runs else None

    rows = [
        row(
            name,
            None,
            f"called slower in {sum(found for found, _, _ in each)} of {trials} trials; the "
            f"ratio's median was {median([ratio for _, ratio, _ in each]):.3f}",
        )
        for name, each in runs.items()
    ]
    longest = max(took for each in runs.values() for _, _, took in each)
    return report(
        "regression",
        [{"title": f"Sorting {_ROWS} rows in React, beside {busy} busy processes", "rows": rows}],
        [
            target("the share of 10% regressions found", share("10% slower"), at_least=0.95),
            target("the share of false alarms between twins", share("twins"), at_most=0.05),
            target("the longest trial, in seconds", longest, at_most=30),
        ],
    )
