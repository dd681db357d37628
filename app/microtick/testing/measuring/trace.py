"""Records Chromium's trace, which has the CPU time of each task."""

from __future__ import annotations

import asyncio
import json
import time
from typing import Any
from weakref import WeakKeyDictionary

from ..browser.playwright_calls import call_within, maybe_await, pause

Event = dict[str, Any]

_CATEGORIES = [
    *("devtools.timeline", "disabled-by-default-devtools.timeline"),
    *("devtools", "blink.user_timing"),
]
_STACKS = "disabled-by-default-devtools.timeline.stack"  # which costs the page time
_TIMEOUT_MS = 60_000


class Trace:
    """The events of a whole browser from `start` to `stop`, or else the `problem`."""

    def __init__(self, page: Any, *, with_stacks: bool = False) -> None:
        self.with_stacks = with_stacks
        self.events: list[Event] = []
        self.problem = ""
        self._page = page
        self._recorder: _Recorder | None = None

    async def start(self) -> None:
        browser = self._page.context.browser
        if browser is not None and browser.browser_type.name != "chromium":
            self.problem = (
                f"only Chromium reports CPU time, and this is {browser.browser_type.name}"
            )
            return
        self._recorder = _recorders.setdefault(browser or self._page, _Recorder())
        await self._recorder.add(self, self._page)

    async def stop(self) -> None:
        recorder, self._recorder = self._recorder, None
        if recorder is not None:
            await recorder.remove(self, self._page)


class _Recorder:
    """A browser allows one trace at a time, so measurements that overlap share it."""

    def __init__(self) -> None:
        self._traces: list[Trace] = []
        self._session: Any = None
        self._lock = asyncio.Lock()

    async def add(self, trace: Trace, page: Any) -> None:
        async with self._lock:
            self._traces.append(trace)
            if self._session is None:
                await self._begin(page)

    async def remove(self, trace: Trace, page: Any) -> None:
        async with self._lock:
            try:
                if self._session is not None:
                    await self._end()
            finally:
                self._traces.remove(trace)
            if self._traces:
                await self._begin(page)

    def _fail(self, problem: str) -> None:
        for trace in self._traces:
            trace.problem = problem

    async def _begin(self, page: Any) -> None:
        from playwright.sync_api import Error

        browser = page.context.browser
        session = await maybe_await(
            browser.new_browser_cdp_session() if browser else page.context.new_cdp_session(page)
        )
        stacks = [_STACKS] * any(trace.with_stacks for trace in self._traces)
        config = {"includedCategories": _CATEGORIES + stacks, "excludedCategories": ["*"]}
        try:
            settings = {"transferMode": "ReturnAsStream", "traceConfig": config}
            await call_within(_TIMEOUT_MS, session, "send", "Tracing.start", settings)
        except Error as error:
            self._fail(f"Chromium allows one trace at a time, and refused ours ({error.message})")
            await maybe_await(session.detach())
        else:
            self._session = session

    async def _end(self) -> None:
        from playwright.sync_api import Error

        session, self._session = self._session, None
        try:
            events = await _collect(session)
        except (Error, TimeoutError) as error:
            self._fail(f"Chromium did not hand over its trace ({str(error) or 'no answer'})")
        else:
            for trace in self._traces:
                trace.events += events


async def _collect(session: Any) -> list[Event]:
    ended: list[Event] = []
    session.on("Tracing.tracingComplete", lambda how: ended.append(how))
    deadline = time.monotonic() + _TIMEOUT_MS / 1000
    try:
        await call_within(_TIMEOUT_MS, session, "send", "Tracing.end", None)
        while not ended:
            if time.monotonic() > deadline:
                raise TimeoutError
            await pause(session, 5)
        if ended[0]["dataLossOccurred"]:
            raise TimeoutError("it was too long for the buffer: measure less at a time")
        parts: list[Event] = []
        while not (parts and parts[-1]["eof"]):
            stream = {"handle": ended[0]["stream"], "size": 2**22}
            parts.append(await call_within(_TIMEOUT_MS, session, "send", "IO.read", stream))
    finally:
        await call_within(_TIMEOUT_MS, session, "detach")
    events: list[Event] = json.loads("".join(part["data"] for part in parts))["traceEvents"]
    return events


_recorders: WeakKeyDictionary[Any, _Recorder] = WeakKeyDictionary()
