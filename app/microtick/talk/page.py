"""The page around the chapters: loads each on demand, and keeps the place in the URL."""

from typing import Any

import js
from pyodide.ffi import create_proxy

from microtick import View, html, loop, mount

from ..contests.page import script
from . import chapters, presenting
from .browser import listen
from .experiments import explain
from .presenting import current, presented

_opened: set[str] = set()


def _open(name: str) -> None:
    if name in _opened:
        return
    _opened.add(name)
    body = f"#{name} > .body"
    try:
        mount(body, chapters.load(name).view)
    except Exception as error:  # one broken chapter must not take the others with it
        mount(body, html(t'<p class="error" role="alert">{explain(error)}</p>'))


def _named_in_url() -> str | None:
    name = js.location.hash[1:].split("/")[0]
    return name if name in chapters.TITLES else None


def _follow_url(_: object = None) -> None:
    if name := _named_in_url():
        presenting.go_to(name)


def _arrive(name: str, _: str) -> None:
    _open(name)
    if _named_in_url() != name:
        js.history.replaceState(None, "", f"#{name}")


def _scrolled_to(name: str) -> None:
    if not presented.peek():
        current.value = name


def _navigation() -> View:
    def link(name: str, title: str) -> View:
        def here() -> str | None:
            return "true" if current.value == name else None

        return html(t'<a href="#{name}" title={title} aria-current={here}>{name}</a>')

    return html(t"""
        <nav aria-label="Chapters">{[link(*chapter) for chapter in chapters.TITLES.items()]}</nav>
        {presenting.toolbar()}""")


async def _watch() -> None:
    page: Any = await script("talk/js/page")
    page.beat()
    page.watchChapters(create_proxy(_open), create_proxy(_scrolled_to))


def start() -> None:
    js.history.scrollRestoration = "manual"
    _open("headline")  # always, since `microtick.run` writes to its paragraphs
    current.subscribe(_arrive)
    mount("#menu", _navigation)
    mount("#notes", presenting.notes)
    presenting.start()
    _follow_url()
    listen(js.window, "hashchange", _follow_url)
    loop.spawn(_watch())
