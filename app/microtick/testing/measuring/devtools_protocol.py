"""What only Chromium's protocol can do: profile, and reach what a script cannot."""

from __future__ import annotations

from typing import Any

from ..browser.playwright_calls import call_within, maybe_await
from .in_page import script

_DEPTH = 40  # levels of the DOM in one answer. The protocol cannot send about 150 or more


class Protocol:
    def __init__(self, session: Any, slot: str, timeout_ms: float) -> None:
        self._session = session
        self._slot = slot  # where the probe is, as an expression
        self._timeout_ms = timeout_ms
        self._world: int | None = None

    @classmethod
    async def open(cls, page: Any, slot: str, timeout_ms: float) -> Protocol | None:
        browser = page.context.browser
        if browser is not None and browser.browser_type.name != "chromium":
            return None
        return cls(await maybe_await(page.context.new_cdp_session(page)), slot, timeout_ms)

    async def _send(self, method: str, **parameters: object) -> Any:
        return await call_within(self._timeout_ms, self._session, "send", method, parameters)

    async def run_in_new_documents(self, *sources: str) -> None:
        """In the top frame only."""
        await self._send("Page.enable")
        for source in sources:
            guarded = f"if (window === top) {source}"
            await self._send("Page.addScriptToEvaluateOnNewDocument", source=guarded)

    async def start_profile(self, *, deoptimize: bool) -> None:
        """The profiler gives a loop that V8 has optimized earlier to its function's caller."""
        await self._send("Profiler.enable")
        if deoptimize:  # a side effect of coverage
            await self._send("Profiler.startPreciseCoverage")
            await self._send("Profiler.stopPreciseCoverage")
        await self._send("Profiler.start")

    async def stop_profile(self) -> dict[str, Any]:
        profile: dict[str, Any] = (await self._send("Profiler.stop"))["profile"]
        return profile

    async def watch_closed_roots(self) -> None:
        nodes = [(await self._send("DOM.getDocument", depth=_DEPTH, pierce=True))["root"]]
        for node in nodes:
            if node.get("childNodeCount") and "children" not in node:
                below = {"backendNodeId": node["backendNodeId"], "depth": _DEPTH, "pierce": True}
                node |= (await self._send("DOM.describeNode", **below))["node"]
            nodes += node.get("children", []) + node.get("shadowRoots", [])
            if node.get("shadowRootType") == "closed":
                found = await self._send("DOM.resolveNode", backendNodeId=node["backendNodeId"])
                await self._send(
                    "Runtime.callFunctionOn",
                    objectId=found["object"]["objectId"],
                    functionDeclaration=f"function () {{ {self._slot}.probe.watch(this) }}",
                )
        await self._send("DOM.disable")  # or it would describe every change from now on

    async def time_searches(self) -> None:
        worlds: list[dict[str, Any]] = []

        def on_world(event: dict[str, Any]) -> None:
            worlds.append(event["context"])

        self._session.on("Runtime.executionContextCreated", on_world)
        await self._send("Runtime.enable")
        top = (await self._send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        await self._send("Runtime.disable")
        self._session.remove_listener("Runtime.executionContextCreated", on_world)
        for world in worlds:
            if "playwright_utility" in world["name"] and world["auxData"]["frameId"] == top:
                self._world = world["id"]
                await self._in_world(script("searches", f"{self._slot} = SCRIPT()"))

    async def searches(self) -> list[list[float]]:
        return await self._in_world(f"{self._slot}.take()") or []

    async def _in_world(self, expression: str) -> Any:
        """None if that world has gone with its document."""
        from playwright.sync_api import Error

        if self._world is None:
            return None
        try:
            answer = await self._send(
                "Runtime.evaluate", expression=expression, contextId=self._world, returnByValue=True
            )
        except Error:
            return None
        return answer["result"].get("value")

    async def close(self) -> None:
        """This also undoes all that was asked of the page."""
        await self._in_world(f"{self._slot}.stop()")
        await call_within(self._timeout_ms, self._session, "detach")
