"""The keys of the page and of the speaker's window."""

import math
from collections.abc import Callable
from typing import Any

import js
from microtick import listen, loop

from ..measuring.experiments import is_free, running
from ..slides import presented
from . import actions, blanking, place, setup, setup_dialog, speaker


def _blank() -> None:
    if actions.overlay.peek() == "setup":
        setup_dialog.press()
    else:
        actions.toggle_overlay("black")


# Each key, its name in the help, what it does, and what the help says of it.
LETTERS: list[tuple[str, str, Callable[[], None], str]] = [
    ("p", "P", actions.toggle_presenting, "Present, or go back to the essay"),
    ("o", "O", lambda: actions.toggle_overlay("overview"), "An overview to jump from"),
    ("b.", "B or .", _blank, "A black screen"),
    ("f", "F", actions.toggle_full_screen, "Full screen"),
    ("s", "S", speaker.open_window, "The speaker’s window"),
    ("n", "N", lambda: actions.flip(actions.notes_shown), "Notes on this screen"),
    ("r", "R", actions.reset, "Clear all results"),
    ("u", "U", actions.undo_reset, "Undo that"),
    ("?", "?", lambda: actions.toggle_overlay("help"), "This help"),
]
_IN_THE_ESSAY = ("p", "?")  # the other letters are the speaker's
_PAGE_KEYS = {"PageDown": place.forward, "PageUp": place.back}  # a clicker's: these always work
_MOVES = _PAGE_KEYS | dict.fromkeys(("ArrowRight", "ArrowDown", " "), place.forward)
_MOVES |= dict.fromkeys(("ArrowLeft", "ArrowUp"), place.back)
_MOVES |= {"Home": place.to_start, "End": place.to_end}
_TYPED_IN = "input:not([type=radio], [type=checkbox], [type=range]), textarea, select, .cm-editor"
_LONG_FREEZE_MS, _SHORT_FREEZE_MS = 700, 100
_HELD_KEY_REST_MS = 1500
_WORD_GAP_MS = 600  # letters that are closer together than this are a word, and no command


def _escape() -> None:
    if actions.overlay.peek() and not actions.is_checking():
        actions.overlay.value = ""
    elif (active := running.peek()) is not None:
        active.cancel()
    elif presented.peek():
        actions.toggle_presenting()


def _move(key: str, at: float, repeat: bool) -> None:
    if actions.overlay.peek() == "preflight" and not is_free(at):
        return
    if actions.overlay.peek() == "setup" and key in _PAGE_KEYS:
        setup_dialog.move(1 if key == "PageDown" else -1)
    elif actions.overlay.peek():
        actions.overlay.value = ""
    elif key == "PageUp" and not (place.index.peek() or repeat):
        actions.set_up()
    elif is_free(at - _HELD_KEY_REST_MS * repeat):  # else a result would be skipped
        js.document.activeElement.blur()  # so that the letters act again
        _MOVES[key]()


def _takes_f5() -> bool:
    """An ordinary reader's F5 reloads the page."""
    return bool(place.last_slide.peek()) or setup.is_in_the_address()


class Keys:
    def __init__(self, page: Any) -> None:
        """`page` is js/page.js."""
        self._was_frozen_at = page.wasFrozenAt
        self._typed_at = -math.inf  # when a letter last came that is no command
        self._lone_p: loop.Handle | None = None
        self._in_fields = blanking.BlankingInFields(_blank)

    def _letter(self, key: str, at: float) -> bool:
        """Do what a letter does, unless it was meant as text. Says whether it acted."""
        if len(key) != 1:
            return False
        key, in_essay = key.lower(), not presented.peek()
        action = next((entry[2] for entry in LETTERS if key in entry[0]), None)
        if (
            action is None
            or actions.is_checking()
            or (in_essay and key not in _IN_THE_ESSAY)
            or at - self._typed_at < _WORD_GAP_MS
            or self._was_frozen_at(at, _LONG_FREEZE_MS if is_free(at) else _SHORT_FREEZE_MS)
        ):
            self._typed_at = at
            return False
        if in_essay and key == "p" and not actions.overlay.peek():  # it may start a word
            self._lone_p = loop.set_timeout(self._present, _WORD_GAP_MS)
        else:
            action()
        return True

    def _present(self) -> None:
        self._lone_p = None
        if not presented.peek():
            actions.toggle_presenting()

    def _settle_lone_p(self, key: str, at: float) -> None:
        """The next key shows what a P in the essay was: a clicker's key makes it a command."""
        if self._lone_p is None:
            return
        self._lone_p.cancel()
        self._lone_p = None
        if key in _MOVES and key != " ":
            self._present()
        else:
            self._typed_at = at

    def from_speaker(self, key: str, at: float, repeat: bool) -> None:
        if key == "Escape":
            _escape()
        elif key == "F5":
            actions.start()
        elif key in _MOVES and not presented.peek():
            place.resume()
        elif key in _MOVES:
            _move(key, at, repeat)
        elif not repeat and is_free(at):  # the speaker may think to be typing into the demo
            self._letter(key, at)

    def _is_held_back(self, event: Any, key: str, within: Callable[[str], Any]) -> bool:
        if key in ("Shift", "Control", "Meta", "Alt"):
            return False
        is_in_a_field = presented.peek() and within(_TYPED_IN) and not within("dialog")
        if not is_in_a_field or key in (*_PAGE_KEYS, "F5", "Escape"):
            self._in_fields.forget()
            return False
        is_shortcut = event.ctrlKey or event.metaKey
        if key in blanking.KEYS and (is_shortcut or not is_free(event.timeStamp)):
            key = "text"  # as when the room types into a frozen page
        is_taken = self._in_fields.takes(key, event.timeStamp)
        if is_shortcut and key == "Enter":
            self._in_fields.forget()
        return is_taken

    def _on_key(self, event: Any) -> None:
        """Called in the capture phase, before any field or editor."""
        key = getattr(event, "key", "")
        within = getattr(event.target, "closest", lambda _: None)
        if self._is_held_back(event, key, within):
            event.preventDefault()
            event.stopPropagation()
            return
        if event.ctrlKey or event.metaKey or event.altKey or getattr(event, "isComposing", False):
            return
        if not event.repeat:
            self._settle_lone_p(key, event.timeStamp)
        moves = presented.peek() and key in _MOVES
        if moves and (key in _PAGE_KEYS or not within(f"{_TYPED_IN}, dialog")):
            event.preventDefault()
            event.stopPropagation()
            _move(key, event.timeStamp, event.repeat)
        elif key == "F5" and _takes_f5():
            event.preventDefault()
            actions.start()
        elif key == "Escape" and (
            running.peek() or actions.overlay.peek() or not within(_TYPED_IN)
        ):
            event.preventDefault()
            _escape()
        elif key == "Escape" and presented.peek():
            event.target.blur()
        elif not (within(_TYPED_IN) or event.repeat) and self._letter(key, event.timeStamp):
            event.preventDefault()

    def start(self) -> None:
        listen("window", "keydown", self._on_key, capture=True)
