"""The page around the chapters: shows each on demand, keeps the place in the URL, and prints."""

from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy

from microtick import Effect, View, flush, html, listen, loop, mount

from ..contests.page import script
from . import chapters, kept
from .deck import frame, place, speaker
from .deck.keys import Keys
from .experiments import explain
from .steps import Step, presented
from .widgets import prose

_opened: set[str] = set()
_after_printing: list[Callable[[], object]] = []


def _step(chapter: str, step: Step) -> View:
    id = f"step-{chapter}-{step.name}"

    def current() -> bool:
        return place.shown.value is not None and place.shown.value.step is step

    lead = html(t'<p class="lead">{prose(step.lead)}</p>') if step.lead else None
    return html(t"""
        <div id={id} class={["step", step.kind, {"current": current}]} role="group"
            aria-labelledby="{id}-title"><h3
                id="{id}-title">{prose(step.title)}</h3>{lead}{step.body()}</div>""")


def _steps(name: str) -> list[View]:
    return [_step(name, step) for step in chapters.load(name).STEPS]


def first_views() -> dict[str, object]:
    """What the build puts in the page: the menu, and each chapter."""
    return {"menu": frame.menu()} | {name: _steps(name) for name in chapters.TITLES}


def _open(name: str) -> None:
    if name in _opened:
        return
    _opened.add(name)
    body = f"#{name} > .body"
    try:
        mount(body, lambda: _steps(name))
    except Exception as error:  # one broken chapter must not take the others with it
        mount(body, html(t'<p class="error" role="alert">{explain(error)}</p>'))


def _arrive(name: str, _: str) -> None:
    _open(name)
    if not presented.peek() and js.location.hash[1:].split("/")[0] != name:
        js.history.replaceState(None, "", f"#{name}")


def _scrolled_to(name: str) -> None:
    if not presented.peek() and not _after_printing:
        place.chapter.value = name


def _lay_out_handout(_: object) -> None:
    """Every step on a page of its own, with each picture at its end."""
    if _after_printing:
        return
    classes = js.document.documentElement.classList
    for name in chapters.TITLES:
        _open(name)
    _after_printing.append(lambda: classes.toggle("staged", presented.peek()))
    _after_printing.extend(picture.finish() for picture in place.pictures())
    classes.add("staged")
    flush()
    for animation in js.document.getAnimations():
        animation.finish()


def _end_printing(_: object) -> None:
    while _after_printing:
        _after_printing.pop()()


def _mark_chapter() -> None:
    for name in chapters.TITLES:
        js.document.getElementById(name).classList.toggle("current", name == place.chapter.value)


async def start() -> None:
    loading = loop.spawn(script("talk/js/page"))
    kept.read_all()
    _open("headline")  # always, since `microtick.run` writes to its paragraphs
    place.chapter.subscribe(_arrive)
    mount("#menu", frame.menu)
    mount("#around", lambda: frame.around(js.document.documentElement))
    Effect(_mark_chapter)
    place.follow_url(scroll=False)  # the browser has, and the visitor may have read on
    listen("window", "hashchange", place.follow_url)
    listen("window", "beforeprint", _lay_out_handout)
    listen("window", "afterprint", _end_printing)

    page: Any = await loading
    keys = Keys(page)
    keys.start()
    speaker.connect(page, keys.from_speaker)
    page.beat()
    for pressed in js.document.querySelectorAll("main [aria-busy]"):  # see js/early.js
        _open(pressed.closest("main > section").id)
    page.watchChapters(create_proxy(_open), create_proxy(_scrolled_to))
