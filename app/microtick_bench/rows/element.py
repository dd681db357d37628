"""A call and an attribute read through a ref's element, against Pyodide's own proxy of it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import js
from microtick import html, mount
from microtick.timing import Summary, now, own_copy, take_turns

from ..checks import check
from ..page import settle

CALL, READ = "getAttribute", "value"
OURS, PLAIN = "a ref's element", "Pyodide's proxy"


def _call(element: Any, count: int) -> None:
    for _ in range(count):
        element.getAttribute("title")


def _read(element: Any, count: int) -> None:
    for _ in range(count):
        _ = element.value


async def _timed(use: Callable[..., None], element: Any, count: int) -> float:
    start = now()
    use(element, count)
    return now() - start


async def through_a_ref(samples: int, count: int) -> dict[str, Summary]:
    """The time of `count` uses, under names such as "value, a ref's element"."""
    found: list[Any] = []
    mounted = mount("#element", html(t'<input title="a" value="b" ref={found.append}>'))
    elements = {OURS: found[0], PLAIN: js.document.querySelector("#element input")}
    for name, element in elements.items():
        check(name, [element.getAttribute("title"), element.value], ["a", "b"])
    contestants = {
        f"{what}, {name}": partial(_timed, own_copy(use), element, count)
        for what, use in ((CALL, _call), (READ, _read))
        for name, element in elements.items()
    }
    times = await take_turns(contestants, samples=samples, between=settle)
    mounted.dispose()
    return times
