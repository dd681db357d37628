"""The slide that is shown, or all of them for a handout. Each borrows its figure from the essay."""

from collections.abc import Callable
from functools import partial
from typing import Any

from microtick import Effect, Signal, View, flush, html, listen

from ..essay import mounting
from ..figure import Picture
from ..slides import presented
from ..widgets import prose
from . import place
from .decks import SHORTER, Entry

_printing = Signal(False)
_after_printing: list[Callable[[], object]] = []

_CREDIT = (
    "After Michael Di Prisco’s talk “Leveraging the Event Loop for Blazing Fast Applications”, and "
    "the article “NodeJS: 4.8x faster if you go back to callbacks!”"
)


def deck_buttons() -> View:
    def button(minutes: int | None) -> View:
        return html(t"""
            <button aria-pressed={(lambda: place.minutes.value == minutes)}
                onclick={partial(place.choose_deck, minutes)}
                >{f"{minutes} minutes" if minutes else "Every slide"}</button>""")

    buttons = [button(minutes) for minutes in (*SHORTER, None)]
    return html(t'<div class="row decks" role="group" aria-label="Deck">{buttons}</div>')


def _slide(entry: Entry) -> View:
    slide = entry.slide

    def borrow(element: Any) -> None:
        Effect(lambda: mounting.borrow(slide.figure, element))

    lead = html(t'<p class="lead">{prose(slide.lead)}</p>') if slide.lead else None
    body = html(t'<div class="borrowed" ref={borrow}></div>') if slide.figure else None
    if slide.kind == "cover":
        body = html(t'<p class="credit">{_CREDIT}</p>{deck_buttons()}')
    return html(t"""
        <div id="step-{entry.chapter}-{slide.name}" class="step current {slide.kind}" role="main">
            <h2>{prose(slide.title)}</h2>{lead}{body}</div>""")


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
        return [_slide(each) for each in (place.entries() if _printing.value else [entry])]

    listen("window", "beforeprint", _lay_out_handout)
    listen("window", "afterprint", _end_printing)
    classes = {"handout": _printing}
    return html(t'<div id="stage" class={classes}>{slides}</div>')
