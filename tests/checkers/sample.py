"""Uses each public name, for mypy and Pyright. It is never run.

A line with `type: ignore` is a mistake that both must find, or they report the comment.
"""

# pyright: reportUnnecessaryTypeIgnoreComment=true

from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from typing import Any, assert_type

import js
from microtick import (
    Computed,
    Context,
    CycleError,
    Effect,
    Readable,
    Resource,
    Scope,
    Signal,
    View,
    bind,
    boundary,
    debounced,
    display,
    download,
    each,
    flush,
    html,
    import_js,
    listen,
    loop,
    mount,
    on_cleanup,
    raw,
    router,
    selector,
    stored,
    testing,
    throttled,
    untracked,
    windowed,
    workers,
)
from playwright import async_api, sync_api
from pyodide.ffi import to_js
from pyodide.http import pyfetch

count = Signal(0)


async def load(page: int = 0) -> list[str]:
    return [str(page)]


def row(item: Readable[str]) -> View:
    return html(t"<li>{item}</li>")


def number_row(item: Readable[int]) -> View:
    return html(t"<li>{item}</li>")


def signals() -> None:
    assert_type(count.value, int)
    count.value = "text"  # type: ignore[assignment]
    count.update(lambda n: n + 1)
    half = Computed(lambda: count.value / 2)
    assert_type(half.value, float)
    half.value = 1  # type: ignore[misc]
    with Scope() as scope, untracked():
        Effect(lambda: print(half.value)).dispose()
    assert_type(scope, Scope)
    assert_type(selector(count)(1), bool)
    assert_type(stored("size", 14), Signal[int])
    assert_type(throttled(Signal(1), ms=250), Readable[int])
    assert_type(debounced(lambda: "a"), Readable[str])
    assert_type(display(object()), View)
    assert_type(router.query_param("rate", 5), Signal[int])
    try:
        flush()
    except CycleError as error:
        assert_type(error, CycleError)


async def resources() -> None:
    names = Resource(load, count)
    assert_type(names.value, list[str] | None)
    assert_type(names.error, Exception | None)
    assert_type(await Resource(load, initial=["first"]), list[str])
    each(Resource(load), row)
    each(names, row, key=lambda name: name.upper())
    windowed(Resource(load), row)
    windowed(Resource(load), row, estimated_height=80)
    names.set(["mine"])
    names.set(1)  # type: ignore[arg-type]
    on_cleanup(names.dispose)
    windowed(names, row, row_height=20, follow=True, position=Signal(0))
    each(names, number_row)  # type: ignore[misc]
    windowed(names, number_row)  # type: ignore[misc]


def views() -> None:
    assert_type(html(t"<p>{count} {raw('<hr>')}</p>"), View)
    html("<p>")  # type: ignore[arg-type]
    assert_type(mount("#app", each(Signal(["a"]), row)), Scope)
    each(range(3), number_row)
    bind("#count", count, render=lambda n: n + 1).dispose()
    theme = Context("light")
    assert_type(theme.get(), str)
    assert_type(theme.provide("dark", theme.get), View)
    assert_type(boundary(theme.get, lambda error, retry: error.args), View)
    assert_type(listen(js.window, "resize", flush), Callable[[], None])
    download("notes.txt", "text")


def routing() -> None:
    assert_type(router.routes({"/": lambda: "home"}), View)
    assert_type(router.location.value, router.Location)
    assert_type(router.location.value.query, Mapping[str, str])
    assert_type(router.is_active("/"), bool)
    router.navigate("/", replace=True)
    router.navigate(1)  # type: ignore[arg-type]


async def scheduling() -> None:
    assert_type(loop.queue_microtask(flush), loop.Handle)
    assert_type(loop.queue_task(flush), loop.Handle)
    assert_type(loop.request_frame(flush), loop.Handle)
    assert_type(loop.set_timeout(flush, 10), loop.Handle)
    loop.set_interval(flush, 10).cancel()
    loop.set_timeout(10, flush)  # type: ignore[arg-type]
    assert_type(await loop.next_task(), None)
    assert_type(await loop.painted(), None)
    assert_type(loop.sliced(["a"]), AsyncIterator[Sequence[str]])
    assert_type(loop.spawn(load()), loop.Promise[list[str]])
    assert_type(await loop.Promise.resolve(load()), list[str])


def numbers(end: int) -> Iterator[int]:
    yield from range(end)


async def threads() -> None:
    assert_type(await workers.run(load, 1), list[str])
    async for number in workers.Worker().stream(numbers, 3):
        assert_type(number, int)


async def the_browser() -> None:
    assert_type(await import_js("chart.js/auto"), Any)
    js.console.log(to_js([1]))
    response = await pyfetch("/api", method="POST")
    assert_type(response.status, int)
    assert_type(await response.text(), str)
    print(response.status_code)  # type: ignore[attr-defined]


async def timing(page: sync_api.Page, async_page: async_api.Page) -> None:
    with testing.measure(page) as measured:
        assert_type(measured, testing.Measurement)
    assert_type(measured.renders, int)
    assert_type(testing.repeat(page, lambda p: p.click("a")), testing.Repetition)
    assert_type(await testing.repeat(async_page, lambda p: p.click("a")), testing.Repetition)
    assert_type(testing.count_work(page, "/", lambda p: p.click("a")), testing.Work)
    assert_type(await testing.count_work(async_page, "/", lambda p: p.click("a")), testing.Work)
    assert_type(testing.compare(page, old=flush, new=flush), testing.Comparison)
    assert_type(testing.compare_pages(print, old=page, new=page), testing.Comparison)
