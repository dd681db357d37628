"""Runs the chapter's own experiment in an otherwise empty page."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from .. import site
from ..browser import FLAGS, executable
from ..problems import Problem
from ..server import in_background
from .job import progress

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_LIMIT_S = 240
_PAGE = "<!doctype html><html><title>reads</title><body></body></html>"
_MAIN = b"""
import json, js
from microtick.talk.chapters.callbacks.experiment import callbacks
from microtick.talk.experiments import Run

async def measure(options):
    return json.dumps(await callbacks(Run(progress=js.tellProgress), **json.loads(options)))
"""
_MEASURE = """(options) => microtickHost.pyodide.runPythonAsync(
    `await measure(${JSON.stringify(options)})`)"""


def measure(browser: Browser, reads: int, samples: int | None, at_once: int) -> dict[str, Any]:
    """The result of the experiment `callbacks`."""
    from playwright.sync_api import Error

    built = site.assemble(_PAGE, {"main.py": _MAIN}, folders=site.TALK_FOLDERS)
    options = {"reads": reads, "samples": samples, "at_once": at_once, "limit_s": _LIMIT_S}
    tell = progress("browser")
    try:
        with in_background(built.all_files()) as server:
            # Without a profile, the private file system would be in memory. For "", Playwright
            # makes a temporary one, which it removes even after Ctrl-C.
            kind = browser.browser_type
            context = kind.launch_persistent_context(
                "", executable_path=executable(kind), args=FLAGS, handle_sigint=False
            )
            page = context.new_page()
            page.expose_function("tellProgress", lambda fraction, text: tell(fraction, text))
            page.goto(server.url)
            started = "html:is([data-state=ready], [data-state=failed])"
            page.wait_for_selector(started, state="attached", timeout=120_000)
            if page.get_attribute("html", "data-state") != "ready":
                raise Problem(f"the page did not start ({page.inner_text('body')[-400:]})")
            result: dict[str, Any] = json.loads(page.evaluate(_MEASURE, json.dumps(options)))
            context.close()
    except Error as error:
        cause = error.message.strip().splitlines()[0]
        hint = " It may have met the limit on open files (ulimit -n)." if "crash" in cause else ""
        raise Problem(f"the reads in the browser ended early ({cause[:400]}).{hint}") from None
    return result
