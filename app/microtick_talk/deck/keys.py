"""The keys of the page and of the speaker's window."""

from collections.abc import Callable
from typing import Any

import js
from microtick import listen

from ..experiments import is_free, running
from ..slides import presented
from . import actions, place, speaker

# Each key, its name in the help, what it does, and what the help says of it.
LETTERS: list[tuple[str, str, Callable[[], None], str]] = [
    ("p", "P", actions.toggle_presenting, "Present, or go back to the essay"),
    ("o", "O", lambda: actions.toggle_dialog("overview"), "An overview to jump from"),
    ("b.", "B or .", lambda: actions.flip(actions.black), "A black screen"),
    ("f", "F", actions.toggle_full_screen, "Full screen"),
    ("s", "S", speaker.open_window, "The speaker’s window"),
    ("n", "N", lambda: actions.flip(actions.notes_shown), "Notes on this screen"),
    ("r", "R", actions.reset, "Clear all results"),
    ("u", "U", actions.undo_reset, "Undo that"),
    ("?", "?", lambda: actions.toggle_dialog("help"), "This help"),
]
_IN_THE_ESSAY = ("p", "?")  # the other letters are the speaker's
_PAGE_KEYS = {"PageDown": place.forward, "PageUp": place.back}  # a clicker's: these always work
_MOVES = _PAGE_KEYS | dict.fromkeys(("ArrowRight", "ArrowDown", " "), place.forward)
_MOVES |= dict.fromkeys(("ArrowLeft", "ArrowUp"), place.back)
_TYPED_IN = "input:not([type=radio], [type=checkbox], [type=range]), textarea, select, .cm-editor"
_LONG_FREEZE_MS, _SHORT_FREEZE_MS = 700, 100
_HELD_KEY_REST_MS = 1500


def _escape() -> None:
    if actions.dialog.peek() or actions.black.peek():
        actions.dialog.value, actions.black.value = "", False
    elif (active := running.peek()) is not None:
        active.cancel()
    elif presented.peek():
        actions.toggle_presenting()


def _move(key: str, at: float, repeat: bool) -> None:
    if actions.dialog.peek() or actions.black.peek():
        actions.dialog.value, actions.black.value = "", False
    elif is_free(at - _HELD_KEY_REST_MS * repeat):  # else a result would be skipped
        js.document.activeElement.blur()  # so that the letters act again
        _MOVES[key]()


class Keys:
    def __init__(self, page: Any) -> None:
        """`page` is js/page.js."""
        self._was_frozen_at = page.wasFrozenAt

    def _letter(self, key: str, at: float) -> bool:
        action = next(
            (entry[2] for entry in LETTERS if len(key) == 1 and key.lower() in entry[0]), None
        )
        if not presented.peek() and key.lower() not in _IN_THE_ESSAY:
            return False
        if action is None or self._was_frozen_at(
            at, _LONG_FREEZE_MS if is_free(at) else _SHORT_FREEZE_MS
        ):
            return False
        action()
        return True

    def from_speaker(self, key: str, at: float, repeat: bool) -> None:
        if key == "Escape":
            _escape()
        elif key in _MOVES and not presented.peek():
            place.toggle()
        elif key in _MOVES:
            _move(key, at, repeat)
        elif not repeat and is_free(at):  # the speaker may think to be typing into the demo
            self._letter(key, at)

    def _on_key(self, event: Any) -> None:
        """Called in the capture phase, before any field or editor."""
        key = getattr(event, "key", "")
        within = getattr(event.target, "closest", lambda _: None)
        if event.ctrlKey or event.metaKey or event.altKey or getattr(event, "isComposing", False):
            return
        moves = presented.peek() and key in _MOVES
        if moves and (key in _PAGE_KEYS or not within(f"{_TYPED_IN}, dialog")):
            event.preventDefault()
            event.stopPropagation()
            _move(key, event.timeStamp, event.repeat)
        elif key == "Escape" and (running.peek() is not None or not within(_TYPED_IN)):
            event.preventDefault()
            _escape()
        elif key == "Escape" and presented.peek():
            event.target.blur()
        elif not (within(_TYPED_IN) or event.repeat) and self._letter(key, event.timeStamp):
            event.preventDefault()

    def start(self) -> None:
        listen("window", "keydown", self._on_key, capture=True)
