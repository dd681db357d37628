"""One body of async code for both of Playwright's APIs. With a sync page it never suspends."""

from __future__ import annotations

import asyncio
import inspect
from importlib.metadata import version
from typing import Any

STARTED = "html:is([data-state=ready], [data-state=failed])"  # of a microtick app
START_TIMEOUT_MS = 120_000
_TRIED_WITH = "1.66.1"


async def maybe_await(result: Any) -> Any:
    return await result if inspect.isawaitable(result) else result


def is_async(page: Any) -> bool:
    if not hasattr(page, "main_frame"):
        raise TypeError(f"Expected a Playwright page, and got {page!r:.80}")
    return inspect.iscoroutinefunction(page.evaluate)


def other_pages(page: Any) -> list[Any]:
    browser = page.context.browser
    contexts = [page.context] if browser is None else browser.contexts
    return [other for context in contexts for other in context.pages if other is not page]


def error_text(error: Any) -> str:
    """Of a page's uncaught error. One from Python has its traceback in its message."""
    return str(error.message if "Traceback" in error.message else error.stack or error.message)


async def call_within(timeout_ms: float, target: Any, method: str, *arguments: object) -> Any:
    """Call a page's `evaluate` or a CDP session's method, or raise TimeoutError.

    Playwright's own limits do not hold for these calls if the page is frozen or its renderer dead.
    """
    if inspect.iscoroutinefunction(getattr(target, method)):
        return await asyncio.wait_for(getattr(target, method)(*arguments), timeout_ms / 1000)
    from playwright import async_api

    run, inner = _private(target)
    twin = (async_api.Page if method == "evaluate" else async_api.CDPSession)(inner)
    return run(asyncio.wait_for(getattr(twin, method)(*arguments), timeout_ms / 1000))


async def pause(target: Any, ms: float) -> None:
    """Let Playwright deliver its events meanwhile. `target` is a CDP session."""
    if inspect.iscoroutinefunction(target.send):
        await asyncio.sleep(ms / 1000)
    else:
        _private(target)[0](asyncio.sleep(ms / 1000))


def _private(target: Any) -> tuple[Any, Any]:
    """The function that runs a coroutine under the sync API, and the async object inside."""
    try:
        return target._sync, target._impl_obj
    except AttributeError as missing:
        raise RuntimeError(
            f"microtick.testing needs Playwright's private name {missing.name}, and version "
            f"{version('playwright')} lacks it. Install playwright=={_TRIED_WITH}, which has it."
        ) from None
