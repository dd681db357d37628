"""What stands around the essay and the slides: the menu, the bar, the notes and the dialogs."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from microtick import Effect, View, html, untracked

from .. import contents
from ..browser import drop_caret
from ..figure.languages import chooser, language
from ..measuring.experiments import is_free, running
from ..slides import presented
from ..widgets import prose
from . import actions, place, setup_dialog, speaker, stage
from .decks import Entry, clock
from .keys import LETTERS


def menu() -> View:
    def link(name: str, title: str) -> View:
        def here() -> str | None:
            return "true" if place.chapter.value == name else None

        return html(t'<li><a href="#{name}" aria-current={here}>{title}</a></li>')

    return html(t"""{chooser()}
        <button id="open-menu" class="quiet" popovertarget="menu-items">Chapters</button>
        <nav id="menu-items" popover aria-label="Chapters"
            onclick={(lambda event: event.currentTarget.hidePopover())}>
            <ol>{[link(*pair) for pair in contents.TITLES.items()]}</ol></nav>
        <button id="present" class="quiet" onclick={actions.toggle_presenting}
            aria-keyshortcuts="p" title="Show this essay as slides">Present</button>""")


def _message() -> View:
    def undo() -> View | None:
        if not actions.offers_undo.value:
            return None
        return html(
            t'<button id="undo-reset" class="small" onclick={actions.undo_reset}>Undo (U)</button>'
        )

    return html(t'<p id="message" role="status"><span>{actions.message}</span>{undo}</p>')


def _bar() -> View | None:
    if not presented.value:
        return _message()
    count = len(place.entries())
    return html(t"""
        <nav id="bar" aria-label="Presenting">
            <i style="width: {(lambda: 100 * (place.index.value + 1) / count):.1f}%"></i>
            <span class="chapter">{(lambda: contents.TITLES[place.chapter.value])}</span>
            {_message()}
            <button onclick={partial(_when_free, place.back)} aria-label="Back">‹</button>
            <button onclick={partial(actions.toggle_overlay, "overview")}
                title="Overview (O)">{(lambda: place.index.value + 1)} / {count}</button>
            <button onclick={partial(_when_free, place.forward)} aria-label="Next">›</button>
            <button class="keys" onclick={partial(actions.toggle_overlay, "help")}>Keys</button>
            <button id="leave-deck" onclick={actions.toggle_presenting}>Exit</button>
        </nav>""")


def _when_free(move: Callable[[], None], event: Any) -> None:
    if is_free(event.timeStamp):
        move()


def _notes() -> View | None:
    if not actions.notes_shown.value or (entry := place.shown.value) is None:
        return None
    return html(t"""
        <aside aria-label="Speaker notes" tabindex="0"><p>{entry.slide.notes}</p>
            <p><b>Next press:</b> {place.upcoming}</p></aside>""")


def _overview() -> View:
    """The deck's running order."""

    def link(number: int, entry: Entry) -> View:
        def jump() -> None:
            actions.overlay.value = ""
            place.show(number)

        here = number == place.index.peek()
        return html(t"""
            <button onclick={jump} aria-current={"step" if here else None}
                autofocus={here}>{prose(entry.slide.title)}</button>""")

    def group(chapter: str, members: list[tuple[int, Entry]]) -> View:
        return html(t"""
            <div><h2><time>{clock(members[0][1].start_s)}</time> {contents.TITLES[chapter]}</h2>
                {[link(*member) for member in members]}</div>""")

    def move(event: Any) -> None:
        by = {"ArrowDown": 1, "ArrowRight": 1, "ArrowUp": -1, "ArrowLeft": -1}.get(event.key)
        entries = list(event.currentTarget.querySelectorAll("button"))
        if by and event.target in entries:
            event.preventDefault()
            entries[(entries.index(event.target) + by) % len(entries)].focus()

    by_chapter = groupby(enumerate(place.entries()), lambda pair: pair[1].chapter)
    groups = [group(chapter, list(members)) for chapter, members in by_chapter]
    return html(t'<div class="overview" onkeydown={move}>{groups}</div>')


def _help() -> View:
    keys = [
        ("Page Down, →, Space", "The next thing: a picture’s next moment, a demo, or a slide"),
        ("Page Up, ←", "Back. Results stay"),
        ("Home, End", "The first slide, the last slide"),
        ("F5", "Go back to the deck, in full screen"),
        ("Esc", "Cancel the demo, or stop presenting"),
        *((name, text) for _, name, _, text in LETTERS),
        ("Ctrl+Enter", "Run the code in an editor"),
        ("Ctrl+P", "Print this deck as a handout"),
    ]
    rows = [html(t"<dt>{name}</dt><dd>{text}</dd>") for name, text in keys]
    return html(t"""
        <dl class="help">{rows}</dl>
        <div class="row">
            <button autofocus onclick={partial(actions.toggle_overlay, "help")}>Close</button>
            <button onclick={actions.set_up}>Set up the talk</button>
            <button onclick={speaker.open_window}>Speaker’s window</button>
            <button onclick={actions.preflight}>Pre-flight check</button>
            <button onclick={actions.toggle_presenting}>
                {(lambda: "Stop presenting" if presented.value else "Present")}</button>
        </div>""")


def _preflight() -> View:
    return html(t"""
        {contents.load("claims").preflight_report()}
        <button onclick={partial(actions.toggle_overlay, "preflight")}>Close</button>""")


def _overlay() -> View | None:
    def closed() -> None:
        actions.overlay.value = ""

    def show(dialog: Any) -> None:
        drop_caret()
        dialog.showModal()

    if not (name := actions.overlay.value):
        return None
    if name == "black":
        return html(t'<div id="black" onclick={closed}></div>')
    views = {"overview": _overview, "help": _help, "preflight": _preflight}
    with untracked():  # or a change of the deck would make the dialog anew, and lose the focus
        content = (views | {"setup": setup_dialog.view})[name]()
    return html(t"""
        <dialog id="{name}-dialog" aria-label={name.capitalize()}
            ref={show} oncancel={closed}>{content}</dialog>""")


def around(root: Any) -> View:
    """All that follows the chapters. `root` is <html>, which gets the hooks for scripts."""

    @Effect
    def mark() -> None:
        on = presented.value
        root.classList.toggle("presenting", on)
        root.classList.toggle("with-notes", actions.notes_shown.value)
        root.classList.toggle("in-javascript", language.value == "javascript")
        hooks = {"step": place.index.value + 1, "steps": len(place.entries())} if on else {}
        if on and running.value is not None:
            hooks["busy"] = 1
        for name in ("step", "steps", "busy"):
            if name in hooks:
                root.setAttribute(f"data-{name}", "true" if name == "busy" else hooks[name])
            else:
                root.removeAttribute(f"data-{name}")

    return html(t'{stage.view()}{_bar}<div id="notes">{_notes}</div>{_overlay}')
