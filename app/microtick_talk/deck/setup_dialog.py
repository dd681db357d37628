"""Where a speaker makes the talk their own. A clicker can choose the deck and run the check."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

import js
from microtick import Signal, View, html

from .. import contents
from ..slides import Slide
from ..widgets import prose
from . import actions, place, setup
from .decks import SHORTER, clock, is_fixed, is_named, slides_of


def _changing(change: Callable[[], object]) -> None:
    """The deck stays at its slide, or at the next one that is left."""
    before = setup.entries()[place.index.peek() :]
    change()
    setup.write_address()
    urls = [entry.url for entry in setup.entries()]
    place.show(next(urls.index(entry.url) for entry in before if entry.url in urls))


def deck_buttons() -> list[View]:
    def button(minutes: int | None) -> View:
        return html(t"""
            <button data-by-clicker aria-pressed={(lambda: setup.minutes.value == minutes)}
                onclick={partial(_changing, partial(setup.minutes.update, lambda _: minutes))}
                >{f"{minutes} minutes" if minutes else "Every slide"}</button>""")

    return [button(minutes) for minutes in (*SHORTER, None)]


def _field(label: str, id: str, text: Signal[str]) -> View:
    def edit(event: Any) -> None:
        text.value = event.target.value
        setup.write_address()

    return html(t"""
        <label class="field">{label} <input id={id} value={text.peek()} oninput={edit}
            maxlength="100" autocomplete="off"></label>""")


def _tick(chapter: str, slide: Slide) -> View:
    path = f"{chapter}/{slide.name}"

    def change(event: Any) -> None:
        _changing(partial(setup.set_shown, path, event.target.checked))

    return html(t"""
        <label><input type="checkbox" value={path} disabled={is_fixed(slide)} onchange={change}
            .checked={(lambda: not is_named(chapter, slide, setup.skipped.value))}>
            <span>{prose(slide.title)}</span></label>""")


def _chapters() -> list[View]:
    return [
        html(t"<div><h2>{contents.TITLES[chapter]}</h2>{[_tick(*each) for each in slides]}</div>")
        for chapter, slides in groupby(slides_of(setup.minutes.value), lambda each: each[0])
    ]


def _length() -> str:
    entries = setup.entries()
    presses = len(entries) - 1 + sum(p.count for entry in entries for p in entry.slide.presses)
    seconds = entries[-1].start_s + entries[-1].slide.seconds
    return f"{len(entries)} slides, about {presses} presses, {clock(seconds)} minutes"


def view() -> View:
    return html(t"""
        <div class="row">{_field("Speaker", "speaker", setup.speaker)}
            {_field("Event", "event", setup.event)}
            <b id="deck-length" role="status">{_length}</b>
            <button onclick={partial(actions.toggle_overlay, "setup")}>Done</button></div>
        <div class="ticks"><div class="overview">{_chapters}</div></div>
        <div class="row">{deck_buttons()}
            <button data-by-clicker autofocus onclick={actions.preflight}>Pre-flight check</button>
            <span class="fine">Page keys move, and B or . presses.</span>
        </div>""")


def _buttons() -> tuple[list[Any], int]:
    """Those that a clicker can reach, and which has the focus. If none has, it is the last."""
    buttons = list(js.document.querySelectorAll("dialog [data-by-clicker]"))
    focused = js.document.activeElement
    return buttons, buttons.index(focused) if focused in buttons else len(buttons) - 1


def move(by: int) -> None:
    """The row lies before the first slide, so Page Down leaves it at its end."""
    buttons, at = _buttons()
    if at + by == len(buttons):
        actions.overlay.value = ""
    else:
        buttons[max(0, at + by)].focus(focusVisible=True)


def press() -> None:
    buttons, at = _buttons()
    buttons[at].click()
