"""Counts the steps of a page's own JavaScript, with V8's block coverage."""

from __future__ import annotations

from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ...loader import NAMES
from ..explaining.costs import Site
from ..explaining.source_maps import Script
from ..measuring.in_page import OWN_SCRIPTS

Send = Callable[..., Awaitable[Any]]
# The functions that have run, by their script's hash, and their first and last offset.
Sites = dict[str, dict[tuple[int, int], Site]]


def is_pyodide(url: str) -> bool:
    """Its script is a part of the interpreter. Some of it runs when a collection happens to."""
    return url.startswith("wasm:") or url.endswith(f"/{NAMES['engine']}")


@dataclass
class Steps:
    calls: Counter[Site] = field(default_factory=Counter)
    steps: Counter[Site] = field(default_factory=Counter)

    def add(self, site: Site, calls: int, steps: int) -> None:
        self.calls[site] += calls
        self.steps[site] += steps


class Coverage:
    """Of one visit. It is exact only for scripts that are compiled after `start`."""

    def __init__(self, send: Send, sites: Sites) -> None:
        """Visits share their `sites`, since the name that V8 infers for a function varies."""
        self._send, self._sites = send, sites
        self._parsed: dict[str, dict[str, Any]] = {}  # the page's own scripts, by id
        self._may_be_optimized: list[str] = []
        self._scripts: dict[str, Script] = {}

    def on_script(self, script: dict[str, Any]) -> None:
        """A script without an address is the page's if one of the page's has evaluated it."""
        callers = script.get("stackTrace", {}).get("callFrames", [])
        has_an_owner = script["url"] or any(call["scriptId"] in self._parsed for call in callers)
        in_the_pages_world = script.get("executionContextAuxData", {}).get("isDefault")
        is_counted = not (script["url"].startswith(OWN_SCRIPTS) or is_pyodide(script["url"]))
        if has_an_owner and in_the_pages_world and is_counted:
            self._parsed[script["scriptId"]] = script
            self._may_be_optimized.append(script["scriptId"])

    async def start(self) -> None:
        # A script from the cache comes with its compiled code, which has no counters for blocks.
        await self._send("Network.enable")
        await self._send("Network.setCacheDisabled", cacheDisabled=True)
        await self._send("Debugger.enable")
        await self._send("Debugger.setSkipAllPauses", skip=True)
        await self._send("Profiler.enable")
        await self._send("Profiler.startPreciseCoverage", callCount=True, detailed=True)

    async def stop_optimizing(self) -> None:
        """V8 leaves a function out of its coverage if it ran only optimized, and without a branch.

        That lost a fifth of a real library's steps, and React's components. But V8 optimizes no
        function in which it has looked for breakpoints.
        """
        from playwright.sync_api import Error

        while self._may_be_optimized:
            start = {"scriptId": self._may_be_optimized.pop(), "lineNumber": 0}
            with suppress(Error):  # the script has been collected
                await self._send("Debugger.getPossibleBreakpoints", start=start)

    async def stop(self) -> None:
        await self._send("Profiler.stopPreciseCoverage")

    async def reset(self) -> None:
        await self._send("Profiler.takePreciseCoverage")

    async def take(self) -> Steps:
        """Since the last reset."""
        taken = Steps()
        for script in (await self._send("Profiler.takePreciseCoverage"))["result"]:
            if script["scriptId"] in self._parsed:
                for function in script["functions"]:
                    if steps := sum(block["count"] for block in function["ranges"]):
                        site = await self._site_of(script["scriptId"], function)
                        taken.add(site, function["ranges"][0]["count"], steps)
        return taken

    async def _script(self, id: str) -> Script:
        if id not in self._scripts:
            about = self._parsed[id]
            text = (await self._send("Debugger.getScriptSource", scriptId=id))["scriptSource"]
            self._scripts[id] = Script(
                about["url"], text, about["sourceMapURL"], about["startLine"]
            )
        return self._scripts[id]

    def _functions(self, id: str) -> dict[tuple[int, int], Site]:
        return self._sites.setdefault(self._parsed[id]["hash"], {})

    async def _site_of(self, id: str, function: dict[str, Any]) -> Site:
        script, known = await self._script(id), self._functions(id)
        start, end = (function["ranges"][0][key] for key in ("startOffset", "endOffset"))
        if (start, end) not in known:
            known[start, end] = script.function_at(start, function["functionName"], end - start)
        if not function["isBlockCoverage"]:
            raise RuntimeError(
                f"Chromium has not counted the blocks of {known[start, end]}. If a service worker "
                'serves that script, pass service_workers="block" to the context.'
            )
        return known[start, end]

    def line_at(self, id: object, line: int, column: int) -> Site | None:
        """With its function's name, if it is in a script of the page's that has run."""
        if (script := self._scripts.get(str(id))) is None:
            return None
        about, functions = self._parsed[str(id)], self._functions(str(id))
        line -= about["startLine"]
        column -= about["startColumn"] if line == 0 else 0
        offset = script.line_starts[line] + column
        around = [span for span in functions if span[0] <= offset < span[1]]
        name = functions[max(around)].name if around else ""
        return script.site("", line, column)._replace(name=name)
