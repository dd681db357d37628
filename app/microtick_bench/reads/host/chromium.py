"""Runs the reads in an otherwise empty page."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from microtick.build import apps
from microtick.build.problems import Problem
from microtick.serve.server import in_background
from microtick.testing.browser.chromium import FLAGS, executable

from ... import FOLDER
from .setup import progress

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_LIMIT_MS = 240_000


def measure(browser: Browser, reads: int, samples: int | None, at_once: int) -> dict[str, Any]:
    """Without `samples`: three, or as many as fit the time limit."""
    from playwright.sync_api import Error

    built = apps.build(FOLDER)
    options = {
        "reads": reads,
        "samples": samples or 3,
        "at_once": at_once,
        "limit_ms": None if samples else _LIMIT_MS,
    }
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
            answer = page.evaluate("(options) => runReads(options)", json.dumps(options))
            result: dict[str, Any] = json.loads(answer)
            context.close()
    except Error as error:
        cause = error.message.strip().splitlines()[0]
        hint = " It may have met the limit on open files (ulimit -n)." if "crash" in cause else ""
        raise Problem(f"the reads in the browser ended early ({cause[:400]}).{hint}") from None
    return result
