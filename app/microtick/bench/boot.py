"""`microtick bench boot`: until the talk is ready, against bare Pyodide as npm ships it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ..build import packages, talk
from ..build.problems import say
from ..serve.server import Server, in_background
from ..timing import (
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

if TYPE_CHECKING:
    from playwright.sync_api import Browser

TALK, BARE = "the talk", "bare Pyodide"

_CONTEST = packages.PACKAGE / "contests" / "boot"
_VISITS = ("cold", "repeated")


async def _visit_twice(browser: Browser, server: Server) -> dict[str, float]:
    """The time of each visit, and the bytes that it was sent."""
    taken: dict[str, float] = {}
    with browser.new_context() as context:
        context.add_init_script(path=_CONTEST / "stopwatch.js")
        for visit in _VISITS:
            page, before = context.new_page(), server.sent_bytes
            page.goto(server.url, wait_until="commit")
            taken[visit] = page.evaluate("readyAt")
            taken[f"{visit} bytes"] = server.sent_bytes - before
            page.close()
    return taken


def measure(browser: Browser, samples: int | None, tiny: bool) -> Report:
    pyodide = packages.node_modules() / "pyodide"
    bare = {file.name: file.read_bytes() for file in pyodide.iterdir() if file.is_file()}
    bare["index.html"] = (_CONTEST / "bare.html").read_bytes()
    with in_background(talk.build().all_files()) as ours, in_background(bare) as theirs:
        servers = {TALK: ours, BARE: theirs}
        taken = without_a_loop(
            sample_in_turns(
                {name: partial(_visit_twice, browser, server) for name, server in servers.items()},
                samples=samples or 5,
                warmups=0 if tiny else 1,
                progress=lambda fraction, name: say(f"boot: {fraction:4.0%} {name}"),
            )
        )

    visits = {visit: summaries(taken, visit) for visit in _VISITS}
    tables: list[Table] = [
        {
            "title": f"From navigation until ready, {visit}",
            "rows": [
                row(name, times[name], f"{taken[name][-1][f'{visit} bytes']:,} bytes transferred")
                for name in servers
            ],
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
