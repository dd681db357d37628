"""The few things that the talk needs from the browser, and the library does not offer."""

from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy

from microtick import loop

from ..timing import now


def listen(
    target: Any, event: str, fn: Callable[[Any], object], *, capture: bool = False
) -> Callable[[], None]:
    """Listen outside any template, on the window for one. Returns a function that stops it."""
    proxy = create_proxy(fn)
    target.addEventListener(event, proxy, capture)

    def stop() -> None:
        target.removeEventListener(event, proxy, capture)
        proxy.destroy()

    return stop


def sleep(ms: float) -> loop.Promise[None]:
    return loop.Promise(lambda resolve, _: loop.set_timeout(resolve, ms))


def download(name: str, text: str) -> None:
    link = js.document.createElement("a")
    link.href = url = js.URL.createObjectURL(js.Blob.new(js.Array.of(text)))
    link.download = name
    link.click()
    loop.set_timeout(lambda: js.URL.revokeObjectURL(url), 60_000)


def block(ms: float) -> None:
    """Hold the thread. `time.sleep` would not do: where there is stack switching, it may yield."""
    end = now() + ms
    while now() < end:
        pass
