"""The slide that is shown, or all of them for a handout. Each borrows its figure from the essay."""

from collections.abc import Callable
from functools import partial
from typing import Any

from microtick import Effect, Signal, View, flush, html, listen

from ..essay import mounting
from ..figure import Picture
from ..slides import presented
from ..widgets import prose
from . import actions, place, setup
from .decks import Entry
from .setup_dialog import deck_buttons

_printing = Signal(False)
_after_printing: list[Callable[[], object]] = []

_CREDIT = (
    "After Michael Di Prisco’s talk “Leveraging the Event Loop for Blazing Fast Applications”, and "
    "the article “NodeJS: 4.8x faster if you go back to callbacks!”"
)


def _cover(entry: Entry) -> View:
    def byline() -> str:
        return " · ".join(filter(None, (setup.speaker.value.strip(), setup.event.value.strip())))

    choices = html(t"""
        <div class="row decks" role="group" aria-label="Deck">{deck_buttons()}
            <button id="set-up" onclick={actions.set_up}>Set up (Page Up)</button></div>""")
    return html(t"""
        <p class="byline">{byline}</p><p class="credit">{_CREDIT}</p>
        {choices if entry.start_s == 0 else None}""")


def _body(entry: Entry) -> View | None:
    def borrow(element: Any) -> None:
        Effect(lambda: mounting.borrow(entry.slide.figure, element))

    if entry.slide.kind == "cover":
        return _cover(entry)
    return html(t'<div class="borrowed" ref={borrow}></div>') if entry.slide.figure else None


def _slide(entry: Entry, body: object, page: str = "") -> View:
    slide = entry.slide
    lead = html(t'<p class="lead">{prose(slide.lead)}</p>') if slide.lead else None
    return html(t"""
        <div id="step-{entry.chapter}-{slide.name}{page}" class="step current {slide.kind}"
            role="main"><h2>{prose(slide.title)}</h2>{lead}{body}</div>""")


def _pages(entry: Entry) -> list[View]:
    if entry.slide.handout is None:
        return [_slide(entry, _body(entry))]
    return [_slide(entry, body, f"-{n}") for n, body in enumerate(entry.slide.handout(), 1)]


def _lay_out_handout(_: object) -> None:
    """Every slide on a page of its own, with each picture at its answer."""
    if not presented.peek() or _printing.peek():
        return
    _printing.value = True
    for entry in place.entries():
        for press in entry.slide.presses:
            if isinstance(press, Picture):
                _after_printing.append(partial(press.playback.seek, press.playback.target.peek()))
                press.playback.seek(press.playback.last.peek())
    flush()


def _end_printing(_: object) -> None:
    _printing.value = False
    while _after_printing:
        _after_printing.pop()()


def view() -> View:
    def slides() -> list[View]:
        if (entry := place.shown.value) is None:
            return []
        if _printing.value:
            return [page for each in place.entries() for page in _pages(each)]
        return [_slide(entry, _body(entry))]

    listen("window", "beforeprint", _lay_out_handout)
    listen("window", "afterprint", _end_printing)
    classes = {"handout": _printing}
    return html(t'<div id="stage" class={classes}>{slides}</div>')
