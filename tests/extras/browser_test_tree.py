"""Context, boundary and listen."""

import asyncio

import js
import pytest
from microtick import (
    Computed,
    Context,
    Effect,
    Resource,
    Scope,
    Signal,
    boundary,
    each,
    flush,
    html,
    listen,
    loop,
    mount,
)


async def test_a_context_reaches_all_that_is_made_below_it_now_or_later(mount_point):
    theme, rows, on, seen = Context("light"), Signal([]), Signal(False), {}

    def note(where):
        seen[where] = theme.get()

    async def clicked():
        await asyncio.sleep(0)
        note("handler")

    async def load():
        await asyncio.sleep(0)
        note("resource")

    def panel():
        Effect(lambda: on.value and note("effect"))
        lazy = Computed(theme.get)
        Resource(load)
        return html(t"""<button onclick={clicked}></button>{each(rows, lambda _: note("row"))}
            {(lambda: on.value and lazy.value)} {theme.provide("inner", theme.get)}""")

    mount(mount_point, html(t"{theme.provide('dark', panel)} {theme.get}"))
    rows.value, on.value = [1], True
    mount_point.querySelector("button").click()
    while len(seen) < 4:
        await loop.next_task()
    assert set(seen.values()) == {"dark"}
    assert mount_point.textContent.split() == ["dark", "inner", "light"]
    mount(mount_point, html(t""))
    assert theme._values == {}


def fallback(error, retry):
    return html(t"<p>{type(error).__name__} <a onclick={retry}>again</a></p>")


async def fail_later(n):
    await asyncio.sleep(0)
    1 / n.value


def in_effect(n):
    Effect(lambda: 1 / n.value)


FAULTS = {
    "hole": lambda n: html(t"{(lambda: 1 / n.value)}"),
    "attribute": lambda n: html(t"<i title={(lambda: 1 / n.value)}></i>"),
    "row": lambda n: each(lambda: [n.value], lambda item: 1 / item.value),
    "key": lambda n: each(lambda: [n.value], str, key=lambda value: 1 / value),
    "effect": in_effect,
    "handler": lambda n: html(t"<b onclick={(lambda: 1 / n.value)}></b>"),
    "async handler": lambda n: html(t"<b onclick={(lambda: fail_later(n))}></b>"),
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_boundary_shows_its_fallback_and_retries(mount_point, fault):
    n, ended = Signal(1), []

    def panel():
        Effect(lambda: lambda: ended.append(True))
        return html(t"<u>fine</u>{FAULTS[fault](n)}")

    mount(mount_point, html(t"beside {boundary(panel, fallback)}"))
    n.value = 0
    if "handler" in fault:
        mount_point.querySelector("b").click()
    for _ in range(5):
        await loop.next_task()
    assert (mount_point.textContent, ended) == ("beside ZeroDivisionError again", [True])
    n.value = 1
    mount_point.querySelector("a").click()
    flush()
    assert mount_point.textContent.startswith("beside fine")


def test_an_error_in_a_fallback_goes_to_the_next_boundary(mount_point):
    mount(mount_point, boundary(lambda: boundary(lambda: 1 / 0, lambda *_: {}[1]), fallback))
    flush()
    assert mount_point.textContent == "KeyError again"


def test_listening_ends_with_its_owner_or_when_stopped(mount_point):
    received = []
    with Scope() as scope:
        listen("window", "ping", lambda event: received.append(event.detail))
    stop = listen("#app", "ping", lambda: (received.append("element"), stop()))

    def ping():
        mount_point.dispatchEvent(js.CustomEvent.new("ping", bubbles=True))

    ping()
    ping()
    scope.dispose()
    ping()
    assert received == ["element", None, None]
    with pytest.raises(ValueError, match="listen found no element that matches '#none'"):
        listen("#none", "click", print)
