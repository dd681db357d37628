"""What a benchmark needs from the page that it runs in."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import js
from microtick import import_js, loop


def script(path: str) -> loop.Promise[Any]:
    """The exports of this package's `<path>.js`, which the page's app lists in `js_modules`."""
    return import_js(f"../microtick_bench/{path}.js")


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
