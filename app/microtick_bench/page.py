"""What a contest needs from the page that it runs in."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import js

from microtick import loop


async def script(path: str) -> Any:
    """The exports of `microtick/<path>.js`, fetched on first use."""
    return await loop.Promise.call(js.microtickHost, "load", path)


async def settle() -> None:
    """Between samples, so that nobody pays for another's garbage or paint."""
    gc.collect()
    await loop.painted()


@contextmanager
def scratch_paragraphs(count: int) -> Iterator[list[Any]]:
    """Paragraphs that are laid out and drawn like any other, but not seen."""
    box = js.document.createElement("div")
    box.className = "scratch"
    box.ariaHidden = "true"
    js.document.body.append(box)
    try:
        yield [box.appendChild(js.document.createElement("p")) for _ in range(count)]
    finally:
        box.remove()
