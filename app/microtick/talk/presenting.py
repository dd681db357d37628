"""Presenting: one chapter at a time, a clicker's keys, notes, reset and the pre-flight check."""

import sys
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException

from microtick import Effect, Signal, View, flush, html, loop

from . import chapters
from .browser import listen
from .experiments import reset_all, runner_of, running

_STORED = "microtick.presenting.v1"  # "1" while presenting, for a reload to find
_STEPS = {"ArrowRight": 1, "PageDown": 1, " ": 1, "ArrowLeft": -1, "PageUp": -1}
_STEPS |= {"ArrowDown": 1, "ArrowUp": -1}
# In these, keys belong to the control. A clicker's page keys still step from those in _USES_ARROWS.
_TYPED_IN = "input:not([type=radio], [type=checkbox], [type=range]), textarea, select, .cm-editor"
_USES_ARROWS = "input, [data-keys]"

current = Signal("headline")
presented = Signal(False)
_notes_shown = Signal(False)


def go_to(name: str) -> None:
    current.value = name
    flush()
    if presented.peek():
        js.window.scrollTo(0, 0)
    else:
        js.document.getElementById(name).scrollIntoView()


def _step(by: int) -> None:
    """A chapter taller than the screen is paged through before it is left."""
    below = js.document.documentElement.scrollHeight - js.innerHeight - js.scrollY
    if (below if by > 0 else js.scrollY) > 80:
        js.window.scrollBy(0, by * js.innerHeight * 0.8)
        return
    names = list(chapters.TITLES)
    if 0 <= (index := names.index(current.peek()) + by) < len(names):
        go_to(names[index])


def _toggle() -> None:
    presented.value = not presented.peek()
    go_to(current.peek())
    root = js.document.documentElement
    with suppress(TypeError):  # a phone may have no full screen, and a frame may refuse it
        if presented.peek():
            loop.Promise.call(root, "requestFullscreen").catch(lambda _: None)
        elif js.document.fullscreenElement:
            loop.Promise.call(js.document, "exitFullscreen").catch(lambda _: None)


def _toggle_notes() -> None:
    _notes_shown.value = not _notes_shown.peek()


def _reset() -> None:
    """Forget all results. Edited code is kept: each editor has its own reset."""
    reset_all()
    for name in chapters.TITLES:
        if reset := getattr(sys.modules.get(f"{chapters.__name__}.{name}"), "reset", None):
            reset()
    for paragraph in js.document.querySelectorAll("#headline .paragraphs p"):
        paragraph.textContent = "0"


def _preflight() -> None:
    go_to("claims")
    runner_of("preflight").start()


def _on_key(event: Any) -> None:
    key = getattr(event, "key", "")
    within = getattr(event.target, "closest", lambda _: None)
    if (
        event.defaultPrevented
        or event.ctrlKey
        or event.metaKey
        or event.altKey
        or within(_TYPED_IN)
    ):
        return
    if key == "Escape":
        if (active := running.peek()) is not None:
            active.cancel()
        elif presented.peek():
            _toggle()
    elif action := {"p": _toggle, "n": _toggle_notes, "r": _reset}.get(key.lower()):
        action()
    elif presented.peek() and key in _STEPS:
        if key == " " and within("button, summary, a, input"):
            return
        if key.startswith("Arrow") and within(_USES_ARROWS):
            return
        event.preventDefault()
        _step(_STEPS[key])


def toolbar() -> View:
    return html(t"""
        <div class="tools">
            <button id="present" class="small" onclick={_toggle} aria-pressed={presented}
                aria-keyshortcuts="p">Present <kbd>P</kbd></button>
            <button id="show-notes" class="small" onclick={_toggle_notes}
                aria-pressed={_notes_shown} aria-keyshortcuts="n">Notes <kbd>N</kbd></button>
            <button id="reset" class="small" onclick={_reset}
                aria-keyshortcuts="r">Reset <kbd>R</kbd></button>
            <button id="preflight" class="small" onclick={_preflight}>Pre-flight</button>
        </div>""")


def notes() -> View:
    def content() -> View | None:
        if not _notes_shown.value:
            return None
        points = [html(t"<li>{note}</li>") for note in chapters.load(current.value).NOTES]
        return html(t'<aside aria-label="Speaker notes"><ul>{points}</ul></aside>')

    return html(t"{content}")


def start() -> None:
    with suppress(JsException):  # storage may be blocked
        presented.value = js.sessionStorage.getItem(_STORED) == "1"

    @Effect
    def show() -> None:
        js.document.documentElement.classList.toggle("presenting", presented.value)
        for name in chapters.TITLES:
            js.document.getElementById(name).classList.toggle("current", name == current.value)
        with suppress(JsException):
            js.sessionStorage.setItem(_STORED, "1" if presented.value else "0")

    listen(js.document, "keydown", _on_key)
