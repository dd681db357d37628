"""Puts in_page/probe.js in a page, waits for the page to settle, and brings back its record."""

from __future__ import annotations

import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from ..browser.playwright_calls import call_within, error_text, maybe_await
from .devtools_protocol import Protocol
from .in_page import IN_PAGE, script
from .record import NAVIGATED, Record

_numbers = count()
_ENDLESS_REQUESTS = ("eventsource", "websocket", "media")
_SLACK_MS = 2000  # for a call's way to the page and back
_LEAST_TIMEOUT_MS = 10_000  # for calls that only a frozen page fails to answer
_FAKE_CLOCK = (
    "The page's clock is not the browser's, as after page.clock.install(), so it cannot be timed."
)
_STOP = """(run) => {
  const probe = SLOT?.probe;
  if (!probe) return null;
  SLOT.probe = null;
  return JSON.stringify({ ...probe.stop(run), causes: [], python: [], ...probe.stopPython?.() });
}"""
# A probe that is still there is one that a set-up's navigation has started.
_MAKE = "SLOT.probe?.stop(0), SLOT.probe = SLOT.make()"


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and value == value


@dataclass(frozen=True)
class Conditions:
    timeout_ms: float
    cpu_slowdown: float
    # Without these, a sample costs less.
    needs_wall_clock: bool = True
    needs_cpu_time: bool = True

    def __post_init__(self) -> None:
        if not (is_number(self.timeout_ms) and self.timeout_ms > 0):
            raise ValueError(f"timeout_ms must be a number above 0, not {self.timeout_ms!r}")
        if not (is_number(self.cpu_slowdown) and 1 <= self.cpu_slowdown <= 100):
            raise ValueError(f"cpu_slowdown must be from 1 to 100, not {self.cpu_slowdown!r}")


class Probe:
    """Takes records of one page, one after the other, until it is closed."""

    def __init__(self, page: Any, conditions: Conditions) -> None:
        self._page = page
        self._conditions = conditions
        self._patience_ms = max(conditions.timeout_ms, _LEAST_TIMEOUT_MS)
        self._name = f"microtick.probe.{next(_numbers)}"
        self._slot = f'globalThis[Symbol.for("{self._name}")]'
        self._protocol: Protocol | None = None
        self._is_profiling = self._has_crashed = False
        self._requests: set[Any] = set()
        self._errors: list[str] = []
        self._events = {
            "request": self._requested,
            "requestfinished": self._answered,
            "requestfailed": self._answered,
            "crash": self._crashed,
            "pageerror": self._threw,
        }
        self._listening = False
        self._document = 0.0  # the timeOrigin of the one that has been prepared
        self._runs = 0

    def _requested(self, request: Any) -> None:
        if request.resource_type not in _ENDLESS_REQUESTS:
            self._requests.add(request)

    def _answered(self, request: Any) -> None:
        self._requests.discard(request)

    def _crashed(self, _: Any) -> None:
        self._has_crashed = True

    def _threw(self, error: Any) -> None:
        self._errors.append(error_text(error))

    async def _evaluate(self, source: str, ms: float = 0) -> Any:
        source = source.replace("SLOT", self._slot)
        return await call_within(ms or self._patience_ms, self._page, "evaluate", source, None)

    def _scripts(self) -> list[str]:
        heartbeat_ms = 1 if self._conditions.needs_wall_clock else 5
        make = f"() => SCRIPT({self._slot}.intercept, {self._name!r}, {heartbeat_ms})"
        return [
            script("intercept", f"{self._slot} = {{ intercept: SCRIPT }}"),
            script("probe", f"{self._slot}.make = {make}"),
        ]

    async def _open(self) -> None:
        for event, handler in self._events.items():
            self._page.on(event, handler)
        self._listening = True
        self._protocol = await Protocol.open(self._page, self._slot, self._patience_ms)
        if self._protocol is not None:
            load = f"({_MAKE}).startLoad()".replace("SLOT", self._slot)
            await self._protocol.run_in_new_documents(*self._scripts(), load)
        elif self._conditions.cpu_slowdown != 1:
            raise RuntimeError("cpu_slowdown needs Chromium.")

    async def _prepare_document(self) -> None:
        if not await self._evaluate("`${performance.now}`.includes('[native code]')"):
            raise RuntimeError(_FAKE_CLOCK)
        if self._conditions.needs_cpu_time:
            # Playwright loads a large script into each of two worlds on first use, which blocks.
            await maybe_await(self._page.locator("html").first.is_visible())
            await maybe_await(self._page.wait_for_function("true"))
        await self._evaluate("void SLOT?.probe?.stop(0)")
        for source in self._scripts():
            await self._evaluate(source)
        if self._protocol is not None and self._conditions.needs_cpu_time:
            await self._protocol.time_searches()
        self._document = await self._evaluate("performance.timeOrigin")

    async def start(self, *, explain: bool, count_writes: bool = True) -> None:
        """With `explain`, it also finds closed shadow roots, the causes of renders, and a profile.

        Counting makes a loop of DOM writes about twice as slow.
        """
        start = f"SLOT.probe.start({json.dumps(count_writes)})"

        def if_prepared() -> str:
            steps = _MAKE if explain else f"{_MAKE}, {start}"
            return f"performance.timeOrigin === {self._document} && ({steps}, true)"

        async with self._explaining_failures():
            if not self._listening:
                await self._open()
            self._requests.clear()
            self._errors.clear()
            while not await self._evaluate(if_prepared()):
                await self._prepare_document()
            if explain:
                await self._start_profilers()
                await self._evaluate(start)

    async def _start_profilers(self) -> None:
        files = {
            "causes": IN_PAGE.parents[2] / "devtools" / "causes.py",
            "profiler": IN_PAGE / "python_profiler.py",
        }
        sources = json.dumps({name: file.read_text("utf-8") for name, file in files.items()})
        await self._evaluate(script("python", f"SLOT.probe.stopPython = SCRIPT({sources})"))
        if self._protocol is not None:
            await self._protocol.watch_closed_roots()
            await self._protocol.start_profile(deoptimize=self._runs > 0)  # so never in `measure`
            self._is_profiling = True

    @asynccontextmanager
    async def _explaining_failures(self) -> AsyncIterator[None]:
        from playwright.sync_api import Error

        try:
            yield
        except BaseException as error:
            has_crashed = self._has_crashed or (
                isinstance(error, Error) and "crash" in error.message
            )
            await self.close()
            if not isinstance(error, Error | TimeoutError):
                raise
            if has_crashed or self._has_crashed:
                raise RuntimeError("The page's renderer crashed while it was measured.") from None
            if self._page.is_closed():
                raise RuntimeError("The page was closed while it was measured.") from None
            if isinstance(error, Error):
                raise RuntimeError(NAVIGATED if "navigat" in error.message else error) from None
            raise AssertionError(
                f"The page did not settle: its main thread was still blocked after "
                f"{self._conditions.timeout_ms:,.0f} ms. Is there a loop that never ends?"
            ) from None

    async def finish(self, *, must_settle: bool = True) -> Record:
        async with self._explaining_failures():
            settled = await self._settle()
            run = self._runs = self._runs + 1
            if (stopped := await self._evaluate(f"({_STOP})({run})")) is None or settled is None:
                raise RuntimeError(NAVIGATED)
            raw, protocol = json.loads(stopped), self._protocol
            wanted = self._conditions.needs_wall_clock and not raw["isLoad"]
            searches = await protocol.searches() if protocol and wanted else []
            record = Record(f"{self._name} {run}", raw, searches, self._conditions.cpu_slowdown)
            if protocol and self._is_profiling:
                record.profile, self._is_profiling = await protocol.stop_profile(), False
        if self._errors:  # work that stops half-way would pass for fast
            raise AssertionError(
                f"The page had an uncaught error while it was measured.\n\n{self._errors[0]}"
            )
        if must_settle and not settled:
            reasons = [f"is waiting for {request.url}" for request in self._requests]
            raise AssertionError(
                f"The page did not settle in {self._conditions.timeout_ms:,.0f} ms: it "
                f"{', and '.join(reasons[:3]) or record.why_unsettled()}. Stop that for the test, "
                "or pass a larger timeout_ms."
            )
        return record

    async def _settle(self) -> bool | None:
        timeout_ms = self._conditions.timeout_ms
        deadline = time.monotonic() + timeout_ms / 1000
        while True:
            waiting = set(self._requests)
            left_ms = max(0, deadline - time.monotonic()) * 1000
            settled: bool | None = await self._evaluate(
                f"SLOT?.probe?.settle({timeout_ms})", ms=left_ms + _SLACK_MS
            )
            if not settled or not (waiting or self._requests):
                return settled

    async def close(self) -> None:
        """Leave the page as it was found, unless it is frozen or gone."""
        from playwright.sync_api import Error

        if not self._listening:
            return
        self._listening = False
        with suppress(Error, TimeoutError):  # a frozen page would not answer the protocol either
            with suppress(Error):  # its document may have gone
                await self._evaluate("true", ms=_SLACK_MS)
                await self._evaluate(f"({_STOP})(0), void delete SLOT")
            if self._protocol is not None and not self._has_crashed:
                await self._protocol.close()
        for event, handler in self._events.items():
            self._page.remove_listener(event, handler)
