"""Records the talk's own small programs on the page, where there are a DOM and frames to see."""

import asyncio
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

import js
from microtick import import_js, listen, loop
from pyodide.ffi import create_proxy, to_js

from ..browser import block, sleep
from ..lab.recorder import Event, Recording, with_ready

_LONGEST_S = 4


@dataclass(frozen=True)
class Program:
    """It may use the element `label`, `work(ms)`, `sleep(ms)`, `queueTask`, `port` and `send()`."""

    python: str
    javascript: str

    def source(self, language: str) -> str:
        return dedent(self.python if language == "python" else self.javascript).strip("\n")


class PythonRun:
    """A recording on the page, which goes on until `stop()`."""

    def __init__(self, source: str, names: Mapping[str, object]) -> None:
        self._events: list[Event] = []
        self._listening = ExitStack()
        own = {
            "listen": lambda *how: self._listening.callback(listen(*how)),
            "sleep": sleep,
            "work": self._work,
        }
        self._recording = Recording(source, self._events.append, names=own | dict(names), held=True)

    def _work(self, ms: float) -> None:
        self._recording.note("busy", ms=ms)
        block(ms)

    def note(self, type: str, text: str) -> None:
        self._recording.note(type, text=text)

    def is_idle(self) -> bool:
        return self._recording.is_idle

    def stop(self) -> list[Event]:
        self._recording.stop()
        self._listening.close()
        return self._events


class JavaScriptRun:
    def __init__(self, module: Any, source: str, names: Mapping[str, object]) -> None:
        self._run = module.start(source, to_js(names))
        loop.queue_task(self._run.run)  # a task of its own, as Python's gets
        self.note = self._run.note
        self.is_idle = self._run.isIdle

    def stop(self) -> list[Event]:
        return with_ready(json.loads(self._run.stop()))


async def starter(
    language: str,
) -> Callable[[str, Mapping[str, object]], PythonRun | JavaScriptRun]:
    if language == "python":
        return PythonRun
    module = await import_js("./js/on-page.js")
    return lambda source, names: JavaScriptRun(module, source, names)


async def until(is_over: Callable[[], bool]) -> None:
    """Waits in timers, and not too often, so as to take few turns between the program's."""
    async with asyncio.timeout(_LONGEST_S):
        await sleep(30)
        while not is_over():
            await sleep(30)


@contextmanager
def _fixtures(
    module: Any, note: Callable[[str, str], None]
) -> Iterator[tuple[Any, dict[str, object]]]:
    proxy, channel = create_proxy(note), js.MessageChannel.new()
    screen = module.openLabel(proxy)
    channel.port1.start()
    send = channel.port2.postMessage.bind(channel.port2, 0)
    try:
        yield screen, {"label": screen.label, "port": channel.port1, "send": send}
    finally:
        channel.port1.close()
        screen.close()
        proxy.destroy()


async def record(program: Program, language: str) -> list[Event]:
    module, start = await import_js("./js/label.js"), await starter(language)
    with _fixtures(module, lambda type, text: run.note(type, text)) as (screen, names):
        await loop.painted()  # so that the page's own frame is out of the way
        run = start(program.source(language), names)
        try:
            await until(lambda: run.is_idle() and screen.isPainted())
        finally:
            events = run.stop()
    if errors := [event["message"] for event in events if event["type"] == "error"]:
        raise ValueError(errors[0])
    return events
