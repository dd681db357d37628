"""What stands around the steps: the menu, the deck's bar, the notes, the overview and the help."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from microtick import Effect, View, html

from .. import contents
from ..experiments import is_free, running
from ..steps import presented
from ..widgets import prose
from . import actions, place, speaker
from .keys import LETTERS


def menu() -> View:
    """On a narrow screen, all of it is behind one button."""

    def link(name: str, short: str) -> View:
        def here() -> str | None:
            return "true" if place.chapter.value == name else None

        return html(
            t'<a href="#{name}" title={contents.TITLES[name]} aria-current={here}>{short}</a>'
        )

    def close(event: Any) -> None:
        if event.currentTarget.matches(":popover-open"):
            event.currentTarget.hidePopover()

    return html(t"""
        <button id="open-menu" class="small" popovertarget="menu-items">Chapters</button>
        <div id="menu-items" popover onclick={close}>
            <nav aria-label="Chapters">
                {[link(*pair) for pair in contents.SHORT_TITLES.items()]}</nav>
            <div class="tools">
                <button id="present" class="small" onclick={actions.toggle_presenting}
                    aria-keyshortcuts="p">Present</button>
                <button id="show-notes" class="small"
                    onclick={partial(actions.flip, actions.notes_shown)}
                    aria-pressed={actions.notes_shown} aria-keyshortcuts="n">Notes</button>
                <button id="reset" class="small" onclick={actions.reset}
                    aria-keyshortcuts="r">Reset</button>
                <button id="preflight" class="small" onclick={actions.preflight}
                    title="Check that every demo works on this machine">Pre-flight</button>
            </div>
        </div>""")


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
    count = len(place.slides())
    return html(t"""
        <nav id="bar" aria-label="Presenting">
            <i style="width: {(lambda: 100 * (place.index.value + 1) / count):.1f}%"></i>
            <span class="chapter">{(lambda: contents.TITLES[place.chapter.value])}</span>
            {_message()}
            <button onclick={partial(_when_free, place.back)} aria-label="Back">‹</button>
            <button onclick={partial(actions.toggle_dialog, "overview")}
                title="Overview (O)">{(lambda: place.index.value + 1)} / {count}</button>
            <button onclick={partial(_when_free, place.forward)} aria-label="Next">›</button>
            <button onclick={partial(actions.toggle_dialog, "help")}>Keys</button>
        </nav>""")


def _when_free(move: Callable[[], None], event: Any) -> None:
    if is_free(event.timeStamp):
        move()


def _notes() -> View | None:
    if not actions.notes_shown.value:
        return None
    if (slide := place.shown.value) is not None:
        text = html(t"<p>{slide.step.notes}</p><p><b>Next press:</b> {place.upcoming}</p>")
    else:
        steps = contents.load(place.chapter.value).STEPS
        text = html(
            t"<ul>{[html(t'<li><b>{prose(s.title)}</b> {s.notes}</li>') for s in steps]}</ul>"
        )
    return html(t'<aside aria-label="Speaker notes" tabindex="0">{text}</aside>')


def _overview() -> View:
    def entry(number: int, slide: place.Slide) -> View:
        def jump() -> None:
            actions.dialog.value = ""
            place.show(number)

        here = number == place.index.peek()
        return html(t"""
            <button onclick={jump} aria-current={"step" if here else None}
                autofocus={here}>{prose(slide.step.title)}</button>""")

    def move(event: Any) -> None:
        by = {"ArrowDown": 1, "ArrowRight": 1, "ArrowUp": -1, "ArrowLeft": -1}.get(event.key)
        entries = list(event.currentTarget.querySelectorAll("button"))
        if by and event.target in entries:
            event.preventDefault()
            entries[(entries.index(event.target) + by) % len(entries)].focus()

    groups = [
        html(t"<div><h2>{contents.SHORT_TITLES[name]}</h2>{[entry(*pair) for pair in group]}</div>")
        for name, group in groupby(enumerate(place.slides()), lambda pair: pair[1].chapter)
    ]
    return html(t'<div class="overview" onkeydown={move}>{groups}</div>')


def _help() -> View:
    keys = [
        ("Page Down, →, Space", "The next thing: a step of the picture, a demo, a slide"),
        ("Page Up, ←", "Back. Results stay"),
        ("Esc", "Cancel the demo, or stop presenting"),
        *((name, text) for _, name, _, text in LETTERS),
        ("Ctrl+Enter", "Run the code in an editor"),
        ("Ctrl+P", "Print a handout"),
    ]
    rows = [html(t"<dt>{name}</dt><dd>{text}</dd>") for name, text in keys]
    return html(t"""
        <dl class="help">{rows}</dl>
        <div class="row">
            <button onclick={partial(actions.toggle_dialog, "help")}>Close</button>
            <button onclick={speaker.open_window}>Speaker’s window</button>
            <button onclick={actions.preflight}>Pre-flight check</button>
            <button onclick={actions.toggle_presenting}>
                {(lambda: "Stop presenting" if presented.value else "Present")}</button>
        </div>""")


def _preflight() -> View:
    return html(t"""
        {contents.load("claims").preflight_report("-dialog")}
        <button onclick={partial(actions.toggle_dialog, "preflight")}>Close</button>""")


def _dialog() -> View | None:
    if not (name := actions.dialog.value):
        return None

    def closed() -> None:
        actions.dialog.value = ""

    content = {"overview": _overview, "help": _help, "preflight": _preflight}[name]
    return html(t"""
        <dialog id="{name}-dialog" aria-label={name.capitalize()}
            ref={(lambda element: element.showModal())}
            oncancel={closed}>{content()}</dialog>""")


def around(root: Any) -> View:
    """All that follows the chapters. `root` is <html>, which gets the hooks for scripts."""

    @Effect
    def mark() -> None:
        on = presented.value
        root.classList.toggle("presenting", on)
        root.classList.toggle("staged", on)
        root.classList.toggle("with-notes", actions.notes_shown.value)
        hooks = {"step": place.index.value + 1, "steps": len(place.slides())} if on else {}
        if on and running.value is not None:
            hooks["busy"] = 1
        for name in ("step", "steps", "busy"):
            if name in hooks:
                root.setAttribute(f"data-{name}", "true" if name == "busy" else hooks[name])
            else:
                root.removeAttribute(f"data-{name}")

    def blackout() -> View | None:
        if not actions.black.value:
            return None
        return html(t'<div id="black" onclick={partial(actions.flip, actions.black)}></div>')

    return html(t'{_bar}<div id="notes">{_notes}</div>{_dialog}{blackout}')
