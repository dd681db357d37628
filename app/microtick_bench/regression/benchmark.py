"""Counts each build of a page again and again, and judges it as a baseline would."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from microtick.build.archives import Files
from microtick.build.problems import say
from microtick.serve.server import in_background
from microtick.testing import Work, count_work
from microtick.testing.judging.baseline import ALLOWED_RISE
from microtick.timing import Report, Table, Target, median, report, row, target

from . import pages

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_TRIALS = 20  # of each regression. The unchanged page gets five times as many


@contextmanager
def busy_processes(count: int) -> Iterator[None]:
    # Each ends by itself if this process is killed.
    spin = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**6))"
    with ExitStack() as stack:
        for _ in range(count):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-c", spin]))
            stack.callback(process.kill)
        yield


def _count(browser: Browser, files: Files, name: str, button: str = "#sort") -> Work:
    with in_background(files) as server, browser.new_page() as page:
        return count_work(page, f"{server.url}?rows=400", lambda p: p.click(button), name=name)


def _failure(work: Work, main: Work) -> str:
    try:
        work.expect_no_more(than=main, by=ALLOWED_RISE)
    except AssertionError as error:
        return str(error)
    return ""


def _trials(
    browser: Browser,
    title: str,
    build: Callable[..., Files],
    regressions: dict[str, pages.Regression],
    main: Work,
    trials: int,
) -> tuple[Table, list[Target], float]:
    """With the median seconds of a verdict."""
    rows: list[dict[str, Any]] = []
    targets, seconds = [], []

    def failures(name: str, files: Files, count: int) -> Iterator[str]:
        for trial in range(count):
            say(f"regression: {title}, {name}, trial {trial + 1} of {count}")
            began = time.monotonic()
            failure = _failure(_count(browser, files, "branch"), main)
            seconds.append(time.monotonic() - began)
            yield failure

    alarms = sum(map(bool, failures("unchanged", build(), 5 * trials)))
    rows.append(row("unchanged", None, f"called worse in {alarms} of {5 * trials} trials"))
    targets.append(target(f"{title}: false alarms", alarms, at_most=0))
    for name, edit in regressions.items():
        files = build(edit, round((main.python_steps or main.js_steps) / 100))
        found = sum(
            bool(re.search(f"^{edit.figure} was", text, re.M) and re.search(edit.named, text))
            for text in failures(name, files, trials)
        )
        rows.append(row(name, None, f"found and named in {found} of {trials} trials"))
        targets.append(target(f"{title}: {name}, the share found", found / trials, at_least=1))
    rows.append(row("one verdict", None, f"{median(seconds):.1f} s"))
    return {"title": f"Sorting 400 rows in {title}", "rows": rows}, targets, median(seconds)


def tabulator(browser: Browser) -> str:
    """What the report says of sorting 5,000 rows in two published versions."""
    header = ".tabulator-col[tabulator-field=price]"
    old, new = (
        _count(browser, pages.tabulator_page(package), version, header)
        for package, version in (("tabulator-4", "4.9.3"), ("tabulator-tables", "6.3.1"))
    )
    return _failure(new, old)


def measure(
    browser: Browser,
    trials: int | None,
) -> Report:
    """The baselines are counted while the machine is quiet, and the trials while it is busy."""
    contest = {
        "React": (pages.react_page, pages.REACT),
        "microtick": (pages.microtick_page, pages.MICROTICK),
    }
    mains = {title: _count(browser, build(), "main") for title, (build, _) in contest.items()}
    tables, targets = [], []
    with busy_processes(2 * (os.cpu_count() or 1)):
        for title, (build, regressions) in contest.items():
            table, found, seconds = _trials(
                browser, title, build, regressions, mains[title], trials or _TRIALS
            )
            tables.append(table)
            targets += found
            if title == "React":
                targets.append(target("React: seconds for one verdict", seconds, at_most=8))
    lines = tabulator(browser).splitlines()
    tables.append({"title": "Tabulator 6.3.1", "rows": [row("", None, line) for line in lines]})
    return report("regression", tables, targets)
