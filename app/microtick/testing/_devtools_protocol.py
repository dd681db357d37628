"""What only Chromium's protocol can reach: closed shadow roots, and Playwright's own world."""

from __future__ import annotations

from typing import Any

from ._playwright import function, maybe_await


class Protocol:
    def __init__(self, session: Any, slot: str) -> None:
        self._session = session
        self._slot = slot  # where the probe is, as an expression
        self._world: int | None = None

    @classmethod
    async def open(cls, page: Any, slot: str) -> Protocol | None:
        browser = page.context.browser
        if browser is not None and browser.browser_type.name != "chromium":
            return None
        return cls(await maybe_await(page.context.new_cdp_session(page)), slot)

    async def _send(self, method: str, **parameters: object) -> Any:
        return await maybe_await(self._session.send(method, parameters))

    async def watch_closed_roots(self) -> None:
        nodes = [(await self._send("DOM.getDocument", depth=-1, pierce=True))["root"]]
        for node in nodes:
            nodes += node.get("children", []) + node.get("shadowRoots", [])
            if node.get("shadowRootType") == "closed":
                found = await self._send("DOM.resolveNode", backendNodeId=node["backendNodeId"])
                await self._send(
                    "Runtime.callFunctionOn",
                    objectId=found["object"]["objectId"],
                    functionDeclaration=f"function () {{ {self._slot}.watch(this) }}",
                )
        await self._send("DOM.disable")  # or it would describe every change from now on

    async def time_searches(self) -> None:
        worlds: list[dict[str, Any]] = []
        self._session.on("Runtime.executionContextCreated", lambda e: worlds.append(e["context"]))
        await self._send("Runtime.enable")
        top = (await self._send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        await self._send("Runtime.disable")
        for world in worlds:
            if "playwright_utility" in world["name"] and world["auxData"]["frameId"] == top:
                self._world = world["id"]
                await self._in_world(f"void ({self._slot} = {function('searches')}())")

    async def searches(self) -> list[list[float]]:
        return [] if self._world is None else await self._in_world(f"{self._slot}()") or []

    async def _in_world(self, expression: str) -> Any:
        answer = await self._send(
            "Runtime.evaluate", expression=expression, contextId=self._world, returnByValue=True
        )
        return answer["result"].get("value")

    async def close(self) -> None:
        await maybe_await(self._session.detach())
