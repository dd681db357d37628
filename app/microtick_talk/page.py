"""The page around the chapters: shows each on demand, keeps the place in the URL, and prints."""

from collections.abc import Callable
from typing import Any

import js
from microtick import Effect, View, flush, html, import_js, listen, mount
from pyodide.ffi import create_proxy

from . import contents, kept
from .deck import frame, place, speaker
from .deck.keys import Keys
from .experiments import explain, run_as_json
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
    return [_step(name, step) for step in contents.load(name).STEPS]


def _section(name: str, title: str) -> View:
    return html(t"""
        <section id={name} aria-labelledby="{name}-title">
            <h2 id="{name}-title">{title}</h2><div class="body"></div></section>""")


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
    for name in contents.TITLES:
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
    for name in contents.TITLES:
        js.document.getElementById(name).classList.toggle("current", name == place.chapter.value)


async def start() -> None:
    loading = import_js("./js/page.js")
    kept.read_all()
    if not js.document.querySelector("main > section"):  # else it is prerendered
        mount("main", lambda: [_section(*pair) for pair in contents.TITLES.items()])
        for name in contents.TITLES:
            _open(name)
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
    for pressed in js.document.querySelectorAll("main [aria-busy]"):  # pressed while Python loaded
        _open(pressed.closest("main > section").id)
    js.dispatchEvent(js.CustomEvent.new("talk-ready", detail=create_proxy(run_as_json)))
    page.watchChapters(create_proxy(_open), create_proxy(_scrolled_to))
