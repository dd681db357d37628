"""asyncio tasks whose first step runs at once."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Coroutine
from typing import Any

from ._owner import run_with_owner

_running: set[asyncio.Task[None]] = set()  # asyncio holds its tasks only weakly


def start_task(coroutine: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Run `coroutine` up to its first suspension, untracked and with no owner."""
    task = run_with_owner(None, _start, coroutine)
    if not task.done():
        _running.add(task)
        task.add_done_callback(_running.discard)
    return task


def _start(coroutine: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    loop = asyncio.get_running_loop()
    if sys.version_info >= (3, 12):
        return asyncio.Task(coroutine, loop=loop, eager_start=True)
    # 3.11 has no eager start, so take the first step off the loop's queue and run it here.
    task = asyncio.Task(coroutine, loop=loop)
    if ready := getattr(loop, "_ready", None):
        outer = asyncio.current_task()
        if outer is not None:
            asyncio._leave_task(loop, outer)
        try:
            ready.pop()._run()
        finally:
            if outer is not None:
                asyncio._enter_task(loop, outer)
    return task
