"""Puts in_page/probe.js in a page, waits for the page to settle, and brings back its record."""

from __future__ import annotations

import json
import time
from contextlib import suppress
from itertools import count
from typing import Any

from ._devtools_protocol import Protocol
from ._playwright import IN_PAGE, evaluate_within, function, maybe_await
from ._record import Record

_numbers = count()
_ENDLESS_REQUESTS = ("eventsource", "websocket", "media")
_NAVIGATED = (
    "The page navigated while it was measured, and what was counted went with it. "
    "Navigate before the block, and measure one document."
)
_FAKE_CLOCK = (
    "The page's clock is not the browser's, as after page.clock.install(), so it cannot be timed."
)

# A built app holds no devtools, so the module's source is sent.
_RECORD_CAUSES = """(source) => {
  const python = globalThis.microtickHost?.pyodide;
  const globals = python?.toPy({ __name__: "microtick.devtools.causes" });
  try {
    SLOT.causes = python?.runPython(`${source}\\nrecord_causes()`, { globals });
  } catch {} // another version of the library
  globals?.destroy();
}"""
_STOP = """() => {
  const probe = SLOT;
  if (!probe) return null;
  delete SLOT;
  const record = { ...probe.stop(), causes: JSON.parse(probe.causes?.() ?? "[]") };
  probe.causes?.destroy();
  return JSON.stringify(record);
}"""


class Probe:
    """With `explain`, it also finds closed shadow roots and the causes of renders."""

    def __init__(self, page: Any, timeout_ms: float, *, explain: bool) -> None:
        if (
            isinstance(timeout_ms, bool)
            or not isinstance(timeout_ms, int | float)
            or not timeout_ms > 0
        ):
            raise ValueError(f"timeout_ms must be a number above 0, not {timeout_ms!r}")
        self._page = page
        self._timeout_ms = timeout_ms
        self._explain = explain
        self._slot = f'globalThis[Symbol.for("microtick.probe.{next(_numbers)}")]'
        self._protocol: Protocol | None = None
        self._requests: set[Any] = set()
        self._events = {
            "request": self._requested,
            "requestfinished": self._answered,
            "requestfailed": self._answered,
        }

    def _requested(self, request: Any) -> None:
        if request.resource_type not in _ENDLESS_REQUESTS:
            self._requests.add(request)

    def _answered(self, request: Any) -> None:
        self._requests.discard(request)

    async def _evaluate(self, script: str, argument: object = None) -> Any:
        return await maybe_await(self._page.evaluate(script.replace("SLOT", self._slot), argument))

    async def _wait_for(self, script: str, timeout_ms: float) -> Any:
        return await evaluate_within(self._page, script.replace("SLOT", self._slot), timeout_ms)

    async def start(self, *, count_writes: bool = True) -> None:
        """Counting makes a loop of DOM writes about twice as slow."""
        # Playwright loads a large script into each of two worlds on first use, which blocks.
        await maybe_await(self._page.locator("html").first.is_visible())
        await maybe_await(self._page.wait_for_function("true"))
        if not await self._wait_for(
            "`${performance.now}`.includes('[native code]')", self._timeout_ms
        ):
            raise RuntimeError(_FAKE_CLOCK)
        self._protocol = await Protocol.open(self._page, self._slot)
        if self._protocol:
            await self._protocol.time_searches()
        await self._evaluate(f"() => {{ SLOT = {function('probe')}({function('intercept')}) }}")
        if self._explain:
            if self._protocol:
                await self._protocol.watch_closed_roots()
            causes = IN_PAGE.parent.parent / "devtools" / "causes.py"
            await self._evaluate(_RECORD_CAUSES, causes.read_text("utf-8"))
        for event, handler in self._events.items():
            self._page.on(event, handler)
        await self._evaluate("(count) => SLOT.start(count)", count_writes)

    async def finish(self) -> Record:
        from playwright.sync_api import Error

        try:
            settled = await self._settle()
        except TimeoutError:
            self._stop_listening()
            raise AssertionError(
                f"The page did not settle: its main thread was still blocked after "
                f"{self._timeout_ms:,.0f} ms. Is there a loop that never ends?"
            ) from None
        except Error:
            if self._page.is_closed():
                raise RuntimeError("The page was closed while it was measured.") from None
            settled = None  # its document is gone
        record = await self._stop()
        if settled is None or record is None:
            raise RuntimeError(_NAVIGATED)
        if not settled:
            reasons = [f"is waiting for {request.url}" for request in self._requests]
            raise AssertionError(
                f"The page did not settle in {self._timeout_ms:,.0f} ms: it "
                f"{', and '.join(reasons[:3]) or record.why_unsettled()}. Stop that for the test, "
                "or give measure() a larger timeout_ms."
            )
        return record

    async def _settle(self) -> bool | None:
        deadline = time.monotonic() + self._timeout_ms / 1000
        while True:
            waiting = set(self._requests)
            left_ms = max(0, deadline - time.monotonic()) * 1000
            settled: bool | None = await self._wait_for(
                f"SLOT?.settle({self._timeout_ms})", left_ms + 2000
            )
            if not settled or not (waiting or self._requests):
                return settled

    def _stop_listening(self) -> None:
        for event, handler in self._events.items():
            self._page.remove_listener(event, handler)

    async def _stop(self) -> Record | None:
        from playwright.sync_api import Error

        self._stop_listening()
        record = None
        with suppress(Error):
            if stopped := await self._evaluate(_STOP):
                searches = await self._protocol.searches() if self._protocol else []
                record = Record(json.loads(stopped), searches)
        if self._protocol:
            with suppress(Error):
                await self._protocol.close()
        return record

    async def abandon(self) -> None:
        """Leave the page as it was found, unless it is frozen or gone."""
        from playwright.sync_api import Error

        try:
            await self._wait_for("true", 1000)
        except (Error, TimeoutError):
            self._stop_listening()
        else:
            await self._stop()
