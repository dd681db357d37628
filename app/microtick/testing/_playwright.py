"""One body of async code for both of Playwright's APIs. With a sync page it never suspends."""

from __future__ import annotations

import asyncio
import inspect
from pathlib import Path
from typing import Any

IN_PAGE = Path(__file__).parent / "in_page"


async def maybe_await(result: Any) -> Any:
    return await result if inspect.isawaitable(result) else result


def is_async(page: Any) -> bool:
    if not hasattr(page, "main_frame"):
        raise TypeError(f"Expected a Playwright page, and got {page!r:.80}")
    return inspect.iscoroutinefunction(page.evaluate)


def function(name: str) -> str:
    """The default export of a script in `in_page`, as an expression."""
    source = (IN_PAGE / f"{name}.js").read_text("utf-8")
    return f"({source.replace('export default ', '', 1)})"


async def evaluate_within(page: Any, script: str, timeout_ms: float) -> Any:
    """Raises TimeoutError if the page is frozen, where Playwright's own limits do not hold."""
    if is_async(page):
        return await asyncio.wait_for(page.evaluate(script), timeout_ms / 1000)
    return page._sync(asyncio.wait_for(page._impl_obj.evaluate(script, None), timeout_ms / 1000))
