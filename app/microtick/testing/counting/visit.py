"""One visit to a page: opens it with the counters on, and runs the action as often as asked."""

from __future__ import annotations

import json
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from ..browser.playwright_calls import START_TIMEOUT_MS, STARTED, call_within, maybe_await
from ..explaining.costs import Site
from ..measuring.in_page import script
from ..measuring.probe import Conditions, Probe
from ..measuring.record import add_cpu
from ..measuring.sampler import Contestant
from ..measuring.trace import Trace
from .coverage import Coverage, Sites, Steps
from .leaks import Alive, alive
from .run import Run

_IN_PAGE = Path(__file__).with_name("in_page")
_SLOT = 'globalThis[Symbol.for("microtick.counting")]'  # the loader starts no warnings if it is set
_LEAST_TIMEOUT_MS = 10_000  # for calls that only a frozen page fails to answer


class Visit:
    def __init__(self, contestant: Contestant, conditions: Conditions, sites: Sites) -> None:
        self.runs: list[Run] = []
        self.leaks: Alive | None = None  # in all the runs that `run_and_find_leaks` has made
        self.python_version: str | None = None
        self._contestant, self._page = contestant, contestant.page
        self._session: Any = None
        self._patience_ms = max(conditions.timeout_ms, _LEAST_TIMEOUT_MS)
        self._probe = Probe(self._page, conditions)
        self._coverage = Coverage(self._send, sites)
        self._has_python = self._has_dropped_a_frame = False

    @property
    def has_leaked(self) -> bool:
        return self.leaks is not None and any(self.leaks.totals.values())

    async def _send(self, method: str, **parameters: object) -> Any:
        return await call_within(self._patience_ms, self._session, "send", method, parameters)

    async def _evaluate(self, source: str) -> Any:
        return await call_within(self._patience_ms, self._page, "evaluate", source, None)

    async def _load(self, url: str, conditions: dict[str, int]) -> None:
        self._session.on("Debugger.scriptParsed", self._coverage.on_script)
        await self._coverage.start()
        await self._send("Page.enable")
        source = script("visit", f"{_SLOT} = SCRIPT({json.dumps(conditions)})", _IN_PAGE)
        await self._send("Page.addScriptToEvaluateOnNewDocument", source=source)
        await self._probe.start(explain=False, count_writes=False)
        response = await maybe_await(self._page.goto(url))
        if response is not None and response.status >= 400:
            raise RuntimeError(f"count_work cannot open {url}: the answer was {response.status}.")
        self._has_python = await self._evaluate("'microtickHost' in globalThis")
        if self._has_python:
            how = {"state": "attached", "timeout": START_TIMEOUT_MS}
            await maybe_await(self._page.wait_for_selector(STARTED, **how))
            if why := await self._evaluate("microtickHost.failure"):
                raise AssertionError(f"The app did not start.\n\n{why}")
        await self._probe.finish(must_settle=False)  # it may hold a request open for good
        self._session.on("Page.frameDetached", self._on_frame_dropped)
        self._session.on("Page.frameNavigated", self._on_frame_dropped)

    async def _python(self, method: str) -> Any:
        """Calls a method of in_page/python.js. None if the document has no Python."""
        if not self._has_python:
            return None
        if method == "start" and not await self._evaluate(f"Boolean({_SLOT}.python)"):
            source = json.dumps((_IN_PAGE / "steps.py").read_text("utf-8"))
            await self._evaluate(script("python", f"{_SLOT}.python = SCRIPT({source})", _IN_PAGE))
        return await self._evaluate(f"{_SLOT}.python?.{method}()")

    async def _run_once(self) -> None:
        await self._contestant.set_up(self._probe)
        await self._coverage.stop_optimizing()
        await self._python("start")
        await self._probe.start(explain=False)
        if self._contestant.setup or self._has_python:  # whose steps were not the action's
            await self._coverage.reset()
        await maybe_await(self._contestant.action())
        record = await self._probe.finish()
        steps = {"js_steps": await self._coverage.take()}
        if counted := await self._python("stop"):
            self.python_version, functions = json.loads(counted)
            steps["python_steps"] = Steps()
            for site, *counts in functions:
                steps["python_steps"].add(Site(*site), *counts)
        if record.hidden:
            raise AssertionError("The page was hidden, so it drew nothing and cannot be counted.")
        self.runs.append(Run(record, steps))

    async def run(self, times: int) -> None:
        for _ in range(times):
            await self._run_once()

    async def _alive(self) -> Alive:
        # Python and JavaScript can each hold the other's garbage, and a frame can outlast a round.
        for _ in range(1 + self._has_python + 2 * self._has_dropped_a_frame):
            await self._python("collect")
            await self._send("HeapProfiler.collectGarbage")
        return await alive(self._send, self._coverage, f"{_SLOT}.python?.lineThatAdded")

    async def run_and_find_leaks(self, times: int) -> None:
        """These are the visit's last runs."""
        before, document = await self._alive(), await self._evaluate("performance.timeOrigin")
        await self._coverage.reset()  # of what the collection has called
        await self.run(times)
        # Coverage keeps each document in which a script has run, that of a frame too.
        if await self._evaluate("performance.timeOrigin") != document:
            return
        if self._has_dropped_a_frame:
            await self._coverage.stop()
            before = await self._alive()
            for _ in range(times):
                await self._run_uncounted()
        self.leaks = (await self._alive()).since(before)

    async def _run_uncounted(self) -> None:
        await self._contestant.set_up(self._probe)
        await self._python("start")  # which also notes the lines that add listeners
        await self._probe.start(explain=False)
        await maybe_await(self._contestant.action())
        await self._probe.finish()
        await self._python("stop")

    def _on_frame_dropped(self, _: object) -> None:
        self._has_dropped_a_frame = True

    async def _unless_gone(self, target: Any, method: str, *arguments: object) -> None:
        from playwright.sync_api import Error

        with suppress(Error, TimeoutError):  # the failure that closed or froze it says more
            await call_within(self._patience_ms, target, method, *arguments)

    @asynccontextmanager
    async def open(self, url: str, *, seed: int, clock_speed: int) -> AsyncIterator[Visit]:
        """Afterwards the runs are complete, and the page's Web Storage is as it was."""
        await maybe_await(self._page.goto("about:blank"))  # or a URL with a hash would load nothing
        self._session = await maybe_await(self._page.context.new_cdp_session(self._page))
        trace = Trace(self._page, with_stacks=True)
        async with AsyncExitStack() as ending:
            ending.push_async_callback(self._unless_gone, self._session, "detach")
            ending.push_async_callback(self._probe.close)
            await self._load(url, {"seed": seed, "clockSpeed": clock_speed})
            end = f"{_SLOT}.end({json.dumps(await self._evaluate(f'{_SLOT}.stored'))})"
            ending.push_async_callback(self._unless_gone, self._page, "evaluate", end, None)
            await trace.start()
            ending.push_async_callback(trace.stop)
            yield self
        add_cpu([run.record for run in self.runs], trace)
        for run in self.runs:
            run.read_trace(self._coverage)
